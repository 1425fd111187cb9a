package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tilik/engine/journal"
	"tilik/memory"
)

// Why tilik forgot a memory, as ForgetReason holds it. The last two are followed by an id.
const (
	ReasonUndone     = "undone" // its saving was
	ReasonSuperseded = "superseded by "
	ReasonDuplicate  = "duplicate of "
)

// ErrNothingToUndo says that the journal holds no step to take back.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// Undo takes back the latest step by the user, or by any of the other roles given.
// A step whose undo was refused is passed over from then on, so that earlier ones stay reachable.
func (e *Engine) Undo(ctx context.Context, progress memory.Progress, others ...journal.Role) (Outcome, error) {
	latest, err := e.Journal.Batches(ctx, journal.BatchQuery{
		Roles:  append(others, journal.Person),
		States: []journal.State{journal.Done, journal.Partial, journal.Pending},
		Limit:  1,
	})
	if err != nil {
		return Outcome{}, err
	}
	queued, err := e.Journal.Captures(ctx, journal.Queued, time.Time{}, -1)
	if err != nil {
		return Outcome{}, err
	}
	if slices.ContainsFunc(queued, func(c journal.Capture) bool {
		return c.Actor.Role == journal.Person && (len(latest) == 0 || !c.At.Before(latest[0].At))
	}) {
		return Outcome{}, errors.New("your last save still waits in the outbox; it can be undone once the store has it")
	}
	if len(latest) == 0 {
		return Outcome{}, ErrNothingToUndo
	}
	return e.UndoBatch(ctx, latest[0].ID, progress)
}

// UndoBatch takes back one batch. A memory that someone has changed since is left as it is.
func (e *Engine) UndoBatch(ctx context.Context, id int64, progress memory.Progress) (Outcome, error) {
	batch, entries, err := e.openBatch(ctx, id)
	if err != nil {
		return Outcome{}, err
	}
	var steps []step
	for _, entry := range slices.Backward(entries) {
		// The store may have made a pending change just before the connection or the process died.
		if entry.State == journal.Done || entry.State == journal.Pending && entry.Op() != memory.OpAdd {
			steps = append(steps, step{position: entry.Position, change: e.inverse(entry.Change)})
		}
	}
	run := e.newRun(batch, journal.Undone, progress)
	run.onConflict = run.replay
	if err := run.apply(ctx, steps); err != nil {
		return run.outcome, run.explain(err)
	}
	if refusal := run.explain(nil); refusal != nil {
		return run.outcome, errors.Join(fmt.Errorf("cannot undo %q: %w", batch.Label, refusal), e.Journal.End(ctx, id, journal.Refused, e.Now()))
	}
	return run.outcome, errors.Join(e.Projects.Unrename(ctx, id), e.Journal.End(ctx, id, journal.Undone, e.Now()))
}

func (e *Engine) openBatch(ctx context.Context, id int64) (journal.Batch, []journal.Entry, error) {
	batches, err := e.Journal.Batches(ctx, journal.BatchQuery{ID: id, Limit: 1})
	switch {
	case err != nil:
		return journal.Batch{}, nil, err
	case len(batches) == 0 || batches[0].ID != id:
		return journal.Batch{}, nil, memory.Errorf(memory.ErrInvalid, "there is no step %d in this store's journal; `tilik log` lists them", id)
	case batches[0].State == journal.Undone:
		return journal.Batch{}, nil, memory.Errorf(memory.ErrInvalid, "step %d (%s) is already undone", id, batches[0].Label)
	case batches[0].State == journal.Final:
		return journal.Batch{}, nil, memory.Errorf(memory.ErrInvalid, "step %d (%s) cannot be undone: its text is gone for good", id, batches[0].Label)
	}
	entries, err := e.Journal.Entries(ctx, id)
	if err == nil {
		err = e.findAdded(ctx, batches[0], entries)
	}
	return batches[0], entries, err
}

func (e *Engine) inverse(change memory.Change) memory.Change {
	if change.Before != nil {
		return memory.Change{Before: &change.After, After: *change.Before}
	}
	return Changed(change.After, func(m *memory.Memory) {
		m.Forgotten, m.ForgottenAt, m.ForgetReason = true, e.Now(), ReasonUndone
	})
}

// replay looks closer at a step from the journal that the store refused. The memory may already be as the
// step wants it, or may differ from the journal's copy only by a stored secret, which the journal never holds.
func (r *run) replay(ctx context.Context, s *step, _ error) (memory.Memory, error) {
	want := s.change.After
	current, err := r.Store.Get(ctx, want.ID)
	if errors.Is(err, memory.ErrNotFound) && want.Forgotten {
		return want, nil
	}
	if err != nil {
		return current, err
	}
	masked := Masked(current)
	isAt := func(version *memory.Memory) bool {
		return masked.Forgotten == version.Forgotten && masked.Same(version)
	}
	switch {
	case isAt(&want) && (s.change.Before == nil || memory.SameSet(s.change.Before.Rooms, want.Rooms)):
		return current, nil
	case s.change.Before == nil || !isAt(s.change.Before):
		return current, memory.Errorf(memory.ErrChanged, "memory %s has been changed since, so it was left as it is", memory.ShortID(want.ID))
	}
	current.Rooms = s.change.Before.Rooms
	if s.change, err = r.prepare(memory.Change{Before: &current, After: want}); err != nil {
		return current, err
	}
	return memory.Apply(ctx, r.Store, s.change)
}
