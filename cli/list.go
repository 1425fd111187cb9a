package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/memory"
)

func listCommand(s *shell) *cobra.Command {
	var trash bool
	var limit int
	var sort string
	cmd := &cobra.Command{
		Use:     "list [FILTER...]",
		Short:   "List memories, in every project unless narrowed",
		Long:    "List memories, newest first, in every project and namespace unless narrowed." + filterHelp,
		Example: "  tilik list --project shop tag:ci before:2026-06\n  tilik list --sort use --limit 10",
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			filter, err := s.filter(args)
			if err != nil {
				return err
			}
			filter.Trash = filter.Trash || trash
			s.deliver(ctx, a)
			memories, err := listSorted(ctx, a, filter, sort, limit)
			if err != nil {
				return err
			}
			switch {
			case len(memories) > 0 || s.json:
			case len(args) > 0 || filter.Trash || filter.Project != "" || filter.Namespace != "":
				s.sayf("Nothing matches. `tilik list` alone shows every memory.")
			default:
				s.sayf("No memories here. `tilik save TEXT` adds one, and `tilik learn` finds some in past conversations.")
			}
			return s.printMemories(ctx, memories)
		}),
	}
	cmd.Flags().BoolVar(&trash, "trash", false, "list forgotten memories")
	cmd.Flags().IntVar(&limit, "limit", 0, "list at most this many")
	cmd.Flags().StringVar(&sort, "sort", string(memory.Newest), "date, use or importance")
	return cmd
}

func listSorted(ctx context.Context, a *app.App, filter memory.Filter, sort string, limit int) ([]memory.Memory, error) {
	order, err := memory.ParseOrder(sort)
	switch {
	case err != nil:
		return nil, err
	case limit < 0:
		return nil, errors.New("--limit cannot be negative")
	case order == memory.Newest:
		return a.List(ctx, filter, limit)
	}
	memories, err := a.List(ctx, filter, 0)
	slices.SortStableFunc(memories, func(a, b memory.Memory) int { return order.Compare(&a, &b) })
	if limit > 0 {
		memories = memories[:min(limit, len(memories))]
	}
	return memories, err
}

func showCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show one memory in full",
		Long:  "Show one memory in full. ID is a whole id, the tail that lists show, or an alias.",
		Args:  needs(1, 1),
		RunE: s.onMemory(func(_ context.Context, _ *app.App, m memory.Memory, _ []string) error {
			return s.print(&m, func(w io.Writer) { writeMemory(w, &m) })
		}),
	}
}
