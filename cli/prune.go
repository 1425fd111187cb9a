package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/prune"
	"tilik/engine/safe"
	"tilik/memory"
)

const pruneKinds = "secret, conflict, duplicate, junk, expired, stale or retired"

func pruneCommand(s *shell) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prune [KIND...] [ID... | FILTER...]",
		Short: "Suggest what to clean out",
		Long: "Suggest what to clean out, and change nothing. KIND is " + pruneKinds + ".\n" +
			"retired is what the server removed by itself; --json gives those only when they are asked for." + filterHelp,
		Example: "  tilik prune\n  tilik prune apply duplicate junk --dry-run\n  tilik prune dismiss stale 4f2a91c0",
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			found, kinds, err := s.suggestions(ctx, a, args)
			if err != nil {
				return err
			}
			if s.json && len(kinds) == 0 {
				found = slices.DeleteFunc(found, func(one prune.Suggestion) bool { return one.Kind == prune.Retired })
			}
			return s.print(found, func(w io.Writer) { s.writeSuggestions(w, found, len(kinds) > 0) })
		}),
	}
	cmd.AddCommand(pruneApplyCommand(s), pruneDismissCommand(s))
	return cmd
}

// suggestions scans the store. Its arguments are kinds, then filter words or the ids that a suggestion must hold.
func (s *shell) suggestions(ctx context.Context, a *app.App, args []string) ([]prune.Suggestion, []prune.Kind, error) {
	filter, words, err := s.splitFilter(args)
	if err != nil {
		return nil, nil, err
	}
	var kinds []prune.Kind
	words = slices.DeleteFunc(words, func(word string) bool {
		kind, ok := prune.ParseKind(word)
		if ok {
			kinds = append(kinds, kind)
		}
		return ok
	})
	named, err := a.ResolveAll(ctx, words)
	if errors.Is(err, memory.ErrNotFound) {
		err = fmt.Errorf("%w, and a kind is %s", err, pruneKinds)
	}
	if err != nil {
		return nil, nil, err
	}
	report, err := s.scan(ctx, a, filter)
	if report.Notice != "" {
		s.sayf("%s", report.Notice)
	}
	return slices.DeleteFunc(append([]prune.Suggestion{}, report.Suggestions...), func(one prune.Suggestion) bool {
		holdsNamed := slices.ContainsFunc(named, func(m memory.Memory) bool { return slices.Contains(one.IDs, m.ID) })
		return len(kinds) > 0 && !slices.Contains(kinds, one.Kind) || len(named) > 0 && !holdsNamed
	}), kinds, err
}

func (s *shell) scan(ctx context.Context, a *app.App, filter memory.Filter) (prune.Report, error) {
	memories, err := a.List(ctx, filter, 0)
	if err != nil {
		return prune.Report{}, err
	}
	filter.Trash = true
	trash, err := a.List(ctx, filter, 0)
	if err != nil {
		return prune.Report{}, err
	}
	if err := s.fetchModel(ctx, a); err != nil {
		return prune.Report{}, err
	}
	bar := s.progress("Embedding")
	defer bar.finish()
	return prune.Scan(ctx, a.Engine, append(pointers(memories), pointers(trash)...), bar.report)
}

func pointers(memories []memory.Memory) []*memory.Memory {
	all := make([]*memory.Memory, len(memories))
	for i := range memories {
		all[i] = &memories[i]
	}
	return all
}

