package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Choice is one row of a menu.
type Choice struct {
	Key      string // shown before the label
	Label    string
	Note     string // shown at the right
	On       bool   // it is in effect now
	Disabled string // why it cannot be chosen
	Run      func()
}

type menu struct {
	s        *shell.Shell
	title    string
	all      []*Choice
	list     widget.List[*Choice]
	filter   *widget.Line
	typing   bool
	keyWidth int
	width    int
}

// Menu offers choices, starting on the first that is On. The search key narrows a long one.
func Menu(s *shell.Shell, title string, choices []Choice) {
	m := &menu{s: s, title: title, filter: widget.NewLine("", "")}
	for i := range choices {
		choice := &choices[i]
		m.all = append(m.all, choice)
		m.keyWidth = max(m.keyWidth, widget.Width(choice.Key))
		m.width = max(m.width, widget.Width(choice.Label)+widget.Width(choice.Note))
	}
	m.list = widget.List[*Choice]{
		ID:  func(c *Choice) string { return c.Key + "\x00" + c.Label },
		Row: m.row, Clicked: m.choose,
		Empty: func(int) []string { return []string{s.Theme.Muted.Render("Nothing matches")} },
	}
	m.list.SetItems(m.all)
	m.list.Move(slices.IndexFunc(choices, func(c Choice) bool { return c.On }))
	s.Open(m)
}

func (m *menu) row(c *Choice, width int) []string {
	t := m.s.Theme
	lead, label := "  ", c.Label
	switch {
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

func (m *menu) choose(c *Choice) {
	if c.Disabled != "" {
		m.s.Warn(c.Disabled)
		return
	}
	m.s.Close(m)
	c.Run()
}

func (m *menu) Typing() bool { return m.typing }

func (m *menu) Type(msg tea.Msg) {
	m.typing = true
	m.filter.Type(msg)
	m.narrow()
}

func (m *menu) narrow() {
	word := strings.ToLower(m.filter.Value())
	m.list.SetItems(slices.DeleteFunc(slices.Clone(m.all), func(c *Choice) bool {
		return !strings.Contains(strings.ToLower(c.Key+" "+c.Label), word)
	}))
	m.list.Rewind()
}

func (m *menu) Actions() []keymap.Action {
	choose := func() {
		if c, ok := m.list.Current(); ok {
			m.choose(c)
		}
	}
	if m.typing {
		return []keymap.Action{
			keymap.Accept.Do(choose).As("choose"),
			keymap.Cancel.Do(func() { m.typing = false; m.filter.SetValue(""); m.narrow() }),
			keymap.NextChoice.Do(func() { m.list.Move(1) }), keymap.PrevChoice.Do(func() { m.list.Move(-1) }),
		}
	}
	return slices.Concat([]keymap.Action{
		keymap.Open.Do(choose).As("choose"), keymap.Mark.Do(choose).As(""),
		keymap.Search.Do(func() { m.typing = true }).As("narrow"),
		keymap.Help.Do(func() { m.s.Close(m) }).As(""),
	}, Closers(m.s, m), m.list.Actions())
}

func (m *menu) Mouse(event widget.Mouse) {
	if event.Y--; event.Y >= 0 || event.Wheel != 0 {
		m.list.Mouse(event)
	}
}

func (m *menu) Draw(width, height int) []string {
	t := m.s.Theme
	width = min(width, max(40, m.keyWidth+m.width+10))
	height = min(height, max(1, len(m.all))+2)
	lines, bar := m.list.Draw(t, width-2, max(1, height-2), true)
	frame := widget.Frame{Title: m.title, Focused: true, Thumb: bar}
	if m.typing {
		frame.Title += " / " + m.filter.Value() + widget.Caret
	}
	if c, ok := m.list.Current(); ok {
		frame.Foot = c.Disabled
	}
	if frame.Foot == "" && bar != (widget.Span{}) {
		frame.Foot = m.list.Position()
	}
	return frame.Draw(t, width, height, lines)
}
