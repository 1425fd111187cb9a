package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/review"
	"tilik/engine/safe"
	"tilik/memory"
)

func reviewCommand(s *shell) *cobra.Command {
	var skipped bool
	cmd := &cobra.Command{
		Use:   "review [--skipped]",
		Short: "List what was auto-saved, held, or changed by an agent",
		Long: "List what waits for your word: auto-saves, held takeaways, and agents' edits and deletions.\n" +
			"`tilik undo` takes back any keep or reject.",
		Example: "  tilik review show 1f0c9a2e\n  tilik review keep 1f0c9a2e --tags db\n  tilik review reject --all --project scratch",
		Args:    needs(0, 0),
		RunE: s.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			queue, err := s.reviewQueue(ctx, a, skipped)
			if err != nil {
				return err
			}
			return s.print(queue, func(w io.Writer) { s.writeQueue(w, &queue) })
		}),
	}
	cmd.Flags().BoolVar(&skipped, "skipped", false, "also list recent turns that were skipped")
	cmd.AddCommand(reviewShowCommand(s), reviewKeepCommand(s), reviewRejectCommand(s))
	return cmd
}

// reviewQueue loads the queue, narrowed by the global flags. During an outage it still has what is on this machine.
func (s *shell) reviewQueue(ctx context.Context, a *app.App, skipped bool) (review.Queue, error) {
	_, err := autosave.Deliver(ctx, a.Engine)
	var saved []memory.Memory
	if !errors.Is(err, memory.ErrUnavailable) {
		saved, err = review.AutoSaved(ctx, a.Engine)
	}
	if errors.Is(err, memory.ErrUnavailable) {
		s.sayf("Auto-saved memories are left out: %v", err)
	} else if err != nil {
		return review.Queue{}, err
	}
	queue, err := review.Load(ctx, a.Engine, saved, skipped)
	filter := memory.Filter{Project: s.flags.Project, Namespace: s.flags.Namespace}
	queue.Items = slices.DeleteFunc(queue.Items, func(item review.Item) bool {
		item.Memory.Forgotten = false
		return !filter.Match(&item.Memory)
	})
	return queue, err
}

func (s *shell) writeQueue(w io.Writer, queue *review.Queue) {
	width := s.width()
	for i := range queue.Items {
		item := &queue.Items[i]
		fmt.Fprintf(w, "%-8s%s\n", item.Kind, memoryLine(&item.Memory, width-8))
	}
	fmt.Fprintf(w, "%s to review.", engine.Plural(len(queue.Items), "item", "items"))
	if rate, known := queue.KeepRate(); known {
		fmt.Fprintf(w, " You have kept %.0f%% (%d of %d).", 100*rate, queue.Kept, queue.Kept+queue.Rejected)
	}
	fmt.Fprintln(w)
}

// reviewItems finds the items that ids name. A memory that is in the queue twice brings both.
func (s *shell) reviewItems(ctx context.Context, a *app.App, ids []string, all bool) ([]review.Item, error) {
	if all == (len(ids) > 0) {
		return nil, errors.New("give the ids that `tilik review` lists, or --all")
	}
	queue, err := s.reviewQueue(ctx, a, !all)
	if all || err != nil {
		return queue.Items, err
	}
	names := func(id string) func(review.Item) bool {
		return func(item review.Item) bool { return len(id) >= 4 && strings.HasSuffix(item.Key, strings.ToLower(id)) }
	}
	for _, id := range ids {
		first := slices.IndexFunc(queue.Items, names(id))
		if first < 0 {
			return nil, fmt.Errorf("nothing in review has the id %q; `tilik review --skipped` lists it all", id)
		}
		if slices.ContainsFunc(queue.Items, func(item review.Item) bool { return names(id)(item) && item.Memory.ID != queue.Items[first].Memory.ID }) {
			return nil, fmt.Errorf("several items have an id that ends in %q; give more of it", id)
		}
	}
	return slices.DeleteFunc(queue.Items, func(item review.Item) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return names(id)(item) })
	}), nil
}

func reviewShowCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show an item with its reason, and its turn or an agent's change",
		Args:  needs(1, 1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			items, err := s.reviewItems(ctx, a, args, false)
			if err != nil {
				return err
			}
			source, err := review.SourceOf(ctx, a.Engine, &items[0])
			if err != nil {
				return err
			}
			shown := struct {
				review.Item
				Turn *autosave.Source `json:"turn,omitempty"`
			}{items[0], source}
			return s.print(shown, func(w io.Writer) { writeItem(w, &items[0], source) })
		}),
	}
}

func writeItem(w io.Writer, item *review.Item, source *autosave.Source) {
	fmt.Fprintf(w, "%s: %s\n", item.Kind, safe.Line(item.Reason))
	if !item.LapsesAt.IsZero() {
		fmt.Fprintf(w, "It leaves Review on %s.\n", item.LapsesAt.Local().Format(time.DateOnly))
	}
	fmt.Fprintln(w)
	if item.Kind == review.Edited {
		var before, after strings.Builder
		writeMemory(&before, item.Before)
		writeMemory(&after, &item.Memory)
		fmt.Fprint(w, udiff.Unified("before", "after", before.String(), after.String()))
		return
	}
	writeMemory(w, &item.Memory)
	if source != nil {
		fmt.Fprintf(w, "\nThe turn, with the chosen sentences between ⟦ and ⟧:\n\nUser: %s\n\nAgent: %s\n", marked(source.User), marked(source.Assistant))
	}
}

func marked(passage judge.Passage) string {
	var text strings.Builder
	from := 0
	for _, span := range passage.Chosen {
		text.WriteString(passage.Text[from:span.Start] + "⟦" + passage.Text[span.Start:span.End] + "⟧")
		from = span.End
	}
	return text.String() + passage.Text[from:]
}
