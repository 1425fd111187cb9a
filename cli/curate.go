package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/memory"
)

// planner makes a batch from some memories.
type planner func(ctx context.Context, a *app.App, picked selection) (engine.Batch, error)

func simply(batch func([]memory.Memory) engine.Batch) planner {
	return func(_ context.Context, _ *app.App, picked selection) (engine.Batch, error) {
		return batch(picked.memories), nil
	}
}

// bulk completes a command that makes one batch from the memories that its arguments name.
func (s *shell) bulk(cmd *cobra.Command, inTrash bool, plan planner) *cobra.Command {
	var c caution
	c.addFlags(cmd)
	cmd.Use += " ID... | FILTER..."
	cmd.Long = cmd.Short + ". `tilik undo` takes it back." + filterHelp
	cmd.Args = needs(1, -1)
	cmd.RunE = s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		picked, err := s.pick(ctx, a, args, inTrash)
		if err != nil {
			return err
		}
		batch, err := plan(ctx, a, picked)
		if err != nil {
			return err
		}
		return s.commit(ctx, a, batch, c, picked.byFilter)
	})
	return cmd
}

func tagCommand(s *shell) *cobra.Command {
	var add, remove []string
	split := func(lists []string) []string { return memory.SplitTags(strings.Join(lists, ",")) }
	cmd := s.bulk(&cobra.Command{
		Use:     "tag [--add a,b] [--remove c]",
		Short:   "Add and remove tags",
		Example: "  tilik tag --add ci,flaky 4f2a91c0\n  tilik tag --remove todo tag:todo before:2026",
		PreRunE: func(*cobra.Command, []string) error {
			if len(split(add))+len(split(remove)) == 0 {
				return errors.New("say which tags with --add or --remove, as in `tilik tag --add ci,flaky ID`")
			}
			return nil
		},
	}, false, simply(func(memories []memory.Memory) engine.Batch {
		return engine.Tagging(memories, split(add), split(remove))
	}))
	cmd.Flags().StringArrayVarP(&add, "add", "a", nil, "tags to add, with commas between")
	cmd.Flags().StringArrayVarP(&remove, "remove", "r", nil, "tags to remove")
	return cmd
}

func pinCommand(s *shell) *cobra.Command {
	return s.bulk(&cobra.Command{Use: "pin", Short: "Pin memories, so that each conversation starts with them"}, false,
		simply(func(memories []memory.Memory) engine.Batch { return engine.Pinning(memories, true) }))
}

func unpinCommand(s *shell) *cobra.Command {
	return s.bulk(&cobra.Command{Use: "unpin", Short: "Unpin memories"}, false,
		simply(func(memories []memory.Memory) engine.Batch { return engine.Pinning(memories, false) }))
}

func forgetCommand(s *shell) *cobra.Command {
	return s.bulk(&cobra.Command{Use: "forget", Short: "Move memories to the trash"}, false,
		func(_ context.Context, _ *app.App, picked selection) (engine.Batch, error) {
			return engine.Forgetting(picked.memories).Within(picked.project), nil
		})
}

func restoreCommand(s *shell) *cobra.Command {
	return s.bulk(&cobra.Command{Use: "restore", Short: "Take memories out of the trash"}, true, simply(engine.Restoring))
}

func undoCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "undo [STEP]",
		Short: "Take back the last change, or one from the log",
		Long: "Take back the last change that you or an agent's tool made; repeat it to go further back.\n" +
			"STEP is a number from `tilik log`, and may be an auto-save. A memory that has changed since is left as it is.",
		Args: needs(0, 1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			step, err := parseStep(args)
			if err != nil {
				return err
			}
			s.deliver(ctx, a)
			return s.runBatch("Undone:", func(progress memory.Progress) (engine.Outcome, error) {
				if step == 0 {
					return a.Undo(ctx, progress, journal.Agent)
				}
				return a.UndoBatch(ctx, step, progress)
			})
		}),
	}
}

func redoCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "redo",
		Short: "Make again the change that was undone last",
		Args:  needs(0, 0),
		RunE: s.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			return s.runBatch("Redone:", func(progress memory.Progress) (engine.Outcome, error) { return a.Redo(ctx, progress, journal.Agent) })
		}),
	}
}

func finishCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "finish [STEP]",
		Short: "Make the rest of a batch that was cut short",
		Args:  needs(0, 1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			step, err := parseStep(args)
			if err != nil {
				return err
			}
			return s.runBatch("Finished:", func(progress memory.Progress) (engine.Outcome, error) { return a.Finish(ctx, step, progress) })
		}),
	}
}

// parseStep returns 0 if no step is given.
func parseStep(args []string) (int64, error) {
	if len(args) == 0 {
		return 0, nil
	}
	step, err := strconv.ParseInt(strings.TrimPrefix(args[0], "#"), 10, 64)
	if err != nil || step < 1 {
		return 0, fmt.Errorf("%q is not a step's number; `tilik log` lists them", args[0])
	}
	return step, nil
}
