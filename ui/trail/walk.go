package trail

import (
	"context"
	"slices"
	"strings"

	"tilik/engine/inspect"
	"tilik/keymap"
	"tilik/memory"
	show "tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

type walk struct {
	pair
	list    widget.List[inspect.Relative]
	detail  *show.Detail
	path    []*memory.Memory // the last is where the walk stands
	series  shell.Latest
	failure error
}

func openWalk(s *shell.Shell, from *memory.Memory) {
	w := &walk{detail: show.NewDetail(s), path: []*memory.Memory{from}}
	w.series.Settles = true
	w.list = widget.List[inspect.Relative]{ID: func(r inspect.Relative) string { return r.Memory.ID }, Row: w.row, Empty: w.empty}
	w.join(s, &w.list, &w.detail.Pane)
	s.Open(w)
	w.look("")
}

func (w *walk) here() *memory.Memory { return w.path[len(w.path)-1] }

// look lists the relatives of where the walk stands, with the cursor on one of them if it is there.
func (w *walk) look(cursor string) {
	here := w.here()
	w.list.SetItems(nil)
	w.s.Ask(&w.series, func(ctx context.Context) ([]inspect.Relative, error) {
		return inspect.Related(ctx, w.s.App.Engine, w.s.Searcher, here)
	}, func(relatives []inspect.Relative, err error) {
		w.failure = err
		w.list.SetItems(relatives)
		w.list.Select(cursor)
	})
}

func (w *walk) row(r inspect.Relative, width int) []string {
	t := w.s.Theme
	row := show.Row{Lines: w.list.RowHeight, Project: true, Right: t.Warn.Render(w.s.Line(r.Kind))}
	if r.Similarity != 0 {
		row.Right = widget.Similarity(t, r.Similarity)
	}
	return row.Draw(w.s, &r.Memory, width)
}

func (w *walk) empty(width int) []string {
	if w.series.Waiting() || w.failure != nil {
		return w.waiting(width, w.failure)
	}
	return widget.Notice(w.s.Theme, width, "Nothing is linked or similar to this memory")
}

func (w *walk) Draw(width, height int) []string {
	w.left.Title = strings.Repeat("‹", min(len(w.path)-1, 5)) + keymap.If(len(w.path) > 1, " ") + "Near “" + w.s.Title(w.here()) + "”"
	w.left.Foot, w.list.RowHeight = w.list.Position(), show.RowLines(width/2, height)
	w.detail.Show(w.under())
	return w.draw(width, height)
}

// under returns the memory under the cursor, or nil.
func (w *walk) under() *memory.Memory {
	current, ok := w.list.Current()
	if !ok {
		return nil
	}
	items := w.list.Items()
	return &items[slices.IndexFunc(items, func(r inspect.Relative) bool { return r.Memory.ID == current.Memory.ID })].Memory
}

func (w *walk) Actions() []keymap.Action {
	s, under := w.s, w.under()
	none := keymap.If(under == nil, "There is nowhere to go from here")
	forward := func() {
		w.path = append(w.path, under)
		w.look("")
	}
	shut := func() {
		w.series.Drop()
		s.Close(w)
	}
	back := keymap.Back.Do(shut).As("close")
	if len(w.path) > 1 {
		back = keymap.Back.Do(func() {
			left := w.here()
			w.path = w.path[:len(w.path)-1]
			w.look(left.ID)
		}).As("back")
	}
	return slices.Concat([]keymap.Action{
		keymap.Open.Do(forward).As("walk on").Unless(none), keymap.Walk.Do(forward).As("").Unless(none), back,
		keymap.Reveal.Do(func() { s.Visit[shell.Browser]().Reveal(under.ID) }).Unless(none), keymap.Quit.Do(shut).As(""),
	}, w.panes.Actions(), w.detail.Scroll.FromAfar())
}
