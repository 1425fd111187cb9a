// Package tidy is the Prune screen: suggestions in groups, each with its reason, and a key to accept it.
package tidy

import (
	"slices"

	"tilik/engine/prune"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Screen lists what a scan suggests.
type Screen struct {
	*widget.Sieve
	s     *shell.Shell
	panes *widget.Panes

	groupPane, listPane widget.Pane
	groups              widget.List[group]
	list                widget.List[row]
	detail              *inspect.Detail
	comparison          widget.Memo[comparisonKey, []string]

	scanner
	shown   prune.Kind        // the group that the list holds; "" for all
	keepers map[string]string // the user's choice of memory to keep, by row
}

// row is a suggestion with a name that stays the same from one scan to the next.
type row struct {
	prune.Suggestion
	id string
}

func newRow(s prune.Suggestion) row {
	id := string(s.Kind) + slices.Min(s.IDs)
	if s.Kind == prune.Conflict {
		id += slices.Max(s.IDs)
	}
	return row{s, id}
}

type group struct {
	kind  prune.Kind
	count int
}

// New returns the screen, which scans when it is first needed.
func New(s *shell.Shell) *Screen {
	p := &Screen{s: s, detail: inspect.NewDetail(s), keepers: map[string]string{}}
	p.groups = widget.List[group]{ID: func(g group) string { return string(g.kind) }, Row: p.groupRow}
	p.list = widget.List[row]{ID: func(r row) string { return r.id }, Row: p.row, Empty: p.empty, Markable: true}
	p.groupPane, p.listPane = widget.Pane{Title: "Groups", Body: &p.groups}, widget.Pane{Body: &p.list}
	p.detail.Above = p.explanation
	p.panes = widget.NewPanes(&p.listPane, &p.detail.Pane, &p.groupPane)
	p.Sieve = widget.NewSieve(p.list.Move, func() { p.show(p.found); p.list.Rewind(); p.panes.Focus = &p.listPane })
	p.show(nil)
	return p
}

// Title names the tab.
func (p *Screen) Title() string { return "Prune" }

// Badge counts the suggestions.
func (p *Screen) Badge() int { return len(p.found) }

// Mouse goes to the pane under it.
func (p *Screen) Mouse(m widget.Mouse) {
	p.Leave()
	p.panes.Mouse(m)
	p.followGroup()
}

// show puts rows on screen.
func (p *Screen) show(rows []row) {
	p.found = rows
	counts := map[prune.Kind]int{}
	for i, r := range rows {
		if keeper := slices.Index(r.IDs, p.keepers[r.id]); keeper > 0 {
			rows[i].Suggestion = r.Keeping(keeper)
		}
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return p.Narrowed() && !slices.ContainsFunc(r.Memories, func(m *memory.Memory) bool { return p.Passes(m.Project(), m.Type, m.Content) })
	})
	for _, r := range rows {
		counts[r.Kind]++
	}
	groups := []group{{"", len(rows)}}
	for _, kind := range prune.Kinds {
		// Only a server retires memories by itself.
		if kind != prune.Retired || counts[kind] > 0 || p.shown == kind {
			groups = append(groups, group{kind, counts[kind]})
		}
	}
	p.groups.SetItems(groups)
	p.list.SetItems(slices.DeleteFunc(rows, func(r row) bool { return p.shown != "" && r.Kind != p.shown }))
}

// followGroup lists the group under the cursor.
func (p *Screen) followGroup() {
	if g, _ := p.groups.Current(); g.kind != p.shown {
		p.shown = g.kind
		p.list.Unmark()
		p.show(p.found)
		p.list.Rewind()
	}
}

// Actions returns the keys of the pane in focus.
func (p *Screen) Actions() []keymap.Action {
	if p.Typing() {
		return p.Keys()
	}
	p.followGroup()
	s := p.s
	toList := func() { p.panes.Focus = &p.listPane }
	general := []keymap.Action{
		keymap.Scan.Do(p.scanAloud).Unless(keymap.If(p.state == scanning, "A scan is running")),
		keymap.ToTrash.Do(func() { s.Visit[shell.Browser]().Search("is:trash ") }),
	}
	switch p.panes.Focus {
	case &p.groupPane:
		whole := func() []row { return p.list.Items() }
		return slices.Concat([]keymap.Action{keymap.Open.Do(toList).As("suggestions"), keymap.Back.Do(toList)},
			p.decisions(whole, " all"), general, p.panes.Actions(), p.Keys())
	case &p.detail.Pane:
		general = append(general, keymap.Back.Do(toList).As("list"))
	default:
		general = append(general, keymap.Open.Do(func() { p.panes.Focus = &p.detail.Pane }).Unless(p.nothing()))
		general = append(general, p.detail.Scroll.FromAfar()...)
	}
	return slices.Concat(p.decisions(p.list.Selection, ""), general, p.panes.Actions(), p.Keys(), p.onMemories())
}

// onMemories offers the everyday keys on the first memory of each suggestion.
func (p *Screen) onMemories() []keymap.Action {
	var actions []keymap.Action
	if current, ok := p.list.Current(); ok && (len(current.IDs) > 1 || p.list.Marked() > 0) {
		// The first memory of a set is the one to keep, which is not what this key would mean.
		actions = append(actions, keymap.Forget.Do(func() {}).As("").Unless("Here "+p.s.Keys.Key(keymap.Follow)+" accepts the suggestion, and forgets what it names"))
	}
	for _, action := range p.s.ActionsOn(shell.Select(&p.list, func(r row) *memory.Memory { return r.Memories[0] })) {
		if !action.Spare {
			action = action.As("")
		}
		actions = append(actions, action)
	}
	return actions
}

func (p *Screen) nothing() string {
	return keymap.If(len(p.list.Items()) == 0, "There is no suggestion here")
}
