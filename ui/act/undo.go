package act

import (
	"context"
	"errors"

	"tilik/engine"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/shell"
)

// Undo takes back the user's last change.
func Undo(s *shell.Shell) {
	retrace(s, "Undoing", "Undid", " · "+s.Keys.Key(keymap.Redo)+" redoes it", func(ctx context.Context, progress memory.Progress) (engine.Outcome, error) {
		return s.App.Undo(ctx, progress)
	})
}

// UndoBatch takes back one change from the journal, whoever made it.
func UndoBatch(s *shell.Shell, id int64) {
	retrace(s, "Undoing", "Undid", "", func(ctx context.Context, progress memory.Progress) (engine.Outcome, error) {
		return s.App.UndoBatch(ctx, id, progress)
	})
}

// Redo makes again the change that the user undid last.
func Redo(s *shell.Shell) {
	retrace(s, "Redoing", "Redid", "", func(ctx context.Context, progress memory.Progress) (engine.Outcome, error) {
		return s.App.Redo(ctx, progress)
	})
}

// retrace takes a step of the journal in either direction, and moves the cursor to what it changed.
func retrace(s *shell.Shell, doing, did, hint string, run func(context.Context, memory.Progress) (engine.Outcome, error)) {
	var outcome engine.Outcome
	s.Write(shell.Job{
		Title: doing,
		Run: func(ctx context.Context, progress memory.Progress) (_ string, err error) {
			outcome, err = run(ctx, progress)
			if s.Catalog.Apply(outcome.Changes); err != nil {
				return "", err
			}
			what := outcome.Label
			if len(outcome.Changes) == 1 {
				what = shell.Deed(what, &outcome.Changes[0].After) + " " + shell.Subject(outcome.Changes)
			}
			return did + " " + what + hint, nil
		},
		Then: func(err error) {
			if errors.Is(err, engine.ErrNothingToUndo) || errors.Is(err, engine.ErrNothingToRedo) {
				s.Warn(shell.Explain(err))
			}
			if n := len(outcome.Changes); n > 0 {
				s.Touched = outcome.Changes[n-1].After.ID
			}
		},
	})
}

// Finish makes the changes that a batch left unmade.
func Finish(s *shell.Shell, id int64) {
	s.Write(shell.Job{Title: "Finishing", Run: func(ctx context.Context, progress memory.Progress) (string, error) {
		outcome, err := s.App.Finish(ctx, id, progress)
		return s.Applied("Finished the change to", outcome, err)
	}})
}
