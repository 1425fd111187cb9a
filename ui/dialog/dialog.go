// Package dialog holds the boxes that open over a screen: a question, a line of input, a menu and a page of text.
// Their titles and labels must already be safe to draw.
package dialog

import (
	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const usualWidth = 64

// box frames lines, which were made for width less the border and margins.
func box(s *shell.Shell, title string, width, height int, lines []string) []string {
	return widget.Frame{Title: title, Focused: true}.Draw(s.Theme, width, min(height, len(lines)+2), widget.Indent(lines))
}

type question struct {
	s           *shell.Shell
	title, text string
	yes         func()
	harmless    bool
	answersAt   int // their row
}

// Confirm asks before something that is hard to take back. Enter says no.
func Confirm(s *shell.Shell, title, text string, yes func()) {
	s.Open(&question{s: s, title: title, text: text, yes: yes})
}

// Offer asks before something that does no harm. Enter says yes.
func Offer(s *shell.Shell, title, text string, yes func()) {
	s.Open(&question{s: s, title: title, text: text, yes: yes, harmless: true})
}

func (q *question) agree() {
	q.s.Close(q)
	q.yes()
}

func (q *question) Actions() []keymap.Action {
	actions := []keymap.Action{keymap.Yes.Do(q.agree)}
	if q.harmless {
		actions = append(actions, keymap.Accept.Do(q.agree).As("yes"))
	}
	return append(actions, keymap.No.Do(func() { q.s.Close(q) }))
}

func (q *question) yesButton() string { return q.s.Key(keymap.Yes) + " yes   " }

func (q *question) Mouse(m widget.Mouse) {
	const margin = 2
	switch {
	case m.Wheel != 0 || m.Y != q.answersAt:
	case m.X < margin+widget.Width(q.yesButton()):
		q.agree()
	default:
		q.s.Close(q)
	}
}

func (q *question) Draw(width, height int) []string {
	width = min(width, usualWidth)
	lines := append([]string{""}, widget.Wrap(q.text, width-4)...)
	lines = append(lines[:min(len(lines), max(0, height-4))], "", q.yesButton()+" "+q.s.Key(keymap.No)+" no")
	q.answersAt = len(lines)
	return box(q.s, q.title, width, height, lines)
}

type page struct {
	s      *shell.Shell
	title  string
	extra  []keymap.Action
	scroll widget.Scroll
}

// Page shows text that scrolls. Content is called for each frame. Extra keys close the page before they run.
func Page(s *shell.Shell, title string, content func(width int) []string, extra ...keymap.Action) {
	p := &page{s: s, title: title, scroll: widget.Scroll{Content: content}}
	for _, action := range extra {
		run := action.Run
		action.Run = func() { s.Close(p); run() }
		p.extra = append(p.extra, action)
	}
	s.Open(p)
}

// Closers returns the keys that close a dialog in which nothing is typed.
func Closers(s *shell.Shell, dialog shell.View) []keymap.Action {
	shut := func() { s.Close(dialog) }
	return []keymap.Action{keymap.Back.Do(shut).As("close"), keymap.Quit.Do(shut).As("")}
}

func (p *page) Actions() []keymap.Action {
	return append(append(Closers(p.s, p), p.extra...), p.scroll.Actions()...)
}

func (p *page) Mouse(m widget.Mouse) { p.scroll.Mouse(m) }

func (p *page) Draw(width, height int) []string {
	width = min(width, 90)
	lines, bar := p.scroll.Draw(p.s.Theme, width-2, max(1, height-2), true)
	return widget.Frame{Title: p.title, Focused: true, Thumb: bar}.Draw(p.s.Theme, width, min(height, len(lines)+2), lines)
}
