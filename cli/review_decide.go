package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/review"
	"tilik/memory"
)

// verdictFlags are shared by keep and reject.
type verdictFlags struct {
	caution
	all bool
}

func (v *verdictFlags) addFlags(cmd *cobra.Command) {
	v.caution.addFlags(cmd)
	cmd.Flags().BoolVar(&v.all, "all", false, "everything that `tilik review` lists")
}

type decider func(context.Context, *engine.Engine, []review.Item, memory.Progress) (engine.Outcome, error)

func (s *shell) decide(ctx context.Context, a *app.App, verb string, decide decider, items []review.Item, v verdictFlags) error {
	step := verb + " " + engine.Plural(len(items), "item", "items")
	if v.dryRun {
		return s.print(items, func(w io.Writer) {
			for i := range items {
				fmt.Fprintln(w, memoryLine(&items[i].Memory, s.width()))
			}
			fmt.Fprintf(w, "Would %s.\n", step)
		})
	}
	if v.all && !v.yes && len(items) > 1 {
		if err := s.confirm("This would " + step + "."); err != nil {
			return err
		}
	}
	if err := s.keepStore(a); err != nil {
		return err
	}
	return s.runBatch("Done:", func(progress memory.Progress) (engine.Outcome, error) { return decide(ctx, a.Engine, items, progress) })
}

func reviewKeepCommand(s *shell) *cobra.Command {
	var v verdictFlags
	var f fields
	var text string
	cmd := &cobra.Command{
		Use:     "keep ID... | --all",
		Aliases: []string{"rescue"},
		Short:   "Keep items, rescue skipped turns, or accept agents' changes",
		Long:    "Keep items, rescue skipped turns, or accept agents' changes. --text and the other fields edit an item as it is kept.",
		RunE: s.withApp(func(ctx context.Context, a *app.App, ids []string) error {
			items, err := s.reviewItems(ctx, a, ids, v.all)
			if err != nil {
				return err
			}
			if text != "" && len(ids) != 1 {
				return errors.New("--text edits one item; give a single id")
			}
			for i := range items {
				if err := f.applyTo(&items[i].Memory, a.Now()); err != nil {
					return err
				}
				items[i].Memory.Content = cmp.Or(text, items[i].Memory.Content)
			}
			if !v.dryRun {
				if err := s.awaitModel(ctx, a); err != nil {
					return err
				}
			}
			return s.decide(ctx, a, "keep", review.Keep, items, v)
		}),
	}
	v.addFlags(cmd)
	f.addFlags(cmd)
	cmd.Flags().StringVar(&text, "text", "", "keep it with this text instead")
	return cmd
}

func reviewRejectCommand(s *shell) *cobra.Command {
	var v verdictFlags
	cmd := &cobra.Command{
		Use:     "reject ID... | --all",
		Aliases: []string{"rollback"},
		Short:   "Reject takeaways for good, or roll back agents' changes",
		RunE: s.withApp(func(ctx context.Context, a *app.App, ids []string) error {
			items, err := s.reviewItems(ctx, a, ids, v.all)
			if err != nil {
				return err
			}
			return s.decide(ctx, a, "reject", review.Reject, items, v)
		}),
	}
	v.addFlags(cmd)
	return cmd
}
