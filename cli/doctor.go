package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"tilik/agent/doctor"
	"tilik/engine"
	"tilik/engine/safe"
)

func doctorCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the store, the model and each agent's wiring, and say how to mend them",
		Args:  needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := os.UserHomeDir()
			if err != nil {
				return err
			}
			checks := doctor.Run(cmd.Context(), s.flags, home)
			if err := s.print(checks, func(w io.Writer) { writeChecks(w, checks) }); err != nil {
				return err
			}
			failed := 0
			for _, check := range checks {
				if check.Level == doctor.Fail {
					failed++
				}
			}
			if failed > 0 {
				return fmt.Errorf("%s failed", engine.Plural(failed, "check", "checks"))
			}
			return nil
		},
	}
}

func writeChecks(w io.Writer, checks []doctor.Check) {
	for _, check := range checks {
		fmt.Fprintf(w, "%-5s %-12s %s\n", check.Level, check.Name, safe.Line(check.Detail))
		if check.Fix != "" {
			fmt.Fprintf(w, "%18s %s\n", "fix:", safe.Line(check.Fix))
		}
	}
}
