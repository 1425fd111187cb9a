package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/project"
	"tilik/memory"
)

const turnExample = `{"user": "why does the export time out?", "assistant": "The query has no index, so ..."}`

func autosaveCommand(s *shell) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "autosave [--dry-run]",
		Short: "Judge one turn as the Stop hook does: save, hold or skip",
		Long: "Read one turn from standard input, as JSON with the keys user and assistant, and save, hold or skip its takeaway.\n" +
			"The keys agent and conversation say where it came from.",
		Example: "  echo '" + turnExample + "' | tilik autosave --dry-run",
		Args:    needs(0, 0),
		RunE: s.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			turn, err := s.readTurn()
			if err != nil {
				return err
			}
			outcome, err := s.autosave(ctx, a, turn, dryRun)
			if outcome.Verdict == "" {
				return err
			}
			if err != nil {
				s.sayf("The store could not be used: %v", err)
			}
			return s.print(outcome, func(w io.Writer) { writeVerdict(w, outcome) })
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the verdict, and write nothing")
	return cmd
}

func (s *shell) readTurn() (autosave.Turn, error) {
	if isTerminal(s.in) {
		return autosave.Turn{}, errors.New("pipe a turn to this command, such as " + turnExample)
	}
	text, err := readText(s.in)
	if err != nil {
		return autosave.Turn{}, err
	}
	var given struct{ User, Assistant, Agent, Conversation string }
	if err := json.Unmarshal([]byte(text), &given); err != nil {
		return autosave.Turn{}, fmt.Errorf("standard input is not a turn (%w); it should look like %s", err, turnExample)
	}
	return autosave.Turn{User: given.User, Assistant: given.Assistant, Agent: cmp.Or(given.Agent, "cli"), Conversation: given.Conversation}, nil
}

func (s *shell) autosave(ctx context.Context, a *app.App, turn autosave.Turn, dryRun bool) (autosave.Outcome, error) {
	act, locate := autosave.DryRun, a.Project
	if !dryRun {
		if !a.Settings.Autosave {
			return autosave.Outcome{Verdict: judge.Skip, Reason: "Auto-save is turned off, by UTEKE_AUTOSAVE or `autosave` in the config."}, nil
		}
		if err := s.keepStore(a); err != nil {
			return autosave.Outcome{}, err
		}
		act, locate = autosave.AfterTurn, func(dir string) (project.Project, error) { return a.ClaimProject(ctx, dir) }
	}
	here, err := locate(".")
	if err != nil {
		return autosave.Outcome{}, err
	}
	turn.Project, turn.Unassigned = here.Name, here.Unassigned()
	return act(ctx, a.Engine, turn)
}

func writeVerdict(w io.Writer, outcome autosave.Outcome) {
	fmt.Fprintf(w, "%s: %s\n", outcome.Verdict, outcome.Reason)
	if outcome.Verdict == judge.Skip {
		return
	}
	fmt.Fprintf(w, "\n%s\n\n", outcome.Takeaway)
	switch {
	case outcome.Queued:
		fmt.Fprintln(w, "It waits in the outbox until the store is back.")
	case outcome.ID != "":
		fmt.Fprintf(w, "Saved as %s, of type %s.\n", memory.ShortID(outcome.ID), outcome.Type)
	default:
		fmt.Fprintf(w, "Its type is %s.\n", outcome.Type)
	}
}
