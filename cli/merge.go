package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/prune"
)

// byHand completes a command that treats the memories that it is given as one suggestion.
func (s *shell) byHand(cmd *cobra.Command, kind prune.Kind, plan func([]prune.Suggestion) engine.Batch) *cobra.Command {
	var c caution
	c.addFlags(cmd)
	cmd.Args = needs(2, -1)
	cmd.RunE = s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		memories, err := a.ResolveAll(ctx, args)
		if err != nil {
			return err
		}
		for i, m := range memories {
			if m.Forgotten || i > 0 && m.ID == memories[0].ID {
				return fmt.Errorf("%s is in the trash or given twice; name different live memories", args[i])
			}
		}
		return s.commit(ctx, a, plan([]prune.Suggestion{prune.Suggest(kind, "", pointers(memories)...)}), c, false)
	})
	return cmd
}

func mergeCommand(s *shell) *cobra.Command {
	return s.byHand(&cobra.Command{Use: "merge KEEP OTHER...", Short: "Fold memories into one, with the tags and facts of all"}, prune.Duplicate, prune.Merge)
}

func supersedeCommand(s *shell) *cobra.Command {
	return s.byHand(&cobra.Command{Use: "supersede NEW OLD...", Short: "Let one memory replace others, which go to the trash"}, prune.Conflict, prune.Accept)
}
