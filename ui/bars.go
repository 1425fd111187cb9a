package ui

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"tilik/engine"
	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// tabStyle is one way to write the tabs.
type tabStyle struct {
	brand   bool
	pad     string // on each side of a tab
	letters int    // how much of the other tabs' titles is shown
}

// From the roomiest to the tightest.
var tabStyles = []tabStyle{{true, " ", 99}, {false, " ", 99}, {false, "", 99}, {false, "", 4}, {false, "", 0}}

// header draws the tabs and, if there is room, the store.
func (m *Model) header() (line string, storeShown bool) {
	var targets []target
	for _, style := range tabStyles {
		if line, targets = m.tabs(style); widget.Width(line) <= m.width {
			break
		}
	}
	if len(m.s.Dialogs()) == 0 {
		m.targets = append(m.targets, targets...)
	}
	for _, long := range []bool{true, false} {
		if store := m.storeLabel(long) + " "; widget.Width(line)+widget.Width(store)+1 <= m.width {
			return widget.Ends(line, store, m.width), true
		}
	}
	return widget.Fit(line, m.width), false
}

func (m *Model) tabs(style tabStyle) (line string, targets []target) {
	t := m.s.Theme
	if style.brand {
		line = " " + t.Project.Render(t.Strong.Render("tilik")) + " "
	}
	for i, screen := range m.s.Screens {
		number, title, badge := m.s.ScreenKey(i), screen.Title(), ""
		if badger, ok := screen.(shell.Badger); ok && badger.Badge() > 0 {
			badge = style.pad + "(" + engine.Number(badger.Badge()) + ")"
		}
		tab := t.Chip.Render(" " + number + " " + title + badge + " ")
		if i != m.s.Position() {
			title = strings.TrimRight(" "+title[:min(len(title), style.letters)], " ")
			tab = " " + t.Muted.Render(number) + title + t.Warn.Render(badge) + style.pad
		} else if style.pad == "" && i > 0 {
			line += " "
		}
		targets = append(targets, target{widget.Rect{X: widget.Width(line), W: widget.Width(tab), H: 1}, func() { m.s.Show(i) }})
		line += tab
	}
	return line, targets
}

// banner draws the gravest standing problem.
func (m *Model) banner() []string {
	problems := m.s.Problems()
	if len(problems) == 0 || m.height < 2*leastHeight {
		return nil
	}
	t := m.s.Theme
	style := t.Warn
	if problems[0].Level == shell.Failure {
		style = t.Bad
	}
	m.targets = append(m.targets, target{widget.Rect{Y: 1, W: m.width, H: 1}, func() {
		if len(m.s.Dialogs()) == 0 {
			m.showStatus()
		}
	}})
	more := " " + m.s.Key(keymap.Status) + t.Muted.Render(" details ")
	return []string{widget.Ends(style.Render(" ▲ "+problems[0].Text), more, m.width)}
}

// status draws the last message and any slow job.
func (m *Model) status() []string {
	t, width := m.s.Theme, m.width-4
	var lines []string
	if message := m.s.Message; message != nil {
		sign, style := "✓ ", t.Good
		switch message.Level {
		case shell.Warning:
			sign, style = "▲ ", t.Warn
		case shell.Failure:
			sign, style = "✗ ", t.Bad
		}
		for _, line := range widget.Wrap(message.Text, width-2) {
			lines = append(lines, style.Render(sign+line))
			sign = "  "
		}
	}
	if job := m.s.SlowJob(); job != nil {
		lines = append(lines, widget.Cut(m.progress(job), width))
	}
	return lines
}

func (m *Model) progress(job *shell.Job) string {
	t := m.s.Theme
	if job.Total == 0 {
		return t.Accent.Render(job.Title + "…")
	}
	amount := engine.Number(job.Done) + " of " + engine.Number(job.Total)
	if job.Bytes {
		amount = humanize.Bytes(uint64(job.Done)) + " of " + humanize.Bytes(uint64(job.Total))
	}
	// Blocks, since a thin bar would pass for the border that it lies on.
	width := min(24, m.width/5)
	full := width * min(job.Done, job.Total) / job.Total
	bar := t.Accent.Render(strings.Repeat("█", full)) + t.Faint.Render(strings.Repeat("░", width-full))
	return t.Accent.Render(job.Title) + " " + bar + " " + amount
}

// footer draws as many of the main keys as fit. The help key always does.
func (m *Model) footer(withStore bool) string {
	t := m.s.Theme
	hint := func(a keymap.Action) string { return " " + m.s.Key(a.Binding) + " " + t.Muted.Render(a.Label) + " " }
	actions := distinct(m.actions())
	actions = slices.DeleteFunc(actions, func(a keymap.Action) bool {
		return a.Label == "" || a.Disabled != "" || len(m.s.Keys.Keys(a.Binding)) == 0
	})
	store, room := "", m.width
	if withStore && m.width >= 60 {
		store = m.storeLabel(false) + " "
		room -= widget.Width(store) + 1
	}
	if help := slices.IndexFunc(actions, func(a keymap.Action) bool { return a.Binding == keymap.Help }); help >= 0 {
		room -= widget.Width(hint(actions[help]))
	}
	slices.SortStableFunc(actions, func(a, b keymap.Action) int { return place(a) - place(b) })
	line, x, full := "", 0, false
	for _, action := range actions {
		text := hint(action)
		width := widget.Width(text)
		if full = full || x+width > room; !full || action.Binding == keymap.Help {
			m.targets = append(m.targets, target{widget.Rect{X: x, Y: m.height - 1, W: width, H: 1}, action.Run})
			line, x = line+text, x+width
		}
	}
	return widget.Ends(line, store, m.width)
}

// place orders the footer: the main keys, the spare ones with the screen's own first, and the help.
func place(a keymap.Action) int {
	switch {
	case a.Binding == keymap.Help:
		return 3
	case a.Spare && a.Group == keymap.Memories:
		return 2
	case a.Spare:
		return 1
	}
	return 0
}

// distinct keeps the first action of each binding, which is the one that its key runs.
func distinct(actions []keymap.Action) []keymap.Action {
	seen := map[*keymap.Binding]bool{}
	return slices.DeleteFunc(actions, func(a keymap.Action) bool {
		repeat := seen[a.Binding]
		seen[a.Binding] = true
		return repeat
	})
}
