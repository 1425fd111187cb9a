package widget

import (
	"slices"

	"tilik/engine"
	"tilik/keymap"
	"tilik/theme"
)

// List shows rows under a cursor, and draws only those in view. Cursor and marks follow ids
// when the items change. Set the exported fields once, then call SetItems.
type List[T any] struct {
	ID        func(T) string
	Row       func(item T, width int) []string // RowHeight lines
	RowHeight int                              // 0 means 1
	Empty     func(width int) []string         // drawn when there are no items
	Markable  bool
	Heading   func(T) bool // optional; the cursor passes such rows by, and none is the last
	Clicked   func(T)      // optional; the cursor has moved there already

	items          []T
	cursor, offset int
	page           int
	marks          map[string]bool
	ranging        bool
	anchor         int // where the open range began
}

// Items returns all rows, which the caller must not change.
func (l *List[T]) Items() []T { return l.items }

// SetItems replaces the rows. The cursor stays on its item and its line of the screen;
// if that item is gone, it goes to the nearest one that remains. Marks on rows that are gone are dropped.
func (l *List[T]) SetItems(items []T) {
	old, cursor := l.items, l.cursor
	l.mark(l.openRange()) // a range goes on from the cursor, so that rows that arrive inside it stay unmarked
	l.items = items
	l.cursor = l.follow(old, cursor)
	l.anchor = l.cursor
	if l.offset > 0 {
		l.offset += l.cursor - cursor
	}
	if len(l.marks) > 0 {
		kept := make(map[string]bool, len(l.marks))
		for _, item := range items {
			if id := l.ID(item); l.marks[id] {
				kept[id] = true
			}
		}
		l.marks = kept
	}
}

// follow finds where old[at] is now, or else the first row after it that is still there.
func (l *List[T]) follow(old []T, at int) int {
	const lookAhead = 200
	if at >= len(old) {
		return 0
	}
	if i := l.index(l.ID(old[at])); i >= 0 {
		return i
	}
	after := map[string]bool{}
	for _, item := range old[at:min(len(old), at+lookAhead)] {
		after[l.ID(item)] = true
	}
	if i := slices.IndexFunc(l.items, func(item T) bool { return after[l.ID(item)] }); i >= 0 {
		return i
	}
	return max(0, min(at, len(l.items)-1))
}

func (l *List[T]) index(id string) int {
	return slices.IndexFunc(l.items, func(item T) bool { return l.ID(item) == id })
}

// Current returns the item under the cursor.
func (l *List[T]) Current() (item T, ok bool) {
	if len(l.items) == 0 {
		return item, false
	}
	return l.items[l.cursor], true
}

// Select moves the cursor to an id, and reports whether it is in the list.
func (l *List[T]) Select(id string) bool {
	i := l.index(id)
	if i >= 0 {
		l.cursor = i
	}
	return i >= 0
}

// Move moves the cursor, stopping at the ends.
func (l *List[T]) Move(by int) {
	l.cursor = max(0, min(l.cursor+by, len(l.items)-1))
	switch {
	case !l.isHeading(l.cursor):
	case by < 0 && l.cursor > 0:
		l.cursor--
	default:
		l.cursor, l.offset = l.cursor+1, min(l.offset, l.cursor)
	}
}

func (l *List[T]) isHeading(i int) bool {
	return l.Heading != nil && i < len(l.items) && l.Heading(l.items[i])
}

// Rewind puts the cursor on the first row.
func (l *List[T]) Rewind() {
	l.cursor, l.offset = 0, 0
	l.Move(0)
}

// Position says where the cursor is and how many rows are marked, for a pane's foot.
func (l *List[T]) Position() string {
	if len(l.items) == 0 {
		return ""
	}
	position := engine.Number(l.cursor+1) + " of " + engine.Number(len(l.items))
	if marked := l.Marked(); marked > 0 {
		return engine.Number(marked) + " marked · " + position
	}
	return position
}

// Actions returns the keys that move the cursor and mark rows.
func (l *List[T]) Actions() []keymap.Action {
	return append(l.markActions(), movement(l.Move, l.page, len(l.items))...)
}

func movement(move func(by int), page, all int) []keymap.Action {
	by := func(n int) func() { return func() { move(n) } }
	page = max(1, page-1)
	return []keymap.Action{
		keymap.Down.Do(by(1)), keymap.Up.Do(by(-1)),
		keymap.PageDown.Do(by(page)), keymap.PageUp.Do(by(-page)),
		keymap.Top.Do(by(-all)), keymap.Bottom.Do(by(all)),
	}
}

// Mouse moves the cursor with the wheel or to a click. A click in the gutter marks the row.
func (l *List[T]) Mouse(m Mouse) {
	row := l.offset + m.Y/max(1, l.RowHeight)
	switch {
	case m.Wheel != 0:
		l.Move(m.Wheel)
	case row >= len(l.items) || l.isHeading(row):
	case l.Markable && m.X < l.gutter():
		l.cursor = row
		l.toggle()
	default:
		if l.cursor = row; l.Clicked != nil {
			l.Clicked(l.items[row])
		}
	}
}

func (l *List[T]) gutter() int {
	if l.Markable {
		return 2
	}
	return 1
}

// Draw draws the rows in view.
func (l *List[T]) Draw(t *theme.Theme, width, height int, focused bool) ([]string, Span) {
	if len(l.items) == 0 {
		if l.Empty == nil {
			return nil, Span{}
		}
		return Indent(l.Empty(width - 2)), Span{}
	}
	rowHeight := max(1, l.RowHeight)
	l.page = max(1, height/rowHeight)
	l.offset = max(0, l.cursor-l.page+1, min(l.offset, l.cursor, len(l.items)-l.page))

	lines := make([]string, 0, height+rowHeight)
	for i := l.offset; i < len(l.items) && len(lines) < height; i++ {
		row := l.Row(l.items[i], width-l.gutter()-1)
		for y := range rowHeight {
			line := l.margin(t, i, y, focused)
			if y < len(row) {
				line += row[y]
			}
			if i == l.cursor && focused {
				line = t.Selected.Render(Fit(line, width))
			}
			lines = append(lines, line)
		}
	}
	return lines, thumb(l.offset, l.page, len(l.items), height)
}

// margin draws the cursor and the mark beside line y of row i.
func (l *List[T]) margin(t *theme.Theme, i, y int, focused bool) string {
	cursor := " "
	switch {
	case i == l.cursor && focused:
		cursor = t.Accent.Render("▌")
	case i == l.cursor && l.Markable:
		cursor = t.Faint.Render("▌")
	}
	switch {
	case !l.Markable:
		return cursor
	case y == 0 && l.isMarked(i):
		return cursor + t.Warn.Render("●")
	}
	return cursor + " "
}
