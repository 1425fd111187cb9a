package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tilik/ui/widget"
)

const leastWidth, leastHeight, longestStatus = 20, 6, 7

// draw lays out the whole window: tabs, any banner, the screen, its dialogs, the status and the footer.
// The status lies in the bottom border, or in a box over it, so that no pane moves.
func (m *Model) draw() []string {
	m.targets = m.targets[:0]
	if m.width < leastWidth || m.height < leastHeight {
		m.topArea = widget.Rect{}
		return widget.Fill(widget.Wrap("Make the window larger", m.width), m.width, m.height)
	}
	header, storeShown := m.header()
	rows := append([]string{header}, m.banner()...)
	body := widget.Rect{Y: len(rows), W: m.width, H: m.height - len(rows) - 1}
	rows = append(rows, m.s.Current().Draw(body.W, body.H)...)
	m.topArea = body

	if dialogs := m.s.Dialogs(); len(dialogs) > 0 {
		for y := body.Y; y < len(rows); y++ {
			rows[y] = m.s.Theme.Faint.Render(ansi.Strip(rows[y]))
		}
		block := dialogs[len(dialogs)-1].Draw(body.W, body.H)
		width := widget.Width(block[0])
		m.topArea = widget.Rect{X: (body.W - width) / 2, Y: body.Y + (body.H-len(block))*2/5, W: width, H: len(block)}
		widget.Overlay(rows, block, m.topArea.X, m.topArea.Y)
	}
	if status := m.status(); len(status) == 1 {
		rows[len(rows)-1] = widget.Inlay(m.s.Theme, rows[len(rows)-1], status[0])
	} else if len(status) > 1 {
		box := widget.Frame{}.Draw(m.s.Theme, m.width, min(len(status)+2, longestStatus, body.H), widget.Indent(status))
		widget.Overlay(rows, box, 0, len(rows)-len(box))
	}
	return append(rows, m.footer(!storeShown))
}

// view turns rows into what Bubble Tea draws, with the terminal's cursor at the caret.
func (m *Model) view(rows []string) tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, widget.Caret) }); y >= 0 {
		before, after, _ := strings.Cut(rows[y], widget.Caret)
		rows[y] = before + strings.ReplaceAll(after, widget.Caret, "") // an overlay keeps it on both sides
		view.Cursor = tea.NewCursor(min(widget.Width(before), m.width-1), y)
		view.Cursor.Shape = tea.CursorBar
	}
	if !m.graphemes {
		for y, row := range rows {
			rows[y] = widget.ForOldTerminals(row)
		}
	}
	view.Content = strings.Join(rows, "\n")
	return view
}
