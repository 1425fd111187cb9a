// Package browse is the screen for finding and curating memories.
package browse

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/form"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Screen lists the memories that the side panes and the search box pick.
type Screen struct {
	s     *shell.Shell
	panes *widget.Panes

	namespaces, projects, tags *facet
	results                    widget.Pane
	list                       widget.List[*memory.Memory]
	detail                     *inspect.Detail

	box    widget.Completer
	typing bool
	order  memory.Order
	limit  int
	// literal lists the memories that hold every word, in place of a ranking, and marking marks them when they come.
	literal, marking bool

	series  shell.Latest
	found   found  // the answer on screen
	mistake error  // in the filter words
	stale   bool   // the memories changed while an answer was awaited
	rewind  bool   // the next answer is to another question
	reveal  string // the memory to move to with the next answer
	// settled is false until the project to start on is known, or the user has chosen.
	settled bool
}

// New returns the screen, which fills as the catalogue loads.
func New(s *shell.Shell) *Screen {
	b := &Screen{s: s, order: memory.Newest, detail: inspect.NewDetail(s)}
	b.namespaces, b.projects, b.tags = newFacet(s, "Namespaces", b.ask), newFacet(s, "Projects", b.ask), newFacet(s, "Tags", b.ask)
	b.list = widget.List[*memory.Memory]{ID: inspect.ID, Row: b.row, Empty: b.empty, Markable: true}
	b.results.Body = &results{List: &b.list, b: b}
	b.box = widget.Completer{Line: widget.NewLine("", "words, or filters such as tag:ci"), Suggest: b.suggest}
	b.panes = widget.NewPanes(&b.results, &b.detail.Pane, &b.namespaces.Pane, &b.projects.Pane, &b.tags.Pane)

	flags := s.App.Settings.Flags
	b.namespaces.choose(flags.Namespace)
	b.projects.choose(flags.Project)
	b.settled = flags.Project != ""
	return b
}

// Title names the tab.
func (b *Screen) Title() string { return "Browse" }

// Typing reports whether the search box has the keys.
func (b *Screen) Typing() bool { return b.typing }

// Type edits the search.
func (b *Screen) Type(msg tea.Msg) {
	if b.typing, b.panes.Focus = true, &b.results; b.box.Type(msg) {
		b.askAfter(b.s.TypingPause())
	}
}

// Mouse goes to the pane under it.
func (b *Screen) Mouse(m widget.Mouse) {
	b.typing = b.typing && m.Wheel != 0
	b.panes.Mouse(m)
}

// Search drops all filters, and puts a text in the search box.
func (b *Screen) Search(text string) {
	b.clearFacets()
	b.box.SetValue(text)
	b.panes.Focus = &b.results
	b.ask()
}

// Reveal puts the cursor on a memory, and drops any filter that hides it.
func (b *Screen) Reveal(id string) {
	m := b.s.Catalog.Get(id)
	if m == nil {
		b.s.Warn("That memory is no longer in the store")
		return
	}
	if q, _ := b.query(); q.text != "" || !q.filter.Match(m) {
		b.clearFacets()
		b.box.SetValue(keymap.If(m.Forgotten, trashWord+" "))
	}
	b.panes.Focus, b.typing, b.reveal = &b.results, false, id
	b.ask()
}

func (b *Screen) clearFacets() {
	for _, f := range []*facet{b.namespaces, b.projects, b.tags} {
		f.kept = nil
		f.Rewind()
	}
}

// Actions returns the keys of the search box, or else those of the pane in focus.
func (b *Screen) Actions() []keymap.Action {
	if b.typing {
		return b.boxActions()
	}
	s := b.s
	search := []keymap.Action{keymap.Search.Do(func() { b.typing, b.panes.Focus = true, &b.results })}
	narrowing := []keymap.Action{
		keymap.Filter.Do(b.chooseFilter),
		keymap.Scope.Do(b.chooseProject),
		keymap.Sort.Do(b.chooseOrder).Unless(keymap.If(b.found.text != "", "Search results are sorted by how well they match")),
		keymap.Trash.Do(func() { b.toggleWord(trashWord) }),
	}
	create := keymap.New.Do(func() { form.New(s, b.template()) }).As("new").Unless(s.ReadOnly())
	if b.box.Value() != "" || b.list.Marked() > 0 {
		create = create.As("") // room for the keys that act on what was found
	}
	toList := func() { b.panes.Focus = &b.results }

	switch b.panes.Focus {
	case &b.results:
		open := keymap.Open.Do(func() { b.panes.Focus = &b.detail.Pane }).Unless(b.selection().None())
		return slices.Concat(search, b.unmarking(), b.backOut(), []keymap.Action{create, open}, s.ActionsOn(b.selection()),
			narrowing, b.markMatches(), b.panes.Actions(), b.detail.Scroll.FromAfar())
	case &b.detail.Pane:
		return slices.Concat([]keymap.Action{keymap.Back.Do(toList).As("list"), create}, s.ActionsOn(b.selection()), search, narrowing, b.panes.Actions())
	}
	actions := []keymap.Action{keymap.Open.Do(toList).As("memories"), keymap.Back.Do(toList)}
	if b.panes.Focus == &b.tags.Pane {
		actions = append(actions, keymap.Mark.Do(b.tags.keep).As("keep, to combine").Unless(keymap.If(b.tags.chosen() == "", "Move to a tag first")))
	}
	return slices.Concat(actions, search, []keymap.Action{create}, narrowing, b.panes.Actions())
}

func (b *Screen) selection() shell.Selection { return shell.Select(&b.list, inspect.Itself) }

func (b *Screen) unmarking() []keymap.Action {
	if b.list.Marked() > 0 {
		return []keymap.Action{keymap.Back.Do(b.list.Unmark).As("unmark")}
	}
	return nil
}

// backOut drops the search first, and the side panes' choices next.
func (b *Screen) backOut() []keymap.Action {
	switch {
	case b.box.Value() != "":
		return []keymap.Action{keymap.Back.Do(b.clearSearch).As("clear")}
	case b.narrowed():
		return []keymap.Action{keymap.Back.Do(func() { b.clearFacets(); b.ask() }).As("all")}
	}
	return nil
}

func (b *Screen) narrowed() bool {
	return b.namespaces.chosen()+b.projects.chosen()+b.tags.chosen() != "" || len(b.tags.kept) > 0
}

func (b *Screen) clearSearch() {
	b.typing = false
	b.box.SetValue("")
	b.ask()
}

func (b *Screen) boxActions() []keymap.Action {
	leave := func() { b.typing = false }
	return append(b.box.Actions(b.ask),
		keymap.Accept.Do(leave).As("results"), keymap.NextField.Do(leave).As(""), keymap.Cancel.Do(b.clearSearch).As("clear"),
		keymap.NextChoice.Do(func() { b.list.Move(1) }).As("next"), keymap.PrevChoice.Do(func() { b.list.Move(-1) }))
}

// template starts a new memory where the user is looking, or else where they are working.
func (b *Screen) template() memory.Memory {
	filter := b.found.filter
	m := memory.Memory{Namespace: filter.Namespace}
	switch {
	case filter.Project != "":
		m.SetProject(filter.Project)
	case !filter.NoProject:
		m.SetProject(b.s.Project)
	}
	return m
}
