package form

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const labelWidth = 11

func (f *form) Draw(width, height int) []string {
	width, height = min(width, 100), min(height, 30)
	t, inner, room := f.s.Theme, width-4, height-2

	below := f.drawHint(inner)
	switch {
	case room < 18:
	case f.isNew():
		below = append(below, f.drawSimilar(inner)...)
	case f.replacing:
		below = append(below, f.drawReplaced(inner)...)
	}
	// In a short window the fields scroll, so that the text keeps some room.
	shown := min(len(f.fields), max(1, room-len(below)-4))
	f.first = max(0, f.focus-shown, min(f.first, f.focus-1, len(f.fields)-shown))
	textHeight := max(1, room-len(below)-shown-1)

	lines := widget.Fill(f.drawText(inner, textHeight), inner, textHeight)
	lines = append(lines, t.Faint.Render(strings.Repeat("─", max(0, inner))))
	f.fieldsAt = len(lines) + 1
	for i, field := range f.fields[f.first : f.first+shown] {
		focused, style := f.focus == f.first+i+1, t.Muted
		if focused {
			style = t.Title
		}
		line := widget.Fit(style.Render(field.label), labelWidth) + field.box.Draw(t, inner-labelWidth, focused)
		if options := field.box.Suggestions(t, inner-field.optionsAt()); focused && options != "" && field.hasRoom(inner) {
			line = widget.Fit(ansi.Truncate(line, field.optionsAt(), ""), field.optionsAt()) + options
		}
		lines = append(lines, line)
	}
	frame := widget.Frame{Title: f.title, Focused: true}
	if !f.resumed.IsZero() {
		frame.Note = "draft from " + widget.Ago(f.resumed, f.s.Now())
	}
	return frame.Draw(t, width, height, widget.Indent(append(lines, below...)))
}

// optionsAt is the column for suggestions beside the text. It moves in steps, so that they do not creep with each key.
func (f *field) optionsAt() int {
	const step = 12
	return labelWidth + (widget.Width(cmp.Or(f.box.Value(), f.box.Placeholder))/step+1)*step
}

// hasRoom reports whether suggestions fit beside the text. Otherwise they go under the fields.
func (f *field) hasRoom(width int) bool { return width-f.optionsAt() >= 24 }

func (f *form) drawText(width, height int) []string {
	t := f.s.Theme
	if f.long == "" {
		return f.text.Draw(t, width, height, f.focus == 0)
	}
	notice := engine.Number(len(f.long)) + " bytes: " + f.s.Keys.Key(keymap.BoxEditor) + " opens the text in your editor"
	if len(f.long) > memory.MaxContentBytes {
		notice += ". The limit is " + strconv.Itoa(memory.MaxContentBytes/1000) + " KB"
	}
	return append(widget.Styled(t.Warn, notice, width), widget.Styled(t.Muted, safe.Inert(f.long[:min(len(f.long), longestInForm/4)]), width)...)
}

// drawHint draws a mistake, or else suggestions or help for the field in focus.
func (f *form) drawHint(width int) []string {
	t := f.s.Theme
	switch {
	case f.problem != nil:
		lines := widget.Styled(t.Bad, "✗ "+shell.Explain(f.problem), width)
		return lines[:min(len(lines), 3)]
	case f.focus == 0:
		return []string{""}
	}
	field := f.fields[f.focus-1]
	if options := field.box.Suggestions(t, width-labelWidth+1); options != "" && !field.hasRoom(width) {
		return []string{strings.Repeat(" ", labelWidth-1) + options}
	}
	return []string{strings.Repeat(" ", labelWidth) + t.Muted.Render(field.help)}
}

// Mouse moves the focus to what was clicked.
func (f *form) Mouse(m widget.Mouse) {
	if field := f.first + m.Y - f.fieldsAt; m.Wheel == 0 && field < len(f.fields) {
		if f.focus = field + 1; m.Y < f.fieldsAt {
			f.focus = 0
		}
	}
}
