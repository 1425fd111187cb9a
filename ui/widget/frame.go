package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tilik/theme"
)

// Frame is a border with words in it.
type Frame struct {
	Title   string // top left
	Note    string // top right
	Foot    string // bottom right
	Focused bool
	Thumb   Span // the rows of the scroll bar, if any
}

type border struct{ topLeft, topRight, bottomLeft, bottomRight, across, down, thumb string }

var (
	rounded = border{"╭", "╮", "╰", "╯", "─", "│", "┃"}
	heavy   = border{"┏", "┓", "┗", "┛", "━", "┃", "█"}
)

// Draw returns exactly width by height cells. The lines get what lies within the border.
func (f Frame) Draw(t *theme.Theme, width, height int, lines []string) []string {
	if width < 4 || height < 2 {
		return Fill(nil, width, height)
	}
	b, edge, title := rounded, t.Faint, t.Muted
	if f.Focused {
		edge, title = t.Accent, t.Title
		if t.Mono {
			b = heavy
		}
	}
	inner := width - 2
	rule := func(first, left, right, last string) string {
		left = padded(left, inner-min(Width(padded(right, inner)), inner/2))
		right = padded(right, inner-Width(left))
		gap := strings.Repeat(b.across, inner-Width(left)-Width(right))
		return edge.Render(first) + title.Render(left) + edge.Render(gap) + t.Muted.Render(right) + edge.Render(last)
	}
	side, thumb := edge.Render(b.down), edge.Render(b.thumb)
	block := append(make([]string, 0, height), rule(b.topLeft, f.Title, f.Note, b.topRight))
	for y, line := range Fill(lines, inner, height-2) {
		if y >= f.Thumb.Start && y < f.Thumb.End {
			block = append(block, side+line+thumb)
		} else {
			block = append(block, side+line+side)
		}
	}
	return append(block, rule(b.bottomLeft, "", f.Foot, b.bottomRight))
}

// Inlay writes words into the start of a row of borders. A label that they reach is taken out whole.
func Inlay(t *theme.Theme, row, words string) string {
	words = " " + words + " "
	under := ansi.TruncateLeft(ansi.Strip(row), 1+Width(words), "")
	if end := strings.IndexAny(under, "─━╯┛╰┗"); end > 0 {
		words += t.Faint.Render(strings.Repeat(rounded.across, Width(under[:end])))
	}
	rows := []string{row}
	Overlay(rows, []string{words}, 1, 0)
	return rows[0]
}

func padded(words string, room int) string {
	if words == "" || room < 4 {
		return ""
	}
	return " " + Cut(words, room-2) + " "
}

// Fill cuts or pads a block to exactly width by height cells.
func Fill(lines []string, width, height int) []string {
	block := make([]string, max(0, height))
	for y := range block {
		if y < len(lines) {
			block[y] = Fit(lines[y], width)
		} else {
			block[y] = spaces(width)
		}
	}
	return block
}

// Indent returns the lines with a margin of one cell on the left.
func Indent(lines []string) []string {
	block := make([]string, len(lines))
	for i, line := range lines {
		block[i] = " " + line
	}
	return block
}

// thumb places a scroll bar of height rows, for a view of shown out of total that starts at offset.
func thumb(offset, shown, total, height int) Span {
	if total <= shown {
		return Span{}
	}
	size := max(1, height*shown/total)
	start := (height - size) * offset / (total - shown)
	return Span{start, start + size}
}
