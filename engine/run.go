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

// How many changes go to the store between two reports of progress.
const (
	embeddedChunk = 500
	serverChunk   = 100
)

// settleTime bounds the journal writes that record a cancelled batch.
const settleTime = 5 * time.Second

// step is one change of a batch, as the store is asked to make it.
type step struct {
	position int
	change   memory.Change
}

// run takes the steps of one journalled batch to the store, forwards or backwards.
type run struct {
	*Engine
	batch    journal.Batch
	success  journal.State // Done, or Undone for an undo
	progress memory.Progress
	twins    *memory.Twins
	// onConflict gets a second chance at a step whose memory is not as expected. It may alter the step.
	onConflict func(ctx context.Context, s *step, refusal error) (memory.Memory, error)
	outcome    Outcome
}

func (e *Engine) newRun(batch journal.Batch, success journal.State, progress memory.Progress) *run {
	return &run{
		Engine: e, batch: batch, success: success, progress: progress,
		outcome: Outcome{Batch: batch.ID, Label: batch.Label, Changes: []memory.Change{}},
	}
}

// apply returns an error only if it had to stop. Refusals of single steps go in the outcome.
func (r *run) apply(ctx context.Context, steps []step) error {
	size := serverChunk
	if _, embedded := r.Store.(memory.VectorSource); embedded {
		size = embeddedChunk
	}
	r.outcome.Left = len(steps)
	r.progress.Report(0, len(steps))
	for chunk := range slices.Chunk(steps, size) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.applyChunk(ctx, chunk); err != nil {
			return err
		}
		r.progress.Report(len(steps)-r.outcome.Left, len(steps))
	}
	return nil
}

func (r *run) applyChunk(ctx context.Context, steps []step) error {
	results, stop := r.ask(ctx, steps)
	settlements := make([]journal.Settlement, 0, len(results))
	for i, result := range results {
		s := &steps[i]
		if stop == nil && (errors.Is(result.Err, memory.ErrChanged) || errors.Is(result.Err, memory.ErrNotFound)) {
			result.Memory, result.Err = r.recover(ctx, s, result.Err)
		}
		if memory.StopsBatch(result.Err) {
			stop = result.Err
			continue
		}
		r.outcome.Left--
		if settlement, ok := r.note(s, result); ok {
			settlements = append(settlements, settlement)
		}
	}
	// What the store has done must be journalled even if the user has just cancelled.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTime)
	defer cancel()
	return errors.Join(stop, r.Journal.Settle(ctx, r.outcome.Batch, settlements))
}

func (r *run) ask(ctx context.Context, steps []step) ([]memory.Result, error) {
	if r.twins != nil {
		added, err := r.Store.Add(ctx, steps[0].change.After, *r.twins)
		return []memory.Result{{Memory: added, Err: err}}, nil
	}
	changes := make([]memory.Change, len(steps))
	for i, s := range steps {
		changes[i] = s.change
	}
	return memory.ApplyAll(ctx, r.Store, changes)
}

// recover puts back a memory that the store has deleted for good, and leaves other refusals to onConflict.
func (r *run) recover(ctx context.Context, s *step, refusal error) (memory.Memory, error) {
	switch {
	case s.change.Op() == memory.OpRestore && errors.Is(refusal, memory.ErrNotFound):
		return r.Store.Add(ctx, Masked(s.change.After), memory.KeepTwin)
	case r.onConflict != nil:
		return r.onConflict(ctx, s, refusal)
	}
	return memory.Memory{}, refusal
}

// note adds a result to the outcome. A refused undo leaves its entry as it was.
func (r *run) note(s *step, result memory.Result) (journal.Settlement, bool) {
	askedID := s.change.After.ID
	if result.Err != nil {
		r.outcome.Failed = append(r.outcome.Failed, Failure{ID: askedID, Reason: result.Err.Error(), Err: result.Err})
		return journal.Settlement{Position: s.position, State: journal.Failed}, r.success == journal.Done
	}
	r.outcome.Changes = append(r.outcome.Changes, memory.Change{Before: s.change.Before, After: result.Memory})
	settlement := journal.Settlement{Position: s.position, State: r.success, AskedID: askedID, Memory: result.Memory}
	if result.Memory.Forgotten {
		settlement.Memory = Masked(result.Memory)
	}
	return settlement, true
}

// rebaseWith makes a change again on the memory as it is now.
func (r *run) rebaseWith(change func(*memory.Memory)) func(context.Context, *step, error) (memory.Memory, error) {
	return func(ctx context.Context, s *step, refusal error) (memory.Memory, error) {
		const attempts = 20
		for range attempts {
			current, err := r.Store.Get(ctx, s.change.After.ID)
			if err != nil {
				return current, err
			}
			current.Rooms = s.change.Before.Rooms
			if s.change, err = r.prepare(Changed(current, change)); err != nil {
				return current, err
			}
			if err := r.Journal.Revise(ctx, r.outcome.Batch, s.position, maskedChange(s.change)); err != nil || changesNothing(s.change) {
				return current, err
			}
			if written, err := memory.Apply(ctx, r.Store, s.change); !errors.Is(err, memory.ErrChanged) {
				return written, err
			}
		}
		return memory.Memory{}, refusal
	}
}

// end records how a new batch came out. One that the store plainly refused leaves no record.
func (r *run) end(ctx context.Context, stop error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTime)
	defer cancel()
	state := journal.Partial
	switch {
	case stop == nil && len(r.outcome.Failed) == 0:
		state = journal.Done
	case len(r.outcome.Changes) > 0:
	case stop == nil || errors.Is(stop, memory.ErrUnauthorized) || errors.Is(stop, memory.ErrReadOnly):
		id := r.outcome.Batch
		r.outcome.Batch = 0
		return r.Journal.Discard(ctx, id)
	default:
		state = journal.Failed
	}
	return r.Journal.End(ctx, r.outcome.Batch, state, r.Now())
}

// explain says what was done when not everything was.
func (r *run) explain(stop error) error {
	done, failed := len(r.outcome.Changes), r.outcome.Failed
	total := done + len(failed) + r.outcome.Left
	switch {
	case stop != nil && done == 0:
		return stop
	case stop != nil && r.batch.State == journal.Undone:
		return fmt.Errorf("redid %s of %s changes, then stopped: %w; redo again to go on", Number(done), Number(total), stop)
	case stop != nil && r.success == journal.Undone:
		return fmt.Errorf("undid %s of %s changes, then stopped: %w; undo again to go on", Number(done), Number(total), stop)
	case stop != nil:
		return fmt.Errorf("made %s of %s changes, then stopped: %w; `tilik finish` makes the rest, and `tilik undo` takes these back",
			Number(done), Number(total), stop)
	case len(failed) == 0:
		return nil
	case total == 1:
		return failed[0].Err
	}
	return fmt.Errorf("%s of %s changes were refused; the first, for %s: %w", Number(len(failed)), Number(total), memory.ShortID(failed[0].ID), failed[0].Err)
}
