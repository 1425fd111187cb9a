package trail

import (
	"context"
	"slices"
	"strconv"

	"tilik/engine"
	"tilik/engine/inspect"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/dialog"
	show "tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

type history struct {
	pair
	current *memory.Memory
	list    widget.List[inspect.Version]
	scroll  widget.Scroll
	diff    widget.Memo[diffKey, []string]
	failure error
}

type diffKey struct {
	version, width int
	theme          *theme.Theme
}

func openHistory(s *shell.Shell, m *memory.Memory) {
	h := &history{current: m}
	h.list = widget.List[inspect.Version]{
		ID: func(v inspect.Version) string { return strconv.Itoa(v.Number) }, Row: h.row,
		Empty: func(width int) []string { return h.waiting(width, h.failure) },
	}
	h.scroll.Content = h.changes
	h.join(s, &h.list, &widget.Pane{Body: &h.scroll})
	h.left.Title = "History of " + s.Line(memory.ShortID(m.ID))
	s.Open(h)
	s.Ask(&shell.Latest{Settles: true}, func(ctx context.Context) ([]inspect.Version, error) { return inspect.History(ctx, s.App.Engine, *m) },
		func(versions []inspect.Version, err error) {
			h.failure = err
			h.list.SetItems(versions)
		})
}

func (h *history) row(v inspect.Version, width int) []string {
	t := h.s.Theme
	what := widget.Dotted(t, h.s.Line(v.What), t.Muted.Render(h.s.Line(v.By)))
	return []string{widget.Ends(t.Accent.Render("v"+strconv.Itoa(v.Number))+" "+what, t.Muted.Render(widget.Age(v.At, h.s.Now())), width)}
}

// changes marks what the version under the cursor changed.
func (h *history) changes(width int) []string {
	v, ok := h.list.Current()
	if !ok {
		return nil
	}
	t := h.s.Theme
	return h.diff.Get(diffKey{v.Number, width, t}, func() []string {
		before := &v.Memory
		if versions := h.list.Items(); v.Number > 1 {
			before = &versions[len(versions)-v.Number+1].Memory
		}
		return show.Difference(h.s, before, &v.Memory, width)
	})
}

func (h *history) Draw(width, height int) []string {
	if v, ok := h.list.Current(); ok {
		h.right.Title = "Version " + strconv.Itoa(v.Number) + " · " + widget.Date(v.At, h.s.Now())
		h.scroll.About(h.right.Title)
	}
	return h.draw(width, height)
}

func (h *history) Actions() []keymap.Action {
	s := h.s
	v, ok := h.list.Current()
	revert := keymap.Open.Do(func() {
		s.Close(h)
		s.Commit("Returning", "Returned to version "+strconv.Itoa(v.Number)+" of", func() engine.Batch { return inspect.Revert(*h.current, &v) })
	}).As("return to this version").Unless(
		keymap.If(!ok || v.Number == len(h.list.Items()), "This is the current version"),
		keymap.If(h.current.Forgotten, "It is in the trash. Restore it first"), s.ReadOnly())
	return slices.Concat([]keymap.Action{revert}, dialog.Closers(s, h), h.panes.Actions(), h.scroll.FromAfar())
}
