package engine

import (
	"cmp"
	"context"
	"errors"

	"tilik/engine/journal"
	"tilik/memory"
)

// ErrNothingToRedo says that nothing was undone since the last new step.
var ErrNothingToRedo = errors.New("there is nothing to redo")

// Redo takes again the step that Undo took back last. A memory that someone has changed since is left as it is.
func (e *Engine) Redo(ctx context.Context, progress memory.Progress, others ...journal.Role) (Outcome, error) {
	batch, found, err := e.Journal.LastUndone(ctx, append(others, journal.Person))
	if !found {
		return Outcome{}, cmp.Or(err, ErrNothingToRedo)
	}
	entries, err := e.Journal.Entries(ctx, batch.ID)
	if err != nil {
		return Outcome{}, err
	}
	var steps []step
	for _, entry := range entries {
		if entry.State == journal.Undone {
			// What was added is in the trash now, and must come back from there.
			steps = append(steps, step{position: entry.Position, change: e.inverse(e.inverse(entry.Change))})
		}
	}
	outcome, err := e.forward(ctx, batch, steps, progress)
	if outcome.Left > 0 {
		return outcome, err
	}
	from, to, renameErr := e.Journal.RenameBy(ctx, batch.ID)
	if from != "" {
		renameErr = e.Projects.Rename(ctx, from, to, batch.ID)
	}
	return outcome, errors.Join(err, renameErr)
}
