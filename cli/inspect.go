package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/inspect"
	"tilik/engine/search"
	"tilik/memory"
)

// onMemory runs an action on the memory that the first argument names.
func (s *shell) onMemory(run func(ctx context.Context, a *app.App, m memory.Memory, args []string) error) func(*cobra.Command, []string) error {
	return s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		m, err := a.Resolve(ctx, args[0])
		if err != nil {
			return err
		}
		return run(ctx, a, m, args[1:])
	})
}

// onFiltered runs an action on the memories that the filter words pick.
func (s *shell) onFiltered(run func(ctx context.Context, a *app.App, memories []*memory.Memory) error) func(*cobra.Command, []string) error {
	return s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		filter, err := s.filter(args)
		if err != nil {
			return err
		}
		memories, err := a.List(ctx, filter, 0)
		if err != nil {
			return err
		}
		return run(ctx, a, pointers(memories))
	})
}

func historyCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "history ID", Short: "Show a memory's versions, with what each changed", Args: needs(1, 1),
		RunE: s.onMemory(func(ctx context.Context, a *app.App, m memory.Memory, _ []string) error {
			versions, err := inspect.History(ctx, a.Engine, m)
			if err != nil {
				return err
			}
			return s.print(versions, func(w io.Writer) {
				before := ""
				for _, v := range slices.Backward(versions) {
					fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("version %d  %s  %s  %s", v.Number, moment(v.At), v.What, v.By)))
					after := inspect.Describe(&v.Memory)
					writeChangedLines(w, before, after)
					before = after
				}
			})
		}),
	}
}

func writeChangedLines(w io.Writer, before, after string) {
	for _, edit := range udiff.Lines(before, after) {
		for line := range strings.Lines(before[edit.Start:edit.End]) {
			fmt.Fprint(w, "- ", line)
		}
		for line := range strings.Lines(edit.New) {
			fmt.Fprint(w, "+ ", line)
		}
	}
	fmt.Fprintln(w)
}

func revertCommand(s *shell) *cobra.Command {
	var c caution
	cmd := &cobra.Command{
		Use: "revert ID VERSION", Short: "Return a memory to a version from its history", Args: needs(2, 2),
		RunE: s.onMemory(func(ctx context.Context, a *app.App, m memory.Memory, args []string) error {
			versions, err := inspect.History(ctx, a.Engine, m)
			if err != nil {
				return err
			}
			number, _ := strconv.Atoi(args[0])
			if number < 1 || number > len(versions) {
				return fmt.Errorf("there is no version %q; `tilik history` shows versions 1 to %d", args[0], len(versions))
			}
			return s.commit(ctx, a, inspect.Revert(m, &versions[len(versions)-number]), c, false)
		}),
	}
	c.addFlags(cmd)
	return cmd
}

func relatedCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "related ID", Short: "List the memories that are linked or similar to one", Args: needs(1, 1),
		RunE: s.onMemory(func(ctx context.Context, a *app.App, m memory.Memory, _ []string) error {
			if err := s.awaitModel(ctx, a); err != nil {
				return err
			}
			relatives, err := inspect.Related(ctx, a.Engine, search.New(a.Engine, nil), &m)
			if err != nil {
				return err
			}
			return s.print(relatives, func(w io.Writer) {
				for i := range relatives {
					fmt.Fprintf(w, "%-14s %s\n", relatives[i].Label(), memoryLine(&relatives[i].Memory, s.width()-15))
				}
			})
		}),
	}
}

func mapCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "map [FILTER...]", Short: "Show the store as a tree of projects and topics",
		Long: "Show the store as a tree of projects and topics, the most important first. --json has the memories too." + filterHelp,
		RunE: s.onFiltered(func(_ context.Context, _ *app.App, memories []*memory.Memory) error {
			tree := inspect.Tree(memories)
			return s.print(tree, func(w io.Writer) {
				for _, project := range tree {
					fmt.Fprintf(w, "%s (%s)\n", project.Name, engine.Number(project.Count))
					for _, topic := range project.Children {
						fmt.Fprintf(w, "  %s (%s)\n", topic.Name, engine.Number(topic.Count))
					}
				}
			})
		}),
	}
}

func overviewCommand(s *shell) *cobra.Command {
	const days = 30
	return &cobra.Command{
		Use: "overview [FILTER...]", Short: "Show how the store grows and is used",
		Long: "Show how the store grows and is used." + filterHelp,
		RunE: s.onFiltered(func(ctx context.Context, a *app.App, memories []*memory.Memory) error {
			o, err := inspect.Summarise(ctx, a.Engine, memories, time.Now(), days)
			if err != nil {
				return err
			}
			return s.print(o, func(w io.Writer) {
				total := inspect.Sum(o.Days)
				fmt.Fprintf(w, "%s: %s auto-saved, %s pinned, %d%% never used\n",
					engine.Memories(o.Memories), engine.Number(o.AutoSaved), engine.Number(o.Pinned), o.NeverUsedPercent())
				fmt.Fprintf(w, "Last %d days: %s saved, %s injected\n", days, engine.Number(total.Saves), engine.Number(total.Injections))
				for _, m := range o.MostInjected[:min(len(o.MostInjected), 5)] {
					fmt.Fprintf(w, "%6d×  %s\n", m.RecallCount, memoryLine(m, s.width()-9))
				}
			})
		}),
	}
}
