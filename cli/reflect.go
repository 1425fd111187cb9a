package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tilik/app"
)

func reflectCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "reflect QUESTION...",
		Short: "Ask Hindsight a question about what it remembers",
		Long: "Ask a Hindsight store a question. Its language model answers from this project's memories and those of none,\n" +
			"and the memories that the answer rests on are listed. - reads the question from standard input.",
		Example: "  tilik reflect why did we drop the queue",
		Args:    needs(1, -1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			question, err := s.text(args)
			here, projectErr := a.Project(".")
			if err := cmp.Or(err, projectErr); err != nil {
				return err
			}
			reflection, err := a.Reflect(ctx, question, here.Name)
			if err != nil {
				return err
			}
			return s.print(reflection, func(w io.Writer) {
				fmt.Fprintf(w, "%s\n\n", strings.TrimSpace(reflection.Answer))
				if len(reflection.BasedOn) == 0 {
					fmt.Fprintln(w, "The answer names no memory that it rests on.")
					return
				}
				fmt.Fprintln(w, "It rests on:")
				for i := range reflection.BasedOn {
					fmt.Fprintln(w, memoryLine(&reflection.BasedOn[i], s.width()))
				}
			})
		}),
	}
}
