package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine/search"
	"tilik/memory"
)

func searchCommand(s *shell) *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "search [--limit N] QUERY...",
		Short: "Find memories by meaning and by words",
		Long: "Find memories by meaning and by words, best first. Nothing is counted as used.\n" +
			"--project means that project and the memories of none. - reads the query from standard input." + filterHelp,
		Example: "  tilik search refunds time out\n  tilik search --project shop type:fix flaky checkout",
		Args:    needs(1, -1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			request, err := s.searchRequest(args, limit)
			if err != nil {
				return err
			}
			if err := s.awaitModel(ctx, a); err != nil {
				return err
			}
			result, err := search.New(a.Engine, nil).Search(ctx, request)
			if err != nil {
				return err
			}
			s.sayDegraded(result.Degraded)
			if len(result.Hits) == 0 && !s.json {
				s.sayf("Nothing matches. `tilik list` shows every memory.")
			}
			return s.print(result.Hits, func(w io.Writer) {
				for i := range result.Hits {
					fmt.Fprintln(w, s.hitLine(&result.Hits[i]))
				}
			})
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 10, "list at most this many")
	return cmd
}

func (s *shell) searchRequest(args []string, limit int) (search.Request, error) {
	text, err := s.text(args)
	if err != nil {
		return search.Request{}, err
	}
	base := s.flagFilter()
	base.NoProject = base.Project != ""
	filter, rest, err := memory.ParseFilter(base, text, time.Now())
	switch {
	case strings.Contains(text, "\n"):
		filter, rest = base, text // a pasted log is all text, whatever "type:" it holds
	case err != nil:
		return search.Request{}, err
	}
	switch {
	case limit < 1:
		return search.Request{}, errors.New("--limit must be at least 1")
	case strings.TrimSpace(rest) == "":
		return search.Request{}, errors.New("there are no words to search for; `tilik list` takes filter words alone")
	}
	return search.Request{Text: rest, Filter: filter, Limit: limit}, nil
}

func (s *shell) hitLine(hit *search.Hit) string {
	similarity := "words"
	if hit.ByMeaning {
		similarity = fmt.Sprintf("%5.2f", hit.Similarity)
	}
	return similarity + "  " + memoryLine(&hit.Memory, s.width()-len(similarity)-2)
}

func (s *shell) sayDegraded(why string) {
	if why != "" {
		s.sayf("Note: %s", why)
	}
}
