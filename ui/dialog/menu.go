package dialog

import (
	"slices"
	"strings"

	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Choice is one row of a menu.
type Choice struct {
	Section  string // a heading over the choices that share it
	Key      string // shown before the label
	Label    string
	Note     string // shown at the right
	On       bool   // it is in effect now
	Disabled string // why it cannot be chosen
	Run      func() // nil only in the menu's own rows for headings
}

type menu struct {
	*widget.Sieve
	s        *shell.Shell
	title    string
	all      []Choice
	list     widget.List[Choice]
	rows     int // before any narrowing
	keyWidth int
	width    int
}

// Menu offers choices, starting on the first that is On. Typing narrows it.
func Menu(s *shell.Shell, title string, choices []Choice) {
	m := &menu{s: s, title: title, all: choices}
	for _, choice := range choices {
		m.keyWidth = max(m.keyWidth, widget.Width(choice.Key))
		m.width = max(m.width, widget.Width(choice.Label)+widget.Width(choice.Note))
	}
	m.list = widget.List[Choice]{
		ID:  func(c Choice) string { return c.Key + "\x00" + c.Label },
		Row: m.row, Clicked: m.choose, Heading: func(c Choice) bool { return c.Run == nil },
		Empty: func(int) []string { return []string{s.Theme.Muted.Render("Nothing matches")} },
	}
	m.Sieve = widget.NewSieve(m.list.Move, m.fill)
	m.fill()
	m.rows = len(m.list.Items())
	m.list.Move(slices.IndexFunc(choices, func(c Choice) bool { return c.On }))
	s.Open(m)
}

// fill lists the choices under their headings, with the cursor on the first, or on the one whose key or whole label was typed.
func (m *menu) fill() {
	var rows []Choice
	section := ""
	for _, c := range m.all {
		if !m.Passes(c.Key, c.Label) {
			continue
		}
		if c.Section != section {
			section, rows = c.Section, append(rows, Choice{Label: c.Section})
		}
		rows = append(rows, c)
	}
	m.list.SetItems(rows)
	m.list.Rewind()
	named := func(c Choice) bool {
		return c.Run != nil && (c.Label == m.Typed() || slices.Contains(strings.Fields(c.Key), m.Typed()))
	}
	if at := slices.IndexFunc(rows, named); at >= 0 {
		m.list.Select(m.list.ID(rows[at]))
	}
}

func (m *menu) row(c Choice, width int) []string {
	t := m.s.Theme
	lead, label := "  ", c.Label
	switch {
	case c.Run == nil:
		return []string{widget.Heading(t, label, width)}
	case c.On:
		lead = t.Good.Render("✓ ")
	case m.keyWidth > 0:
		lead = widget.Fit(t.Key.Render(c.Key), m.keyWidth+2)
	}
	if c.Disabled != "" {
		label = t.Hint.Render(label)
	}
	return []string{widget.Ends(lead+label, t.Muted.Render(c.Note), width)}
}

func (m *menu) choose(c Choice) {
	if c.Disabled != "" {
		m.s.Warn(c.Disabled)
		return
	}
	m.s.Close(m)
	c.Run()
}

func (m *menu) Actions() []keymap.Action {
	choose := func() {
		if c, ok := m.list.Current(); ok {
			m.choose(c)
		}
	}
	if m.Typing() {
		return append([]keymap.Action{keymap.Accept.Do(choose).As("choose")}, m.Keys()...)
	}
	return slices.Concat([]keymap.Action{
		keymap.Open.Do(choose).As("choose"), keymap.Mark.Do(choose).As(""), keymap.Help.Do(func() { m.s.Close(m) }).As(""),
	}, m.Keys(), Closers(m.s, m), m.list.Actions())
}

func (m *menu) Mouse(event widget.Mouse) {
	if event.Y--; event.Y >= 0 || event.Wheel != 0 {
		m.list.Mouse(event)
	}
}

func (m *menu) Draw(width, height int) []string {
	t := m.s.Theme
	const leastMargins = 10 // slivers of the screen beside it would read as its own borders
	if wanted := max(40, m.keyWidth+m.width+10, widget.Width(m.title)+16); wanted+leastMargins <= width {
		width = wanted
	}
	height = min(height, max(1, m.rows)+2)
	lines, bar := m.list.Draw(t, width-2, max(1, height-2), true)
	frame := widget.Frame{Title: m.Label(t, m.title), Focused: true, Thumb: bar}
	if c, ok := m.list.Current(); ok {
		frame.Foot = c.Disabled
	}
	return frame.Draw(t, width, height, lines)
}