func (s *shell) writeSuggestions(w io.Writer, found []prune.Suggestion, inFull bool) {
	const few = 5
	if len(found) == 0 {
		fmt.Fprintln(w, "Nothing to prune.")
		return
	}
	for _, kind := range prune.Kinds {
		group := prune.OfKind(found, kind)
		if len(group) == 0 {
			continue
		}
		fmt.Fprintf(w, "%s (%s); `tilik prune apply %s` will %s\n", kind.Title(), engine.Number(len(group)), kind, kind.Remedy())
		for i, one := range group {
			if i == few && !inFull {
				fmt.Fprintf(w, "  and %s more: `tilik prune %s`\n", engine.Number(len(group)-few), kind)
				break
			}
			fmt.Fprintf(w, "  %s\n", safe.Line(one.Reason))
			for _, m := range one.Memories {
				fmt.Fprintf(w, "    %s\n", memoryLine(m, s.width()-4))
			}
		}
		fmt.Fprintln(w)
	}
}

// decision completes a command that acts on the suggestions of the kinds that it is given.
func (s *shell) decision(cmd *cobra.Command, c *caution, act func(context.Context, *app.App, []prune.Suggestion) error) *cobra.Command {
	c.addFlags(cmd)
	cmd.Use += " KIND... [ID... | FILTER...]"
	cmd.Long = cmd.Short + ". KIND is " + pruneKinds + "." + filterHelp
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if !slices.ContainsFunc(args, func(arg string) bool { _, ok := prune.ParseKind(arg); return ok }) {
			return errors.New("say which suggestions: " + pruneKinds)
		}
		return nil
	}
	cmd.RunE = s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		found, _, err := s.suggestions(ctx, a, args)
		if err != nil {
			return err
		}
		return act(ctx, a, found)
	})
	return cmd
}

func pruneApplyCommand(s *shell) *cobra.Command {
	var c caution
	var merge, uncertain bool
	cmd := s.decision(&cobra.Command{Use: "apply", Short: "Carry out suggestions, as one step to undo"}, &c,
		func(ctx context.Context, a *app.App, found []prune.Suggestion) error {
			if certain := prune.Certain(found); !uncertain && len(certain) < len(found) {
				s.sayf("Leaving out %s; --uncertain takes those too.", engine.Plural(len(found)-len(certain), "uncertain suggestion", "uncertain suggestions"))
				found = certain
			}
			leaks := prune.OfKind(found, prune.Secret)
			switch {
			case len(leaks) == 0 && merge:
				return s.commit(ctx, a, prune.Merge(found), c, true)
			case len(leaks) == 0:
				return s.commit(ctx, a, prune.Accept(found), c, true)
			case len(leaks) < len(found):
				return errors.New("masking secrets has no undo, so run `tilik prune apply secret` on its own")
			}
			return s.maskSecrets(ctx, a, prune.Heads(leaks), c)
		})
	cmd.Flags().BoolVar(&merge, "merge", false, "add what the other duplicates say to the one that is kept")
	cmd.Flags().BoolVar(&uncertain, "uncertain", false, "also carry out those whose reason says to read both")
	return cmd
}

func (s *shell) maskSecrets(ctx context.Context, a *app.App, memories []memory.Memory, c caution) error {
	if c.dryRun {
		batch := engine.Masking(memories)
		return s.printOutcome(engine.Outcome{Label: batch.Describe(batch.Changes), Changes: batch.Changes}, "Would")
	}
	if !c.yes {
		if err := s.confirm("This would mask the secrets in " + engine.Memories(len(memories)) + ", and cannot be undone."); err != nil {
			return err
		}
	}
	defer s.sayf("%s", a.WhereSecretsRemain())
	return s.runBatch("Done:", func(progress memory.Progress) (engine.Outcome, error) { return a.MaskSecrets(ctx, memories, progress) })
}

func pruneDismissCommand(s *shell) *cobra.Command {
	var c caution
	return s.decision(&cobra.Command{Use: "dismiss", Short: "Turn suggestions down, so that they are not made again"}, &c,
		func(ctx context.Context, a *app.App, found []prune.Suggestion) error {
			if c.dryRun {
				return s.print(found, func(w io.Writer) { s.writeSuggestions(w, found, true) })
			}
			return s.commit(ctx, a, prune.Dismiss(a.Engine, found), c, false)
		})
}
