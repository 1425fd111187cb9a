package act

import (
	"context"
	"errors"

	"tilik/engine"
	"tilik/memory"
	"tilik/ui/shell"
)

// Undo takes back the user's last change.
func Undo(s *shell.Shell) {
	undo(s, func(ctx context.Context, progress memory.Progress) (engine.Outcome, error) {
		return s.App.Undo(ctx, progress)
	})
}

// UndoBatch takes back one change from the journal, whoever made it.
func UndoBatch(s *shell.Shell, id int64) {
	undo(s, func(ctx context.Context, progress memory.Progress) (engine.Outcome, error) {
		return s.App.UndoBatch(ctx, id, progress)
	})
}

func undo(s *shell.Shell, run func(context.Context, memory.Progress) (engine.Outcome, error)) {
	var outcome engine.Outcome
	s.Write(shell.Job{
		Title: "Undoing",
		Run: func(ctx context.Context, progress memory.Progress) (_ string, err error) {
			outcome, err = run(ctx, progress)
			if s.Catalog.Apply(outcome.Changes); err != nil {
				return "", err
			}
			if len(outcome.Changes) == 1 {
				return "Undid " + outcome.Label + " " + shell.Subject(outcome.Changes), nil
			}
			return "Undid " + outcome.Label, nil
		},
		Then: func(err error) {
			if errors.Is(err, engine.ErrNothingToUndo) {
				s.Warn("There is nothing to undo")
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
