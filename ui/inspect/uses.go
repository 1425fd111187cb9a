package inspect

import (
	"context"

	"tilik/engine/journal"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// uses draws the prompts that a memory was injected for.
type uses struct {
	series  shell.Latest
	of      *memory.Memory // a new count makes a new pointer
	recalls []journal.Recall
}

func (u *uses) lines(s *shell.Shell, m *memory.Memory, width int) []string {
	const most = 8
	if m != u.of {
		if u.of == nil || u.of.ID != m.ID {
			u.recalls = nil
		}
		u.of = m
		if u.series.Drop(); m.RecallCount > 0 {
			s.Ask(&u.series, func(ctx context.Context) ([]journal.Recall, error) {
				return s.App.Journal.Recalls(ctx, journal.RecallQuery{Kinds: []journal.RecallKind{journal.Recalled}, MemoryID: m.ID, Limit: most})
			}, func(recalls []journal.Recall, _ error) { u.recalls = recalls })
		}
	}
	if len(u.recalls) == 0 {
		return nil
	}
	lines := []string{"", widget.Heading(s.Theme, "Injected for", width)}
	for _, recall := range u.recalls {
		when := widget.Age(recall.At, s.Now()) + " " + s.Line(recall.Agent)
		lines = append(lines, widget.Labelled(s.Theme, widget.Cut(when, labelWidth-1), widget.Cut(s.Line(recall.Prompt), 2*width-30), labelWidth, width)...)
	}
	return lines
}
