package review

import (
	"slices"

	"tilik/engine/review"
	"tilik/theme"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// takeaway is the pane of what was saved, or of how an agent changed it.
type takeaway struct {
	widget.Pane
	s      *shell.Shell
	scroll widget.Scroll
	item   *review.Item
	text   inspect.Text
	diff   widget.Memo[drawn, []string]
}

// drawn is the key of something that was drawn from an item.
type drawn struct {
	item  *review.Item
	width int
	theme *theme.Theme
}

var titles = map[review.Kind]string{
	review.Saved: "Saved, and in use", review.Held: "Held, not in use", review.Skipped: "Skipped",
	review.Edited: "Edited by an agent", review.Deleted: "Deleted by an agent",
}

func (p *takeaway) init(s *shell.Shell) {
	p.s, p.Body, p.scroll.Content = s, &p.scroll, p.lines
}

func (p *takeaway) show(item *review.Item) {
	if p.item = item; item != nil {
		p.Title, p.Note = titles[item.Kind], p.s.Line(item.Memory.Type)
		p.scroll.About(item.Key)
	}
}

func (p *takeaway) lines(width int) []string {
	s, t, item := p.s, p.s.Theme, p.item
	var lines []string
	if item.Kind == review.Edited {
		lines = p.diff.Get(drawn{item, width, t}, func() []string { return inspect.Difference(s, item.Before, &item.Memory, width) })
	} else {
		lines = p.text.Lines(s, item.Memory.Content, width)
	}
	lines = append(slices.Clip(lines), "")
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, widget.Labelled(t, label, text, 8, width)...)
		}
	}
	add("Why", s.Line(item.Reason))
	add("From", widget.Dotted(t, s.Line(item.Agent), t.Project.Render(s.Line(item.Memory.Project())), widget.Ago(item.At, s.Now())))
	add("Tags", t.Tag.Render(inspect.Tags(s, &item.Memory)))
	if !item.LapsesAt.IsZero() {
		add("Lapses", widget.Ago(item.LapsesAt, s.Now()))
	}
	return lines
}
