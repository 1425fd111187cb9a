package prune

import (
	"context"
	"slices"

	"tilik/engine"
	"tilik/engine/journal"
)

// Dismiss returns the batch that turns suggestions down for good. Its undo brings them back.
func Dismiss(e *engine.Engine, suggestions []Suggestion) engine.Batch {
	batch := engine.Batch{Label: "dismiss " + engine.Plural(len(suggestions), "suggestion", "suggestions")}
	if len(suggestions) == 0 {
		return batch
	}
	batch.Also = func(ctx context.Context, batch int64) error {
		var dismissals []journal.Dismissal
		for i, s := range suggestions {
			for _, id := range s.IDs {
				dismissals = append(dismissals, journal.Dismissal{Batch: batch, Suggestion: i, Kind: string(s.Kind), MemoryID: id})
			}
		}
		return e.Journal.Dismiss(ctx, dismissals)
	}
	return batch
}

// dismissed gives the turned-down suggestions that each memory was part of.
type dismissed map[subject][]decision

type subject struct {
	kind Kind
	id   string
}

type decision struct {
	batch      int64
	suggestion int
}

func readDismissed(ctx context.Context, e *engine.Engine) (dismissed, error) {
	dismissals, err := e.Journal.Dismissals(ctx)
	all := dismissed{}
	for _, d := range dismissals {
		key := subject{Kind(d.Kind), d.MemoryID}
		all[key] = append(all[key], decision{d.Batch, d.Suggestion})
	}
	return all, err
}

func (d dismissed) has(kind Kind, id string) bool { return len(d[subject{kind, id}]) > 0 }

// together is false for a pair that was never shown as one, so a new copy of a dismissed duplicate is still found.
func (d dismissed) together(kind Kind, a, b string) bool {
	return slices.ContainsFunc(d[subject{kind, a}], func(one decision) bool { return slices.Contains(d[subject{kind, b}], one) })
}
