package engine

import (
	"context"
	"errors"
	"slices"

	"tilik/engine/journal"
	"tilik/memory"
)

// Count records that an agent really used the memories. It never waits on a server:
// counts that the store cannot keep itself go in the journal.
func (e *Engine) Count(ctx context.Context, usage memory.Usage, ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	if counter, ok := e.Store.(memory.Counter); ok {
		return counter.Count(ctx, usage, ids)
	}
	use := journal.Use{Read: 1, At: e.Now()}
	if usage == memory.Injected {
		use.Read, use.Injected = 0, 1
		if _, ok := e.Store.(memory.Toucher); ok {
			use.Untold = 1
		}
	}
	uses := make([]journal.Use, len(ids))
	for i, id := range ids {
		use.ID = id
		uses[i] = use
	}
	return e.Journal.AddUses(ctx, uses)
}

// DeliverCounts tells a server of the injections that it has not heard of, so that it does not retire those memories.
func (e *Engine) DeliverCounts(ctx context.Context) error {
	toucher, ok := e.Store.(memory.Toucher)
	for ok {
		id, found, err := e.Journal.TakeUntold(ctx)
		if !found {
			return err
		}
		m, err := e.Store.Get(ctx, id)
		if memory.StopsBatch(err) {
			return errors.Join(err, e.Journal.AddUses(context.WithoutCancel(ctx), []journal.Use{{ID: id, Untold: 1}}))
		}
		// A touch that fails is not tried again: the server may have counted it.
		if err == nil && !m.Forgotten {
			if err := toucher.Touch(ctx, m); err != nil {
				return err
			}
		}
	}
	return nil
}

// AddCounts completes memories that came straight from the store with the counts that the journal keeps.
func (e *Engine) AddCounts(ctx context.Context, memories []memory.Memory) error {
	if _, ok := e.Store.(memory.Counter); ok || len(memories) == 0 {
		return nil
	}
	ids := make([]string, len(memories))
	for i := range memories {
		ids[i] = memories[i].ID
	}
	uses, err := e.Journal.Uses(ctx, ids)
	for _, use := range uses {
		m := &memories[slices.Index(ids, use.ID)]
		m.RecallCount = max(m.RecallCount, use.Injected)
		m.AccessCount = max(m.AccessCount, use.Read)
		if use.At.After(m.LastAccessed) {
			m.LastAccessed = use.At
		}
	}
	return err
}
