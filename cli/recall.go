package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/boot"
	"tilik/engine/recall"
)

// droppedShown is how many dropped candidates --explain lists. --json has them all.
const droppedShown = 10

func recallCommand(s *shell) *cobra.Command {
	var explain bool
	cmd := &cobra.Command{
		Use:   "recall [--explain] PROMPT...",
		Short: "Show what a prompt would bring, and why",
		Long: "Print the exact block that the hook would inject for a prompt in this project.\n" +
			"Nothing is logged or counted. - reads the prompt from standard input.",
		Example: "  tilik recall --explain why do refunds time out\n  make test 2>&1 | tilik recall -",
		Args:    needs(1, -1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			result, err := s.previewRecall(ctx, a, args)
			if err != nil {
				return err
			}
			s.sayDegraded(result.Degraded)
			if a.Settings.Recall.When == config.RecallNever {
				s.sayf("Auto-recall is switched off, so no hook would inject this.")
			}
			if result.Block == "" && !s.json && !explain {
				s.sayf("Nothing would be injected. --explain shows the near misses.")
			}
			return s.print(result, func(w io.Writer) {
				writeBlock(w, result.Block)
				if explain {
					s.explainRecall(w, result)
				}
			})
		}),
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "also say why each candidate was kept or dropped")
	return cmd
}

func (s *shell) previewRecall(ctx context.Context, a *app.App, args []string) (recall.Result, error) {
	prompt, err := s.text(args)
	if err != nil {
		return recall.Result{}, err
	}
	project, err := a.Project(".")
	if err != nil {
		return recall.Result{}, err
	}
	if err := s.awaitModel(ctx, a); err != nil {
		return recall.Result{}, err
	}
	return recall.Preview(ctx, a.Engine, recall.Request{Prompt: prompt, Project: project.Name})
}

func writeBlock(w io.Writer, block string) {
	if block != "" {
		fmt.Fprintln(w, block)
	}
}

func (s *shell) explainRecall(w io.Writer, result recall.Result) {
	if result.Block == "" {
		fmt.Fprintln(w, "Nothing would be injected.")
	} else {
		fmt.Fprintf(w, "%s of %s bytes\n", engine.Number(len(result.Block)), engine.Number(result.Budget))
	}
	if len(result.Kept)+len(result.Dropped) == 0 {
		fmt.Fprintln(w, "No memory was weighed: the prompt has no keyword, or the store found nothing for it.")
	}
	list := func(heading string, candidates []recall.Candidate) {
		if len(candidates) > 0 {
			fmt.Fprintf(w, "\n%s\n", heading)
		}
		for i := range candidates {
			fmt.Fprintf(w, "%s\n       %.0f%%, %s\n", s.hitLine(&candidates[i].Hit), 100*candidates[i].Relevance, candidates[i].Reason)
		}
	}
	list("Kept", result.Kept)
	list("Dropped", result.Dropped[:min(len(result.Dropped), droppedShown)])
}

func bootCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "boot",
		Short: "Show the briefing that starts a conversation",
		Long:  "Print the briefing that the hook injects when a conversation starts in this project,\nand after compaction. Nothing is logged or counted.",
		Args:  needs(0, 0),
		RunE: s.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			project, err := a.Project(".")
			if err != nil {
				return err
			}
			briefing, err := boot.Preview(ctx, a.Engine, project.Name)
			if err != nil {
				return err
			}
			return s.print(briefing, func(w io.Writer) { writeBlock(w, briefing.Block) })
		}),
	}
}
