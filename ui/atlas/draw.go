package atlas

import (
	"math"
	"strings"

	"tilik/engine"
	"tilik/keymap"
	"tilik/ui/widget"
)

// Draw sets the tree beside its inspector.
func (a *Screen) Draw(width, height int) []string {
	area := widget.Rect{W: width, H: height}
	current, ok := a.list.Current()
	a.tree.Note, a.tree.Foot = keymap.If(ok, "bars weigh importance"), a.list.Position()
	if a.detail.Hidden = !ok; !ok {
		a.panes.Focus = &a.tree
		a.panes.Place(&a.tree, area)
		return a.panes.Draw(a.s.Theme, height)
	}
	a.panes.PlacePair(&a.tree, &a.detail.Pane, area)
	if a.detail.Show(current.Memory); current.Memory == nil {
		a.detail.Title = a.s.Line(current.Name)
		a.detail.Scroll.About(current.path())
	}
	return a.panes.Draw(a.s.Theme, height)
}

func (a *Screen) row(r row, width int) []string {
	s, t := a.s, a.s.Theme
	indent := strings.Repeat("  ", r.depth)
	if m := r.Memory; m != nil {
		dot, title := "•", s.Title(m)
		switch {
		case m.Pinned:
			dot, title = "★", t.Strong.Render(title)
		case r.Weight > 0.6:
			dot, title = "●", t.Strong.Render(title)
		case r.Weight < 0.4:
			dot, title = "·", t.Muted.Render(title)
		}
		style := t.Type(m.Type)
		return []string{widget.Ends(indent+style.Render(dot)+" "+title, keymap.If(width >= 50 || t.Mono, style.Render(s.Line(m.Type))), width)}
	}
	arrow, style := "▸ ", t.Tag
	if a.unfolded[r.path()] {
		arrow = "▾ "
	}
	if r.depth == 0 {
		style = t.Strong + t.Project
	}
	barWidth := min(24, width/4)
	right := t.Muted.Render(engine.Number(r.Count)) + " " + widget.Fit(a.typeBar(r, barWidth), barWidth)
	return []string{widget.Ends(indent+t.Muted.Render(arrow)+style.Render(s.Line(r.Name)), right, width)}
}

// typeBar is as long as the branch is heavy beside its siblings, and is divided among its types.
func (a *Screen) typeBar(r row, width int) string {
	length := max(1, float64(width)*r.Weight/max(r.heaviest, 1e-9))
	var bar strings.Builder
	counted, drawn := 0, 0
	for _, kind := range widget.ByCount(r.Types) {
		counted += r.Types[kind]
		end := int(math.Round(length * float64(counted) / float64(r.Count)))
		bar.WriteString(a.s.Theme.Type(kind).Render(strings.Repeat("■", end-drawn)))
		drawn = end
	}
	return bar.String()
}

// summary inspects a branch. It is also the key to the colours.
func (a *Screen) summary(width int) []string {
	r, ok := a.list.Current()
	if !ok || r.Memory != nil {
		return nil
	}
	s, t := a.s, a.s.Theme
	headline := engine.Memories(r.Count)
	if r.depth == 0 {
		headline += " in " + engine.Plural(len(r.Children), "topic", "topics")
	}
	lines := []string{t.Strong.Render(headline), ""}
	for _, kind := range widget.ByCount(r.Types) {
		lines = append(lines, widget.Share(t, t.Type(kind), t.Type(kind).Render(s.Line(kind)), r.Types[kind], r.Count, width))
	}
	lines = append(lines, "", widget.Heading(t, "Weightiest", width))
	for _, child := range r.Children[:min(len(r.Children), 8)] {
		if child.Memory == nil {
			child = child.Children[0]
		}
		lines = append(lines, t.Type(child.Memory.Type).Render("• ")+widget.Cut(s.Title(child.Memory), width-2))
	}
	return lines
}

func (a *Screen) empty(width int) []string {
	if a.roots == nil || !a.s.State.Complete {
		return []string{"", a.s.Theme.Muted.Render("Loading…")}
	}
	return widget.Notice(a.s.Theme, width, "Nothing to map yet", a.s.Key(keymap.New)+" saves a memory, and "+a.s.Key(keymap.Learn)+" learns from past conversations.")
}
