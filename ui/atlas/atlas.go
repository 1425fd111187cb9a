// Package atlas is the Map screen: the store as a tree of projects, topics and memories.
package atlas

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

// Screen shows the tree beside an inspector.
type Screen struct {
	s      *shell.Shell
	panes  *widget.Panes
	tree   widget.Pane
	list   widget.List[row]
	detail *show.Detail

	roots    []*inspect.Node
	unfolded map[string]bool // by path
	series   shell.Latest
}

// row is a node in view.
type row struct {
	*inspect.Node
	parent   string // the path of the branch above
	depth    int
	heaviest float64 // of it and its siblings
}

func (r row) path() string {
	if r.Memory != nil {
		return r.parent + "\n" + r.Memory.ID
	}
	return r.parent + "\n" + r.Name
}

// New returns the screen.
func New(s *shell.Shell) *Screen {
	a := &Screen{s: s, detail: show.NewDetail(s)}
	a.list = widget.List[row]{ID: row.path, Row: a.row, Empty: a.empty, Clicked: a.fold}
	a.tree = widget.Pane{Title: "Map", Body: &a.list}
	a.detail.Above = a.summary
	a.panes = widget.NewPanes(&a.tree, &a.detail.Pane)
	return a
}

// Title names the tab.
func (a *Screen) Title() string { return "Map" }

// Mouse goes to the pane under it.
func (a *Screen) Mouse(m widget.Mouse) { a.panes.Mouse(m) }

// Refresh builds the tree again.
func (a *Screen) Refresh() {
	a.series.Settles = a.roots == nil
	a.s.Ask(&a.series, func(context.Context) ([]*inspect.Node, error) {
		return inspect.Tree(a.s.Catalog.Matching(memory.Filter{Namespace: a.s.App.Settings.Flags.Namespace})), nil
	}, func(roots []*inspect.Node, _ error) {
		a.roots = roots
		if a.unfolded != nil || len(roots) == 0 {
			a.flatten()
			return
		}
		// It opens on the current project, or else on the heaviest.
		start := row{Node: roots[max(0, slices.IndexFunc(roots, func(n *inspect.Node) bool { return strings.EqualFold(n.Name, a.s.Project) }))]}
		a.unfolded = map[string]bool{start.path(): true}
		a.flatten()
		a.list.Select(start.path())
	})
}

func (a *Screen) flatten() {
	var rows []row
	var add func(nodes []*inspect.Node, parent string, depth int)
	add = func(nodes []*inspect.Node, parent string, depth int) {
		for _, node := range nodes {
			r := row{node, parent, depth, nodes[0].Weight}
			if rows = append(rows, r); node.Memory == nil && a.unfolded[r.path()] {
				add(node.Children, r.path(), depth+1)
			}
		}
	}
	add(a.roots, "", 0)
	// Branches change places as they lose weight, so a row that is gone hands the cursor to one of its own.
	heirs := a.heirs()
	a.list.SetItems(rows)
	for _, path := range heirs {
		if a.list.Select(path) {
			break
		}
	}
}

// heirs lists where the cursor should be: on its row, else the next of that branch, else the branch.
func (a *Screen) heirs() []string {
	current, ok := a.list.Current()
	if !ok {
		return nil
	}
	rows := a.list.Items()
	if next := slices.Index(rows, current) + 1; next < len(rows) && rows[next].parent == current.parent {
		return []string{current.path(), rows[next].path(), current.parent}
	}
	return []string{current.path(), current.parent}
}

func (a *Screen) fold(r row) {
	if r.Memory == nil {
		a.unfolded[r.path()] = !a.unfolded[r.path()]
		a.flatten()
	}
}

// foldAll folds everything or, if all is folded, unfolds the projects.
func (a *Screen) foldAll() {
	allFolded := len(a.list.Items()) == len(a.roots)
	current, _ := a.list.Current()
	project := "\n" + strings.Split(current.path(), "\n")[1]
	clear(a.unfolded)
	for _, root := range a.roots {
		a.unfolded[row{Node: root}.path()] = allFolded
	}
	a.flatten()
	a.list.Select(project)
}

// Actions returns the keys of the pane in focus.
func (a *Screen) Actions() []keymap.Action {
	current, ok := a.list.Current()
	onMemory := a.s.ActionsOn(shell.Select(&a.list, func(r row) *memory.Memory { return r.Memory }))
	var actions []keymap.Action
	switch {
	case a.panes.Focus != &a.tree:
		return slices.Concat([]keymap.Action{keymap.Back.Do(func() { a.panes.Focus = &a.tree }).As("map")}, onMemory, a.panes.Actions())
	case !ok:
		return onMemory
	case current.Memory != nil:
		actions = append(actions, keymap.Open.Do(func() { a.panes.Focus = &a.detail.Pane }))
	default:
		fold := func() { a.fold(current) }
		label, arrow := "unfold", keymap.Right
		if a.unfolded[current.path()] {
			label, arrow = "fold", keymap.Left
		}
		actions = append(actions, keymap.Open.Do(fold).As(label), keymap.Mark.Do(fold).As(""), arrow.Do(fold))
	}
	up := func() { a.list.Select(current.parent) }
	if actions = append(actions, keymap.Left.Do(up)); current.depth > 0 {
		actions = append(actions, keymap.Back.Do(up).As("up"))
	}
	return slices.Concat(actions, []keymap.Action{keymap.FoldAll.Do(a.foldAll)}, onMemory, a.panes.Actions(), a.detail.Scroll.FromAfar())
}
