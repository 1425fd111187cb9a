// Package widget holds the parts that screens are drawn from. A block is a slice of lines, which may hold styles.
// Widgets do no I/O, and take text that is already safe to draw.
package widget

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tilik/theme"
)

// Width measures a line in cells.
func Width(line string) int { return ansi.StringWidth(line) }

// Cut shortens a line to at most width cells, with an ellipsis where it was cut.
func Cut(line string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(line, width, "…")
}

// Fit cuts or pads a line to exactly width cells.
func Fit(line string, width int) string {
	have := Width(line)
	if have > width {
		line = Cut(line, width)
		have = Width(line)
	}
	return line + spaces(width-have)
}

// Ends puts one text at each end of a line. The left one gives way when they do not fit.
func Ends(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	if room := width - Width(right) - 1; room > 0 {
		return Fit(left, room) + " " + right
	}
	return Fit(left, width)
}

// Wrap breaks text into lines of at most width cells. Each line opens and closes its own styles.
func Wrap(text string, width int) []string {
	text, width = strings.ReplaceAll(text, "\t", "    "), max(width, 2)
	if strings.Contains(text, "\x1b") {
		return strings.Split(lipgloss.Wrap(text, width, ""), "\n")
	}
	return strings.Split(ansi.Wrap(text, width, ""), "\n")
}

// Styled wraps plain text and gives it one style.
func Styled(style theme.Style, text string, width int) []string {
	lines := Wrap(text, width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// Labelled sets text beside a label, in a column that starts at indent.
func Labelled(t *theme.Theme, label, text string, indent, width int) []string {
	lines := Wrap(text, width-indent)
	for i, line := range lines {
		lines[i] = Fit(t.Muted.Render(label), indent) + line
		label = ""
	}
	return lines
}

// Heading starts a section inside a pane.
func Heading(t *theme.Theme, title string, width int) string {
	return t.Muted.Render(title) + " " + t.Faint.Render(strings.Repeat("─", max(0, width-Width(title)-1)))
}

// Dotted joins the parts that are not empty with a dot.
func Dotted(t *theme.Theme, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), t.Faint.Render(" · "))
}

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Highlight styles the spans of a plain text, which must be in order. Overlaps are merged.
func Highlight(text string, spans []Span, style theme.Style) string {
	var out strings.Builder
	at := 0
	for _, span := range spans {
		start := max(at, span.Start)
		if start >= span.End {
			continue
		}
		out.WriteString(text[at:start])
		out.WriteString(eachLine(text[start:span.End], style))
		at = span.End
	}
	return out.String() + text[at:]
}

func eachLine(text string, style theme.Style) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}

// Notice fills an empty pane with a headline and the next steps.
func Notice(t *theme.Theme, width int, headline string, steps ...string) []string {
	lines := append([]string{""}, Styled(t.Strong, headline, width)...)
	for _, step := range steps {
		lines = append(append(lines, ""), Wrap(step, width)...)
	}
	return lines
}

// Overlay draws a block over a frame, with its corner at x and y.
func Overlay(frame, block []string, x, y int) {
	for i, line := range block {
		if y+i >= len(frame) {
			return
		}
		under, end := frame[y+i], x+Width(line)
		right := ansi.TruncateLeft(under, end, "")
		if Width(right) > Width(under)-end { // the edge falls inside a wide character
			right = " " + ansi.TruncateLeft(under, end+1, "")
		}
		frame[y+i] = Fit(ansi.Truncate(under, x, ""), x) + ansi.ResetStyle + line + right
	}
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }
