package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tilik/agent/learn"
	"tilik/agent/transcript"
	"tilik/app"
	"tilik/engine/safe"
	"tilik/memory"
)

// learned is a takeaway as a dry run shows it.
type learned struct {
	Project  string `json:"project"`
	Type     string `json:"type"`
	Takeaway string `json:"takeaway"`
	Reason   string `json:"reason"`
}

func learnCommand(s *shell) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "learn [--dry-run] [PATH...]",
		Short: "Put the takeaways of past conversations into Review",
		Long: "Read the transcripts of Claude Code, Codex, pi and omp, or the files and folders given, and put their takeaways into Review.\n" +
			"Nothing reaches the store until you keep it. A second run reads only what is new. --project narrows it to one project.",
		RunE: s.withApp(func(ctx context.Context, a *app.App, paths []string) error {
			files, err := transcriptsAt(paths)
			if err != nil {
				return err
			}
			if len(files) == 0 {
				s.sayf("Found no transcripts of Claude Code, Codex, pi or omp. If they are elsewhere, name the folder: tilik learn PATH")
			} else if !dryRun {
				if err := s.keepStore(a); err != nil {
					return err
				}
			}
			return s.learn(ctx, a, files, dryRun)
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be found, and record nothing")
	return cmd
}

func transcriptsAt(paths []string) (files []transcript.File, err error) {
	if len(paths) == 0 {
		return learn.Find(), nil
	}
	for _, path := range paths {
		found, err := transcript.Under(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read transcripts: %w", err)
		}
		files = append(files, found...)
	}
	return files, nil
}

func (s *shell) learn(ctx context.Context, a *app.App, files []transcript.File, dryRun bool) (err error) {
	const shown, mostListed = 20, 10_000
	var result struct {
		learn.Report
		Takeaways []learned `json:"takeaways,omitempty"`
	}
	bar := s.progress("Reading transcripts")
	bar.inBytes = true
	result.Report, err = learn.Run(ctx, a.Engine, files, learn.Options{
		DryRun: dryRun, Project: s.flags.Project,
		Progress: func(done, total int) { bar.report(done<<10, total<<10) },
		Found: func(m memory.Memory, reason string) {
			if dryRun && len(result.Takeaways) < mostListed {
				result.Takeaways = append(result.Takeaways, learned{m.Project(), m.Type, m.Content, reason})
			}
		},
	})
	bar.finish()
	if err != nil {
		return fmt.Errorf("%w; `tilik learn` goes on from where it stopped", err)
	}
	for _, problem := range result.Unreadable {
		s.sayf("Could not read all of %s", problem)
	}
	return s.print(result, func(w io.Writer) {
		for _, found := range result.Takeaways[:min(shown, len(result.Takeaways))] {
			fmt.Fprintln(w, fit(safe.Line(fmt.Sprintf("[%s] %s: %s", found.Project, found.Type, found.Takeaway)), s.width()))
		}
		if len(files) > 0 {
			fmt.Fprintln(w, result.Report)
		}
		if result.Held > 0 && !dryRun {
			fmt.Fprintln(w, "Keep the ones that you want in the app's Review screen, or with `tilik review`.")
		}
	})
}
