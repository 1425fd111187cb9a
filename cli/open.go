package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/autosave"
)

// action is a command's work on an open store.
type action func(ctx context.Context, a *app.App, args []string) error

// withApp opens the store around an action.
func (s *shell) withApp(run action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a, err := app.Open(cmd.Context(), s.flags)
		if err != nil {
			return err
		}
		return errors.Join(run(cmd.Context(), a, args), a.Close())
	}
}

// keepStore is for a command that is about to write: it makes a guessed store
// the chosen one, so that the next command finds what this one wrote.
func (s *shell) keepStore(a *app.App) error {
	if !a.Guessed {
		return nil
	}
	notice, err := a.Remember()
	if err == nil {
		s.sayf("%s", notice)
	}
	return err
}

// deliver empties the outbox, so that a listing holds every save. If the store is still down, the command will say so.
func (s *shell) deliver(ctx context.Context, a *app.App) {
	if count, _ := autosave.Deliver(ctx, a.Engine); count > 0 {
		s.sayf("Delivered %s from the outbox.", engine.Memories(count))
	}
}

// awaitModel gets the store ready to search by meaning. If the model cannot be had, it says so and goes on.
func (s *shell) awaitModel(ctx context.Context, a *app.App) error {
	if !a.StoreUsesModel() {
		return nil
	}
	if err := s.fetchModel(ctx, a); err != nil {
		return err
	}
	bar := s.progress("Embedding")
	defer bar.finish()
	return a.FillVectors(ctx, bar.report)
}

// fetchModel downloads the model if it is missing. Only being interrupted is an error.
func (s *shell) fetchModel(ctx context.Context, a *app.App) error {
	bar := s.progress("Downloading the embedding model")
	bar.inBytes = true
	err := a.FetchModel(ctx, bar.report)
	bar.finish()
	if err != nil && ctx.Err() == nil {
		s.sayf("Going on with keywords only: %v", err)
	}
	return ctx.Err()
}
