package tidy

import (
	"slices"
	"strings"

	"tilik/engine"
	"tilik/engine/prune"
	"tilik/engine/safe"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/widget"
)

const (
	sideBySideFrom = 56
	mostCompared   = 12
	// Past this, a word diff is slow to make and no help to read.
	longestCompared = 4000
)

type comparisonKey struct {
	row   string
	kept  *memory.Memory
	size  int
	width int
	theme *theme.Theme
}

// explanation is the reason for the suggestion under the cursor and, for a set, the memories compared.
func (p *Screen) explanation(width int) []string {
	current, ok := p.list.Current()
	if !ok {
		return nil
	}
	t := p.s.Theme
	reason := append(widget.Styled(kindStyle(t, current.Kind), "▲ "+p.s.Line(current.Reason), width), "")
	if len(current.Memories) == 1 {
		return reason
	}
	return append(reason, p.comparison.Get(comparisonKey{current.id, current.Memories[0], len(current.IDs), width, t}, func() []string {
		if len(current.Memories) == 2 && width >= sideBySideFrom {
			return p.sideBySide(current, width)
		}
		return p.stacked(current, width)
	})...)
}

func (p *Screen) sideBySide(r row, width int) []string {
	t := p.s.Theme
	column := (width - 3) / 2
	dropped, kept := widget.DiffSides(t, compared(r.Memories[1]), compared(r.Memories[0]))
	left, right := p.card(r, 0, kept, column), p.card(r, 1, dropped, column)
	height := max(len(left), len(right))
	lines, right := widget.Fill(left, column, height), widget.Fill(right, column, height)
	for y := range lines {
		lines[y] += t.Faint.Render(" │ ") + right[y]
	}
	return lines
}

func (p *Screen) stacked(r row, width int) []string {
	t := p.s.Theme
	kept := compared(r.Memories[0])
	lines := p.card(r, 0, kept, width)
	for i := 1; i < min(len(r.Memories), mostCompared); i++ {
		dropped, _ := widget.DiffSides(t, compared(r.Memories[i]), kept)
		lines = slices.Concat(lines, []string{""}, p.card(r, i, dropped, width))
	}
	if more := len(r.Memories) - mostCompared; more > 0 {
		lines = append(lines, "", t.Muted.Render("and "+engine.Number(more)+" more"))
	}
	return lines
}

// card is one memory of a set: what will become of it, its text, and what speaks for keeping it.
func (p *Screen) card(r row, index int, text string, width int) []string {
	s, t, m := p.s, p.s.Theme, r.Memories[index]
	fate := t.Good.Render("✓ keep")
	switch {
	case index > 0 && r.Kind == prune.Conflict:
		fate = t.Bad.Render("✗ supersede")
	case index > 0:
		fate = t.Bad.Render("✗ forget")
	}
	head := widget.Ends(widget.Dotted(t, fate, t.Muted.Render(widget.Ago(m.CreatedAt, s.Now()))), t.Faint.Render(s.Line(memory.ShortID(m.ID))), width)
	facts := []string{"injected " + engine.Number(m.RecallCount) + "×"}
	if m.Pinned {
		facts = append(facts, "★ pinned")
	}
	if m.Project() == "" {
		facts = append(facts, "every project")
	}
	for _, tag := range m.Tags {
		if project, ok := memory.TagValue(tag, memory.ProjectPrefix); ok {
			facts = append(facts, s.Line(project))
		} else {
			facts = append(facts, "#"+s.Line(tag))
		}
	}
	return slices.Concat([]string{head}, widget.Wrap(text, width), widget.Styled(t.Muted, strings.Join(facts, " · "), width))
}

func compared(m *memory.Memory) string {
	text := safe.Text(m.Content)
	if len(text) > longestCompared {
		text = strings.ToValidUTF8(text[:longestCompared], "") + "…"
	}
	return text
}
