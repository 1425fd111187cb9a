package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine/activity"
	"tilik/engine/safe"
	"tilik/memory"
)

func logCommand(s *shell) *cobra.Command {
	var limit int
	var ref string
	cmd := &cobra.Command{
		Use:     "log [recalls] [errors] [changes]",
		Short:   "Show what was injected, what failed and what changed",
		Long:    "Show recalls, errors and changes, newest first. --project and --memory show recalls only.",
		Example: "  tilik log errors\n  tilik log --memory 3fa91d2c",
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			query, err := s.logQuery(args, limit, ref != "")
			if err != nil {
				return err
			}
			if ref != "" {
				m, err := a.Resolve(ctx, ref)
				if err != nil {
					return err
				}
				query.MemoryID = m.ID
			}
			events, err := activity.Read(ctx, a.Engine, query)
			if len(events) == 0 && err == nil && !s.json {
				s.sayf("Nothing is logged here. Recalls appear once an agent is connected: see `tilik connect`.")
			}
			return errors.Join(s.print(events, func(w io.Writer) { writeEvents(w, events, s.width()) }), err)
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 50, "show at most this many; 0 shows all")
	cmd.Flags().StringVar(&ref, "memory", "", "only the prompts that this memory was injected for")
	return cmd
}

func (s *shell) logQuery(args []string, limit int, byMemory bool) (activity.Query, error) {
	query := activity.Query{Project: s.flags.Project, Limit: limit}
	if limit < 0 {
		return query, errors.New("--limit cannot be negative")
	}
	for _, arg := range args {
		switch kind := activity.Kind(strings.TrimSuffix(strings.ToLower(arg), "s")); kind {
		case activity.Recall, activity.Error, activity.Change:
			query.Kinds = append(query.Kinds, kind)
		default:
			return query, fmt.Errorf("%q is not in the log; choose from recalls, errors and changes", arg)
		}
	}
	if len(args) == 0 && (byMemory || query.Project != "") {
		query.Kinds = []activity.Kind{activity.Recall}
	}
	return query, nil
}

func writeEvents(w io.Writer, events []activity.Event, width int) {
	for _, event := range events {
		summary := event.Summary()
		if event.Kind == activity.Recall && event.Recall.Project != "" {
			summary = "[" + safe.Line(event.Recall.Project) + "] " + summary
		}
		line := fmt.Sprintf("%s  %-6s  %-6s  %s", moment(event.At), event.Kind, cmp.Or(safe.Line(event.Agent()), "you"), summary)
		if event.Kind != activity.Error { // its last words are the next step
			line = fit(line, width)
		}
		fmt.Fprintln(w, line)
		if event.Kind != activity.Recall {
			continue
		}
		for _, injected := range event.Recall.Injected {
			fmt.Fprintln(w, fit(safeIndented(memory.ShortID(injected.ID)+" "+injected.Text), width))
		}
		if event.Recall.Error != "" {
			fmt.Fprintln(w, safeIndented(event.Recall.Error))
		}
	}
}

func safeIndented(text string) string { return "    " + safe.Line(text) }
