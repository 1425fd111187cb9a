package tidy

import (
	"cmp"
	"strings"

	"tilik/engine"
	"tilik/engine/prune"
	"tilik/keymap"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const (
	groupsWidth = 22
	groupsFrom  = 64  // the least width at which the groups stay in view
	columnsFrom = 150 // from here, a comparison has room beside the list
)

// Draw gives the detail the whole width unless the window is very wide, since it sets two texts side by side.
func (p *Screen) Draw(width, height int) []string {
	p.followGroup()
	area := widget.Rect{W: width, H: height}
	lists, detail := area.Top(max(len(p.groups.Items())+2, height*2/5))
	if p.detail.Hidden = len(p.list.Items()) == 0; p.detail.Hidden && p.panes.Focus == &p.detail.Pane {
		p.panes.Focus = &p.listPane
	}
	switch {
	case len(p.found) == 0:
		lists, detail = area, widget.Rect{}
	case width >= columnsFrom:
		lists, detail = area.Left(min(width/2, 110))
	case detail.H < 6 && p.panes.Focus == &p.detail.Pane:
		lists, detail = widget.Rect{}, area
	case detail.H < 6:
		lists, detail = area, widget.Rect{}
	}
	p.placeLists(lists)
	if detail.H > 0 {
		p.panes.Place(&p.detail.Pane, detail)
	}
	p.label()
	return p.panes.Draw(p.s.Theme, height)
}

func (p *Screen) placeLists(area widget.Rect) {
	switch {
	case area.H == 0:
	case area.W >= groupsFrom:
		groups, list := area.Left(groupsWidth)
		p.panes.Place(&p.groupPane, groups)
		p.panes.Place(&p.listPane, list)
	case p.panes.Focus == &p.groupPane:
		p.panes.Place(&p.groupPane, area)
	default:
		p.panes.Place(&p.listPane, area)
	}
}

func (p *Screen) label() {
	p.listPane.Title, p.listPane.Foot = p.Label(p.s.Theme, cmp.Or(p.shown.Title(), "Suggestions")), p.list.Position()
	p.listPane.Note = cmp.Or(keymap.If(p.state == scanning, "scanning"), keymap.If(p.notice != "", "by words only"))
	current, ok := p.list.Current()
	if !ok || len(current.Memories) > 1 {
		p.detail.Show(nil)
		p.detail.Scroll.About(current.id)
		p.detail.Title = keymap.If(ok, string(current.Kind))
		return
	}
	p.detail.Show(current.Memories[0])
}

func kindStyle(t *theme.Theme, kind prune.Kind) theme.Style {
	switch kind {
	case prune.Secret:
		return t.Bad
	case prune.Conflict, prune.Retired:
		return t.Warn
	case prune.Duplicate:
		return t.Tag
	default:
		return t.Muted
	}
}

func (p *Screen) groupRow(g group, width int) []string {
	t := p.s.Theme
	name, _, _ := strings.Cut(cmp.Or(g.kind.Title(), "All"), " ")
	if g.count == 0 {
		return []string{t.Faint.Render(name)}
	}
	return []string{widget.Ends(name, kindStyle(t, g.kind).Render(engine.Number(g.count)), width)}
}

func (p *Screen) row(r row, width int) []string {
	s, t := p.s, p.s.Theme
	head := r.Memories[0]
	var kind, right string
	if p.shown == "" {
		kind = widget.Fit(kindStyle(t, r.Kind).Render(string(r.Kind)), 10)
	}
	if r.Kind == prune.Duplicate {
		right = t.Tag.Render("×" + engine.Number(len(r.IDs)))
	}
	if width >= 64 {
		right += " " + widget.Fit(t.Project.Render(s.Line(head.Project())), 12)
	}
	return []string{widget.Ends(kind+s.Title(head), right, width)}
}

func (p *Screen) empty(width int) []string {
	s := p.s
	again := s.Key(keymap.Scan) + " scans again."
	switch {
	case p.failure != nil:
		return widget.Notice(s.Theme, width, "The scan failed", shell.Explain(p.failure), again)
	case p.state == stopped:
		return widget.Notice(s.Theme, width, "The scan was stopped", again)
	case !s.State.Complete:
		return widget.Notice(s.Theme, width, "Waiting for the store to load…")
	case p.state != scanned && s.Remote():
		return widget.Notice(s.Theme, width, "Scanning…", "The first scan of a server embeds each memory on this machine, once. "+
			s.Key(keymap.Back)+" stops it, and keeps what is done.")
	case p.state != scanned:
		return widget.Notice(s.Theme, width, "Scanning…")
	case len(p.found) > 0 && p.Narrowed():
		return widget.NothingPasses(s.Theme, width, s.Key(keymap.Back))
	case len(p.found) > 0:
		return widget.Notice(s.Theme, width, "Nothing in this group", "The other groups hold "+engine.Plural(len(p.found), "suggestion", "suggestions")+".")
	}
	return widget.Notice(s.Theme, width, "Nothing to prune", cmp.Or(p.notice, "No duplicates, conflicts, secrets or junk among "+engine.Memories(s.State.Live)+"."),
		s.Key(keymap.Organise)+" renames and merges tags, and "+s.Key(keymap.ToTrash)+" opens the trash.")
}
