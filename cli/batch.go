package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/memory"
)

// caution holds the flags of a command that may change many memories.
type caution struct{ dryRun, yes bool }

func (c *caution) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "show what would change, and change nothing")
	cmd.Flags().BoolVarP(&c.yes, "yes", "y", false, "do not ask first")
}

// commit makes a batch and prints what changed. If ask, several changes need the user's word first.
func (s *shell) commit(ctx context.Context, a *app.App, batch engine.Batch, c caution, ask bool) error {
	if c.dryRun || ask && !c.yes {
		changes, err := a.Prepare(batch.Changes)
		if err != nil {
			return err
		}
		if c.dryRun {
			return s.printOutcome(engine.Outcome{Label: batch.Describe(changes), Changes: changes}, "Would")
		}
		if len(changes) > 1 {
			if err := s.confirm("This would " + batch.Describe(changes) + "."); err != nil {
				return err
			}
		}
	}
	if err := s.keepStore(a); err != nil {
		return err
	}
	return s.runBatch("Done:", func(progress memory.Progress) (engine.Outcome, error) { return a.Commit(ctx, batch.With(progress)) })
}

// runBatch shows progress, then prints what was done, even if that is only a part.
func (s *shell) runBatch(verb string, run func(memory.Progress) (engine.Outcome, error)) error {
	bar := s.progress("Working")
	outcome, err := run(bar.report)
	bar.finish()
	if err != nil && len(outcome.Changes) == 0 {
		return err
	}
	if err != nil {
		verb = "Only in part:"
	}
	return errors.Join(s.printOutcome(outcome, verb), err)
}

func (s *shell) printOutcome(outcome engine.Outcome, verb string) error {
	return s.print(outcome, func(w io.Writer) {
		const shown = 20
		if len(outcome.Changes) == 0 && outcome.Batch == 0 {
			fmt.Fprintln(w, "Nothing to change.")
			return
		}
		for i := range outcome.Changes[:min(len(outcome.Changes), shown)] {
			fmt.Fprintln(w, memoryLine(&outcome.Changes[i].After, s.width()))
		}
		if more := len(outcome.Changes) - shown; more > 0 {
			fmt.Fprintf(w, "and %s more (--json lists all)\n", engine.Number(more))
		}
		fmt.Fprintf(w, "%s %s.\n", verb, outcome.Label)
	})
}
