// Package picture draws a terminal's cells as SVG.
package picture

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
)

// Screen is a grid of cells.
type Screen interface {
	Width() int
	Height() int
	CellAt(x, y int) *uv.Cell
}

// Colors are a terminal's own.
type Colors struct{ Text, Background color.Color }

// The two terminals that pictures are taken in.
var (
	Dark  = Colors{color.RGBA{0xd5, 0xd9, 0xe6, 0xff}, color.RGBA{0x16, 0x19, 0x22, 0xff}}
	Light = Colors{color.RGBA{0x24, 0x29, 0x33, 0xff}, color.RGBA{0xfc, 0xfc, 0xfa, 0xff}}
)

const cellWidth, cellHeight, margin = 9, 19, 12

// Borders are drawn as lines and blocks as shapes, since fonts leave gaps between them.
var strokes = map[string]struct {
	path  string
	width int
}{
	"─": {"M0 9.5H9", 1}, "│": {"M4.5 0V19", 1}, "━": {"M0 9.5H9", 3}, "┃": {"M4.5 0V19", 3}, "▌": {"M2 0V19", 4},
	"╭": {"M9 9.5Q4.5 9.5 4.5 14V19", 1}, "╮": {"M0 9.5Q4.5 9.5 4.5 14V19", 1},
	"╰": {"M9 9.5Q4.5 9.5 4.5 5V0", 1}, "╯": {"M0 9.5Q4.5 9.5 4.5 5V0", 1},
	"├": {"M4.5 0V19M4.5 9.5H9", 1}, "└": {"M4.5 0V9.5H9", 1}, "▎": {"M1 0V19", 2},
}

var blocks = strings.Split("▁▂▃▄▅▆▇█", "")

// SVG draws the screen.
func SVG(screen Screen, colors Colors) []byte {
	var fills, glyphs strings.Builder
	for y := range screen.Height() {
		for x := range screen.Width() {
			if cell := screen.CellAt(x, y); cell != nil && cell.Width > 0 {
				drawCell(&fills, &glyphs, cell, margin+x*cellWidth, margin+y*cellHeight, colors)
			}
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono, Noto Sans Mono CJK JP, monospace" font-size="15">`+
		`<rect width="100%%" height="100%%" fill="%s"/>%s%s</svg>`,
		screen.Width()*cellWidth+2*margin, screen.Height()*cellHeight+2*margin, hex(colors.Background), &fills, &glyphs)
}

func drawCell(fills, glyphs *strings.Builder, cell *uv.Cell, x, y int, colors Colors) {
	style, width := cell.Style, cell.Width*cellWidth
	ink, paper := cmp.Or(style.Fg, colors.Text), style.Bg
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = cmp.Or(paper, colors.Background), ink
	}
	fill := func(c color.Color, top, height int) {
		fmt.Fprintf(fills, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y+top, width, height, hex(c))
	}
	if paper != nil {
		fill(paper, 0, cellHeight)
	}
	if style.Underline != uv.UnderlineNone {
		fill(ink, 16, 1)
	}
	if style.Attrs&uv.AttrStrikethrough != 0 {
		fill(ink, 10, 1)
	}
	if eighths := slices.Index(blocks, cell.Content) + 1; eighths > 0 {
		height := cellHeight * eighths / 8
		fill(ink, cellHeight-height, height)
		return
	}
	if stroke, ok := strokes[cell.Content]; ok {
		fmt.Fprintf(glyphs, `<path transform="translate(%d %d)" d="%s" stroke="%s" stroke-width="%d" fill="none"/>`, x, y, stroke.path, hex(ink), stroke.width)
		return
	}
	if strings.TrimSpace(cell.Content) == "" {
		return
	}
	var looks strings.Builder
	for attribute, look := range map[uint8]string{uv.AttrBold: ` font-weight="bold"`, uv.AttrItalic: ` font-style="italic"`, uv.AttrFaint: ` opacity=".5"`} {
		if style.Attrs&attribute != 0 {
			looks.WriteString(look)
		}
	}
	fmt.Fprintf(glyphs, `<text x="%d" y="%d" fill="%s"%s>%s</text>`, x, y+14, hex(ink), &looks, html.EscapeString(cell.Content))
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
