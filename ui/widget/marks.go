package widget

import "tilik/keymap"

// Selection returns the marked items in list order, or else the one under the cursor.
func (l *List[T]) Selection() []T {
	if len(l.marks) == 0 && !l.ranging {
		if item, ok := l.Current(); ok {
			return []T{item}
		}
	}
	var items []T
	for i, item := range l.items {
		if l.isMarked(i) {
			items = append(items, item)
		}
	}
	return items
}

// Marked counts the marked rows, those of an open range included.
func (l *List[T]) Marked() int {
	count := len(l.marks)
	for _, item := range l.openRange() {
		if !l.marks[l.ID(item)] {
			count++
		}
	}
	return count
}

// MarkAll marks every row.
func (l *List[T]) MarkAll() {
	l.Unmark()
	l.mark(l.items)
}

// Unmark drops every mark.
func (l *List[T]) Unmark() { l.marks, l.ranging = nil, false }

func (l *List[T]) isMarked(i int) bool {
	return l.ranging && i >= min(l.anchor, l.cursor) && i <= max(l.anchor, l.cursor) || l.marks[l.ID(l.items[i])]
}

func (l *List[T]) openRange() []T {
	if !l.ranging || len(l.items) == 0 {
		return nil
	}
	return l.items[min(l.anchor, l.cursor) : max(l.anchor, l.cursor)+1]
}

func (l *List[T]) mark(items []T) {
	if l.marks == nil {
		l.marks = make(map[string]bool, len(items))
	}
	for _, item := range items {
		l.marks[l.ID(item)] = true
	}
}

func (l *List[T]) toggle() {
	if id := l.ID(l.items[l.cursor]); l.marks[id] {
		delete(l.marks, id)
	} else {
		l.mark(l.items[l.cursor : l.cursor+1])
	}
}

func (l *List[T]) toggleRange() {
	l.mark(l.openRange())
	l.ranging, l.anchor = !l.ranging, l.cursor
}

func (l *List[T]) markActions() []keymap.Action {
	if !l.Markable {
		return nil
	}
	empty := keymap.If(len(l.items) == 0, "There is nothing here to mark")
	actions := []keymap.Action{
		keymap.Mark.Do(func() {
			if l.ranging {
				l.toggleRange()
				return
			}
			l.toggle()
			l.Move(1)
		}).Unless(empty),
		keymap.MarkRange.Do(l.toggleRange).Unless(empty),
		keymap.MarkAll.Do(func() {
			if len(l.marks) == len(l.items) {
				l.Unmark()
			} else {
				l.MarkAll()
			}
		}).Unless(empty),
	}
	if l.ranging || len(l.marks) > 0 {
		actions = append(actions, keymap.Back.Do(l.Unmark).As("unmark"))
	}
	return actions
}
