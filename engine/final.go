package engine

import (
	"context"
	"errors"

	"tilik/engine/journal"
	"tilik/memory"
)

// The two things here have no undo, so callers ask first.

// Masking returns what MaskSecrets would do, for a dry run. Commit would keep the stored bytes.
func Masking(memories []memory.Memory) Batch {
	batch := Batch{Label: "mask the secrets in {}"}
	for _, m := range memories {
		if change := (memory.Change{Before: &m, After: Masked(m)}); !changesNothing(change) && !m.Forgotten {
			batch.Changes = append(batch.Changes, change)
		}
	}
	return batch
}

// MaskSecrets overwrites the secrets that other tools stored in these memories.
func (e *Engine) MaskSecrets(ctx context.Context, memories []memory.Memory, progress memory.Progress) (Outcome, error) {
	batch := Masking(memories).With(progress)
	outcome, err := e.commit(ctx, batch, batch.Changes)
	if outcome.Batch == 0 {
		return outcome, err
	}
	ctx = context.WithoutCancel(ctx)
	err = errors.Join(err, e.Journal.End(ctx, outcome.Batch, journal.Final, e.Now()))
	if purger, ok := e.Store.(memory.Purger); ok {
		err = errors.Join(err, purger.Purge(ctx, nil))
	}
	return outcome, err
}

// WhereSecretsRemain says what masking does not reach.
func (e *Engine) WhereSecretsRemain() string {
	places := "the server's old database pages, logs and backups, "
	if _, embedded := e.Store.(memory.VectorSource); embedded {
		places = "backups, "
	} else if _, keepsDocuments := e.Store.(memory.Retainer); keepsDocuments {
		return "Hindsight still holds the old text in the document that another client retained, and perhaps in observations, logs and backups. " +
			"It may also remain in earlier exports and the agents' own transcripts. Replace these credentials."
	}
	return "The old text may remain in " + places + "earlier exports, and the agents' own transcripts. Replace these credentials."
}

// CanEmptyTrash returns nil, or why this store's trash cannot be emptied.
func (e *Engine) CanEmptyTrash() error {
	if _, ok := e.Store.(memory.Purger); !ok {
		return memory.Errorf(memory.ErrUnsupported, "this server's trash cannot be emptied from outside; uteke purges it by itself after 30 days")
	}
	return nil
}

// EmptyTrash deletes forgotten memories for good, with the journal's copies and history. It returns their ids.
func (e *Engine) EmptyTrash(ctx context.Context, memories []memory.Memory) ([]string, error) {
	purger, ok := e.Store.(memory.Purger)
	if !ok {
		return nil, e.CanEmptyTrash()
	}
	var asked, gone []string
	for i := range memories {
		if memories[i].Forgotten {
			asked = append(asked, memories[i].ID)
			if err := e.bypass(ctx, &memories[i]); err != nil {
				return nil, err
			}
		}
	}
	if len(asked) == 0 {
		return nil, nil
	}
	refusal := purger.Purge(ctx, asked)
	// One that was restored meanwhile is still there, and keeps its history.
	ctx = context.WithoutCancel(ctx)
	for _, id := range asked {
		if _, err := e.Store.Get(ctx, id); errors.Is(err, memory.ErrNotFound) {
			gone = append(gone, id)
		} else if memory.StopsBatch(err) {
			break
		}
	}
	if len(gone) == 0 {
		return nil, refusal
	}
	id, err := e.Journal.Begin(ctx, journal.Batch{At: e.Now(), Label: "delete " + Memories(len(gone)) + " for good", Actor: e.Actor}, nil)
	if err == nil {
		err = e.Journal.End(ctx, id, journal.Final, e.Now())
	}
	return gone, errors.Join(refusal, err, e.Journal.Purge(ctx, gone))
}
