package browse

import (
	"strings"

	"tilik/engine"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// sideFrom is the least width at which the side panes stay in view.
const sideFrom = 72

// Draw lays the panes out. In a narrow window the side panes show only while one has the focus.
func (b *Screen) Draw(width, height int) []string {
	area := widget.Rect{W: width, H: height}
	inSide := b.panes.Focus != &b.results && b.panes.Focus != &b.detail.Pane
	switch {
	case width >= sideFrom:
		side, rest := area.Left(min(32, max(22, width/6)))
		b.placeSide(side)
		b.placeMain(rest)
	case inSide && width >= 50:
		side, rest := area.Left(22)
		b.placeSide(side)
		b.panes.Place(&b.results, rest)
	case inSide:
		b.placeSide(area)
	default:
		b.placeMain(area)
	}
	b.extendSearch()
	current, _ := b.list.Current()
	b.detail.Show(current)
	b.detail.Marker = b.found.marker
	b.label(b.results.Width())
	return b.panes.Draw(b.s.Theme, height)
}

// placeMain gives an empty list the detail's room too, unless a search is being typed, when panes must not jump.
func (b *Screen) placeMain(area widget.Rect) {
	if b.detail.Hidden = len(b.list.Items()) == 0; b.detail.Hidden && b.panes.Focus == &b.detail.Pane {
		b.panes.Focus = &b.results
	}
	if b.detail.Hidden && !b.typing && (b.s.State.Complete || b.s.Outage != nil) {
		b.panes.Place(&b.results, area)
	} else {
		b.panes.PlacePair(&b.results, &b.detail.Pane, area)
	}
}

func (b *Screen) placeSide(area widget.Rect) {
	if area.H < 12 {
		only := &b.projects.Pane
		if b.panes.Focus == &b.namespaces.Pane || b.panes.Focus == &b.tags.Pane {
			only = b.panes.Focus
		}
		b.panes.Place(only, area)
		return
	}
	// Sized for the whole store, so that the panes stand still while the filter changes.
	namespaces := max(len(b.namespaces.Items()), len(b.s.Names.Namespaces)+1)
	projects := max(len(b.projects.Items()), len(b.s.Names.Projects)+2)
	top, rest := area.Top(min(namespaces+2, max(4, area.H/4)))
	middle, bottom := rest.Top(min(projects+2, rest.H/2))
	b.panes.Place(&b.namespaces.Pane, top)
	b.panes.Place(&b.projects.Pane, middle)
	b.panes.Place(&b.tags.Pane, bottom)
}

// label writes on the list's frame: the search box or what is listed, and how it is sorted.
func (b *Screen) label(width int) {
	f, pane := &b.found, &b.results
	pane.Foot, pane.Note = b.list.Position()+keymap.If(b.capped(), "+"), ""
	switch {
	case b.s.Loading && !b.s.State.Complete:
		pane.Note = "loading"
	case f.literal:
		pane.Note = "every word"
	case f.text != "" && f.degraded != "":
		pane.Note = "keywords only"
	case f.text == "" && f.order != memory.Newest && f.answered:
		pane.Note = "by " + string(f.order)
	}
	if b.typing || b.box.Value() != "" {
		room := width - widget.Width(pane.Note) - 9
		pane.Title = "/ " + strings.TrimRight(b.box.Draw(b.s.Theme, room, b.typing), " ")
		return
	}
	pane.Title = "Memories" + b.scope()
}

// scope says what the side panes have chosen, such as " in paygate #db".
func (b *Screen) scope() string {
	var words []string
	filter := &b.found.filter
	if filter.Namespace != "" {
		words = append(words, filter.Namespace)
	}
	switch {
	case filter.Project != "":
		words = append(words, filter.Project)
	case filter.NoProject:
		words = append(words, "no project")
	}
	scope := keymap.If(len(words) > 0, " in "+strings.Join(words, " / "))
	scope += strings.Join(append([]string{""}, filter.Tags...), " #")
	return keymap.If(scope != "", " "+b.s.Line(scope))
}

// results is the list, under a line for the search box's suggestions or mistake.
type results struct {
	*widget.List[*memory.Memory]
	b     *Screen
	above int
}

func (r *results) Draw(t *theme.Theme, width, height int, focused bool) ([]string, widget.Span) {
	var above []string
	b := r.b
	switch suggestions := b.box.Suggestions(t, width-1); {
	case b.typing && suggestions != "":
		above = []string{" " + suggestions}
	case b.mistake != nil:
		above = widget.Indent(widget.Styled(t.Warn, "▲ "+shell.Explain(b.mistake), width-2))
	}
	r.above, r.RowHeight = len(above), inspect.RowLines(width, height)
	lines, bar := r.List.Draw(t, width, max(1, height-r.above), focused)
	return append(above, lines...), bar
}

func (r *results) Mouse(m widget.Mouse) {
	if m.Y -= r.above; m.Y >= 0 || m.Wheel != 0 {
		r.List.Mouse(m)
	}
}

func (b *Screen) row(m *memory.Memory, width int) []string {
	row := inspect.Row{Lines: b.list.RowHeight, Project: b.found.filter.Project == "", Marker: b.found.marker}
	if cosine, ok := b.found.similarity[m.ID]; ok {
		row.Right = widget.Similarity(b.s.Theme, cosine)
	} else if b.found.text != "" && !b.found.literal {
		row.Right = b.s.Theme.Muted.Render("  by words") // a server gives no similarity for these
	}
	return row.Draw(b.s, m, width)
}

func (b *Screen) empty(width int) []string {
	s, f := b.s, &b.found
	notice := func(headline string, steps ...string) []string {
		return widget.Notice(s.Theme, width, headline, steps...)
	}
	switch {
	case s.Outage != nil && !s.State.Complete:
		return notice("The store cannot be read", shell.Explain(s.Outage), "tilik keeps trying. "+s.Key(keymap.Refresh)+" tries now, and "+s.Key(keymap.Stores)+" switches to another store.")
	case f.err != nil:
		return notice("The search failed", s.Theme.Bad.Render(shell.Explain(f.err)), s.Key(keymap.Back)+" goes back to the list.")
	case !f.view.Complete:
		return []string{"", s.Theme.Muted.Render("Loading…")}
	case f.filter.Trash && f.text == "":
		return notice("The trash is empty"+b.scope(), s.Key(keymap.Trash)+" goes back.")
	case f.view.Live == 0 && !f.filter.Trash:
		return b.welcome(width)
	case b.narrowed() && b.box.Value() != "":
		return notice("Nothing matches"+b.scope(), s.Key(keymap.Back)+" clears the search, and again shows all "+engine.Memories(f.view.Live)+".")
	}
	return notice("Nothing matches"+b.scope(), s.Key(keymap.Back)+" shows all "+engine.Memories(f.view.Live)+".")
}

func (b *Screen) welcome(width int) []string {
	s, t := b.s, b.s.Theme
	lines := widget.Notice(t, width, "No memories yet", "")
	lines = lines[:len(lines)-1]
	first := [2]string{s.Keys.Key(keymap.Learn), "Learn from past conversations"}
	if key, waiting := s.AwaitingReview(); waiting > 0 {
		first = [2]string{key, "Review the " + engine.Plural(waiting, "takeaway that waits", "takeaways that wait")}
	}
	for _, step := range [][2]string{
		first,
		{s.Keys.Key(keymap.New), "Write the first one yourself"},
		{"tilik connect", "Let your agents save and recall"},
		{"tilik demo", "Look around a store of samples"},
	} {
		lines = append(lines, widget.Labelled(t, t.Key.Render(step[0]), step[1], 15, width)...)
	}
	return lines
}
