// Package inspect draws memories: one in full, or many as rows.
package inspect

import (
	"cmp"
	"context"
	"slices"

	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Marker finds the words to highlight in a line, in order.
type Marker func(text string) []widget.Span

// Marking returns the marker for a query's words.
func Marking(keywords *search.Keywords) Marker {
	return func(text string) []widget.Span {
		var spans []widget.Span
		for _, span := range keywords.Spans(text) {
			spans = append(spans, widget.Span(span))
		}
		return spans
	}
}

// Detail is a pane that shows one memory: its text as Markdown, then all that is known about it.
type Detail struct {
	widget.Pane
	Scroll widget.Scroll
	Marker Marker                   // optional
	Above  func(width int) []string // optional lines before the text
	Below  func(width int) []string // optional lines after the text

	s      *shell.Shell
	memory *memory.Memory
	text   Text
	facts  facts
	uses   uses
}

// NewDetail returns an empty pane.
func NewDetail(s *shell.Shell) *Detail {
	d := &Detail{s: s}
	d.Scroll.Content = d.lines
	d.Body = marking{&d.Scroll, d}
	return d
}

// Show sets the memory, which may be nil and must not change. Call it for each frame.
func (d *Detail) Show(m *memory.Memory) {
	if d.memory = m; m == nil {
		d.Title, d.Note = "", ""
		return
	}
	s := d.s
	d.Scroll.About(m.ID)
	d.Title = s.Line(m.Type) + " · " + cmp.Or(s.Line(m.Project()), "every project") + " · " + widget.Ago(m.CreatedAt, s.Now())
	d.Note = s.Line(memory.ShortID(m.ID))
}

func (d *Detail) lines(width int) []string {
	var above, below []string
	if d.Above != nil {
		above = d.Above(width)
	}
	if d.memory == nil {
		return above
	}
	if d.Below != nil {
		below = d.Below(width)
	}
	return slices.Concat(above, warnings(d.s, d.memory, width), d.text.Lines(d.s, d.memory.Content, width), below,
		[]string{""}, d.facts.lines(d.s, d.memory, width), d.uses.lines(d.s, d.memory, width))
}

// marking highlights only the lines in view, however long the memory is.
type marking struct {
	*widget.Scroll
	detail *Detail
}

func (m marking) Draw(t *theme.Theme, width, height int, focused bool) ([]string, widget.Span) {
	lines, bar := m.Scroll.Draw(t, width, height, focused)
	if marker := m.detail.Marker; marker != nil {
		for i, line := range lines {
			lines[i] = widget.Underline(line, t.Match, marker)
		}
	}
	return lines, bar
}

// Text renders stored Markdown, and remembers the last few results. What is costly to render is
// shown as plain text first, so that a frame never waits.
type Text struct {
	rendered map[textKey][]string
	plain    widget.Memo[textKey, []string]
	series   shell.Latest
}

type textKey struct {
	text  string
	width int
	theme *theme.Theme
}

// Lines returns the text, made safe, for a width.
func (x *Text) Lines(s *shell.Shell, text string, width int) []string {
	const glimpse = 6000
	key := textKey{text, width, s.Theme}
	render := func() []string { return widget.Markdown(key.theme, safe.Text(text), width) }
	if lines, ok := x.rendered[key]; ok {
		return lines
	}
	if widget.IsQuick(text) {
		lines := render()
		x.keep(key, lines)
		return lines
	}
	return x.plain.Get(key, func() []string {
		s.Ask(&x.series, func(context.Context) ([]string, error) { return render(), nil }, func(lines []string, _ error) {
			x.keep(key, lines)
			x.plain = widget.Memo[textKey, []string]{}
		})
		// The end is dropped after masking, since a secret that the cut went through would not be recognised.
		lines := widget.Wrap(safe.Text(text[:min(len(text), glimpse)]), width)
		if len(text) > glimpse {
			lines = lines[:len(lines)*3/4]
		}
		return lines
	})
}

func (x *Text) keep(key textKey, lines []string) {
	const remembered = 64
	if x.rendered == nil || len(x.rendered) >= remembered {
		x.rendered = map[textKey][]string{}
	}
	x.rendered[key] = lines
}
