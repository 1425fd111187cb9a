// Package trail holds the dialogs that follow one memory: back through its versions, and on to its relatives.
package trail

import (
	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Offer gives the keys that open them.
func Offer(s *shell.Shell, on shell.Selection) []keymap.Action {
	return []keymap.Action{
		keymap.History.Do(func() { openHistory(s, on.Current) }).Unless(on.None()),
		keymap.Walk.Do(func() { openWalk(s, on.Current) }).Unless(on.None()),
	}
}

// pair is a dialog's list and its detail.
type pair struct {
	s     *shell.Shell
	panes *widget.Panes
	left  widget.Pane
	right *widget.Pane
}

func (p *pair) join(s *shell.Shell, list widget.Body, detail *widget.Pane) {
	p.s, p.left.Body, p.right = s, list, detail
	p.panes = widget.NewPanes(&p.left, detail)
}

func (p *pair) Mouse(m widget.Mouse) { p.panes.Mouse(m) }

func (p *pair) draw(width, height int) []string {
	width, height = min(width, 170), min(height, 34)
	p.panes.PlacePair(&p.left, p.right, widget.Rect{W: width, H: height})
	return p.panes.Draw(p.s.Theme, height)
}

// waiting fills a list that has no answer yet, or a bad one.
func (p *pair) waiting(width int, failure error) []string {
	if failure != nil {
		return widget.Notice(p.s.Theme, width, "That could not be read", shell.Explain(failure))
	}
	return []string{"", p.s.Theme.Muted.Render("Loading…")}
}
