package widget

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tilik/engine/safe"
	"tilik/theme"
)

// Caret is drawn where the terminal's own cursor belongs, which input methods and screen readers follow.
// It takes no room, and the root removes it from the frame.
const Caret = "\x1b[?7z"

func withCaret(line string, x int) string {
	return ansi.Truncate(line, x, "") + Caret + ansi.TruncateLeft(line, x, "")
}

// Pasted makes pasted text fit for a box. Secrets stay, since masking them is the engine's job at the write.
func Pasted(text string) string {
	return safe.Inert(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) // terminals paste line breaks as CR
}

func typed(msg tea.Msg, clean func(string) string) tea.Msg {
	if paste, ok := msg.(tea.PasteMsg); ok {
		paste.Content = clean(Pasted(paste.Content))
		return paste
	}
	return msg
}

// Line is a one-line text box.
type Line struct {
	Placeholder string
	input       textinput.Model
}

// NewLine returns a box that holds text.
func NewLine(text, placeholder string) *Line {
	const longest = 4000
	l := &Line{Placeholder: placeholder, input: textinput.New()}
	l.input.Prompt, l.input.CharLimit = "", max(longest, 2*len(text))
	l.input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this key would run a clipboard program
	l.input.SetStyles(textinput.Styles{})
	l.input.SetVirtualCursor(false)
	l.input.Focus()
	l.SetValue(text)
	return l
}

// Value returns the text.
func (l *Line) Value() string { return l.input.Value() }

// SetValue replaces the text, and puts the cursor at its end.
func (l *Line) SetValue(text string) {
	l.input.SetValue(text)
	l.input.CursorEnd()
}

// Type takes a key or a paste, and reports whether the text changed.
func (l *Line) Type(msg tea.Msg) bool {
	before := l.Value()
	l.input, _ = l.input.Update(typed(msg, func(text string) string { return strings.TrimRight(text, "\n") }))
	return l.Value() != before
}

// Draw returns one line of at most width cells.
func (l *Line) Draw(t *theme.Theme, width int, focused bool) string {
	switch {
	case l.Value() == "" && focused:
		return Caret + t.Hint.Render(Cut(l.Placeholder, width))
	case l.Value() == "":
		return t.Hint.Render(Cut(l.Placeholder, width))
	case !focused:
		return Cut(l.Value(), width)
	}
	if width = max(1, width-1); l.input.Width() != width {
		at := l.input.Position()
		l.input.SetWidth(width)
		l.input.CursorEnd() // the box scrolls only when its cursor moves
		l.input.SetCursor(at)
	}
	return withCaret(l.input.View(), l.input.Cursor().X)
}

// shownTab stands for a tab, which the text area would turn into spaces.
const shownTab = "⇥"

// Area is a text box of many lines.
type Area struct {
	Placeholder string
	area        textarea.Model
	edits       int
	view        Memo[[3]int, []string]
}

// NewArea returns a box that holds text.
func NewArea(text, placeholder string) *Area {
	a := &Area{Placeholder: placeholder, area: textarea.New()}
	a.area.Prompt, a.area.ShowLineNumbers = "", false
	a.area.MaxHeight, a.area.MaxWidth = 0, 0
	a.area.KeyMap.Paste.SetEnabled(false)
	a.area.KeyMap.CopySelection.SetEnabled(false)
	var styles textarea.Styles
	styles.Focused.Selection = styles.Focused.Selection.Reverse(true)
	a.area.SetStyles(styles)
	a.area.SetVirtualCursor(false)
	a.area.Focus()
	a.SetValue(text)
	return a
}

func showTabs(text string) string { return strings.ReplaceAll(text, "\t", shownTab) }

// Value returns the text.
func (a *Area) Value() string { return strings.ReplaceAll(a.area.Value(), shownTab, "\t") }

// SetValue replaces the text, and puts the cursor at its end.
func (a *Area) SetValue(text string) {
	a.area.SetValue(showTabs(text))
	a.edits++
}

// Type takes a key or a paste, and reports whether the text changed.
func (a *Area) Type(msg tea.Msg) bool {
	before := a.area.Value()
	a.area, _ = a.area.Update(typed(msg, showTabs))
	a.edits++
	return a.area.Value() != before
}

// Draw returns at most height lines of at most width cells.
func (a *Area) Draw(t *theme.Theme, width, height int, focused bool) []string {
	width, height = max(2, width), max(1, height)
	lines := append([]string{}, a.view.Get([3]int{a.edits, width, height}, func() []string {
		if a.area.Width() != width || a.area.Height() != height || a.area.Cursor().Y >= height {
			a.area.SetWidth(width)
			a.area.SetHeight(height)
			a.area, _ = a.area.Update(nil) // scrolls the cursor into view
		}
		return strings.Split(a.area.View(), "\n")
	})...)
	if a.area.Length() == 0 && a.area.LineCount() == 1 {
		lines = Styled(t.Hint, a.Placeholder, width)
	}
	if at := a.area.Cursor(); focused && at.Y >= 0 && at.Y < len(lines) {
		lines[at.Y] = withCaret(lines[at.Y], at.X)
	}
	return lines[:min(len(lines), height)]
}
