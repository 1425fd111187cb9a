package browse

import (
	"slices"

	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Rows that are no name. A control character keeps them apart from any that a store could hold.
const (
	all  = "\x00all"
	none = "\x00no project"
)

// facet is a pane of names with counts. The row under its cursor narrows the list.
type facet struct {
	widget.Pane
	widget.List[catalog.Count]
	s       *shell.Shell
	changed func()
	kept    []string // tags that narrow it wherever the cursor is
}

func newFacet(s *shell.Shell, title string, changed func()) *facet {
	f := &facet{s: s, changed: changed}
	f.Title, f.Body = title, f
	f.ID, f.Row = func(c catalog.Count) string { return c.Name }, f.row
	f.SetItems([]catalog.Count{{Name: all}})
	return f
}

// chosen returns the name under the cursor, or "" for all.
func (f *facet) chosen() string {
	if row, _ := f.Current(); row.Name != all {
		return row.Name
	}
	return ""
}

// choose moves the cursor to a name, which need not be listed yet.
func (f *facet) choose(name string) {
	if name == "" {
		f.Rewind()
	} else if !f.Select(name) {
		f.SetItems(append(slices.Clone(f.Items()), catalog.Count{Name: name}))
		f.Select(name)
	}
}

// fill sets the counts. A name that narrows the list stays in view even if nothing has it.
func (f *facet) fill(total int, counts []catalog.Count) {
	rows := append([]catalog.Count{{Name: all, Count: total}}, counts...)
	for _, name := range append(slices.Clone(f.kept), f.chosen()) {
		if name != "" && !slices.ContainsFunc(rows, func(c catalog.Count) bool { return c.Name == name }) {
			rows = append(rows, catalog.Count{Name: name})
		}
	}
	f.SetItems(rows)
}

// keep makes the tag under the cursor stay in the filter, or lets it go.
func (f *facet) keep() {
	if at := slices.Index(f.kept, f.chosen()); at >= 0 {
		f.kept = slices.Delete(f.kept, at, at+1)
	} else {
		f.kept = append(f.kept, f.chosen())
	}
	f.changed()
}

func (f *facet) name(c catalog.Count) string {
	if c.Name == all || c.Name == none {
		return c.Name[1:]
	}
	return f.s.Line(c.Name)
}

func (f *facet) row(c catalog.Count, width int) []string {
	t, name := f.s.Theme, f.name(c)
	current, _ := f.Current()
	switch {
	case slices.Contains(f.kept, c.Name):
		name = t.Title.Render("✓ " + name)
	case c.Name == current.Name:
		name = t.Title.Render("› " + name)
	default:
		name = "  " + name
	}
	return []string{widget.Ends(name, t.Muted.Render(engine.Number(c.Count)), width)}
}

func (f *facet) watch(move func()) {
	before := f.chosen()
	if move(); f.chosen() != before {
		f.changed()
	}
}

func (f *facet) Actions() []keymap.Action {
	actions := f.List.Actions()
	for i, action := range actions {
		actions[i].Run = func() { f.watch(action.Run) }
	}
	return actions
}

func (f *facet) Mouse(m widget.Mouse) { f.watch(func() { f.List.Mouse(m) }) }
