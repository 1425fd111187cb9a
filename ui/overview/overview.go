// Package overview is the screen of small charts: how the store grows, and how much of it is used.
package overview

import (
	"context"
	"slices"
	"strconv"
	"time"

	"tilik/engine"
	"tilik/engine/inspect"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	show "tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// spans are the numbers of days that can be charted. The longest is always read.
var spans = []int{28, 91, 364}

// Screen shows an inspect.Overview.
type Screen struct {
	s     *shell.Shell
	panes *widget.Panes

	saves, injections, shares, top widget.Pane
	list                           widget.List[*memory.Memory]

	figures inspect.Overview
	failure error
	span    int
	series  shell.Latest
}

// New returns the screen.
func New(s *shell.Shell) *Screen {
	o := &Screen{s: s, span: 1}
	o.list = widget.List[*memory.Memory]{ID: show.ID, Row: o.row, Empty: o.empty}
	o.top = widget.Pane{Title: "Most injected", Body: &o.list}
	o.shares = widget.Pane{Body: &widget.Scroll{Content: o.shareLines}}
	o.saves = widget.Pane{Hidden: true, Body: &chart{o, func(d inspect.Day) int { return d.Saves }, func(t *theme.Theme) theme.Style { return t.Accent }}}
	o.injections = widget.Pane{Hidden: true, Body: &chart{o, func(d inspect.Day) int { return d.Injections }, func(t *theme.Theme) theme.Style { return t.Good }}}
	o.panes = widget.NewPanes(&o.top, &o.shares, &o.saves, &o.injections)
	return o
}

// Title names the tab.
func (o *Screen) Title() string { return "Overview" }

// Mouse goes to the pane under it.
func (o *Screen) Mouse(m widget.Mouse) {
	if o.panes.Mouse(m); o.panes.Focus.Hidden {
		o.panes.Focus = &o.top
	}
}

// Refresh counts again.
func (o *Screen) Refresh() {
	s, now := o.s, o.s.Now()
	s.Ask(&o.series, func(ctx context.Context) (inspect.Overview, error) {
		memories := s.Catalog.Matching(memory.Filter{Namespace: s.App.Settings.Flags.Namespace})
		return inspect.Summarise(ctx, s.App.Engine, memories, now, slices.Max(spans))
	}, func(figures inspect.Overview, err error) {
		o.figures, o.failure = figures, err
		o.list.SetItems(figures.MostInjected)
	})
}

// Actions returns the keys of the pane in focus.
func (o *Screen) Actions() []keymap.Action {
	selection := shell.Select(&o.list, show.Itself)
	return slices.Concat([]keymap.Action{
		keymap.Span.Do(func() { o.span = (o.span + 1) % len(spans) }),
		keymap.Open.Do(func() { o.s.Visit[shell.Browser]().Reveal(selection.Current.ID) }).As("browse").Unless(selection.None()),
	}, o.s.ActionsOn(selection), o.panes.Actions())
}

// Draw puts the two charts above the shares and the list. A small window keeps only those two.
func (o *Screen) Draw(width, height int) []string {
	area := widget.Rect{W: width, H: height}
	if height >= 16 && width >= 50 {
		var charts widget.Rect
		charts, area = area.Top(min(16, height*2/5))
		left, right := charts.Left(width / 2)
		o.panes.Place(&o.saves, left)
		o.panes.Place(&o.injections, right)
	}
	if width >= 72 {
		left, right := area.Left(min(width*2/5, 64))
		o.panes.Place(&o.shares, left)
		o.panes.Place(&o.top, right)
	} else {
		o.panes.Place(o.panes.Focus, area)
	}
	total, days := inspect.Sum(o.days()), " in "+strconv.Itoa(spans[o.span]/7)+" weeks"
	o.saves.Title, o.injections.Title = engine.Number(total.Saves)+" saved"+days, engine.Number(total.Injections)+" injected"+days
	o.shares.Title, o.shares.Note = engine.Memories(o.figures.Memories), strconv.Itoa(o.figures.NeverUsedPercent())+"% unused"
	o.top.Foot = o.list.Position()
	return o.panes.Draw(o.s.Theme, height)
}

func (o *Screen) days() []inspect.Day {
	return o.figures.Days[max(0, len(o.figures.Days)-spans[o.span]):]
}

func (o *Screen) shareLines(width int) []string {
	t, f := o.s.Theme, &o.figures
	lines := []string{
		widget.Share(t, t.Warn, "never used", f.NeverUsed, f.Memories, width),
		widget.Share(t, t.Tag, "auto-saved", f.AutoSaved, f.Memories, width),
		widget.Share(t, t.Accent, "pinned", f.Pinned, f.Memories, width),
		widget.Heading(t, "Types", width),
	}
	for _, kind := range widget.ByCount(f.Types) {
		lines = append(lines, widget.Share(t, t.Type(kind), t.Type(kind).Render(o.s.Line(kind)), f.Types[kind], f.Memories, width))
	}
	return lines
}

func (o *Screen) row(m *memory.Memory, width int) []string {
	t, most := o.s.Theme, o.list.Items()[0].RecallCount
	count := widget.Ends("", engine.Number(m.RecallCount)+"×", len(engine.Number(most))+3)
	return show.Row{Lines: 1, Project: true, Right: widget.Bar(t, t.Good, float64(m.RecallCount)/float64(most), 6) + t.Muted.Render(count)}.Draw(o.s, m, width)
}

func (o *Screen) empty(width int) []string {
	if o.failure != nil {
		return widget.Notice(o.s.Theme, width, "The journal cannot be read", shell.Explain(o.failure))
	}
	return widget.Notice(o.s.Theme, width, "Nothing has been injected yet", o.s.Theme.Key.Render("tilik connect")+" lets an agent recall from this store.")
}

// chart draws one figure over the chosen days, with as many days to a column as it takes to fit.
type chart struct {
	o     *Screen
	value func(inspect.Day) int
	style func(*theme.Theme) theme.Style
}

func (*chart) Actions() []keymap.Action { return nil }
func (*chart) Mouse(widget.Mouse)       {}

func (c *chart) Draw(t *theme.Theme, width, height int, _ bool) ([]string, widget.Span) {
	days := c.o.days()
	if width -= 2; len(days) == 0 || height < 2 {
		return nil, widget.Span{}
	}
	per, unit := 1, "a day"
	if len(days) > width {
		per, unit = 7, "a week"
	}
	if len(days) > 7*width {
		per, unit = 28, "in 4 weeks"
	}
	var values []int
	for column := range slices.Chunk(days, per) {
		values = append(values, c.value(inspect.Sum(column)))
	}
	columnWidth := max(1, width/len(values))
	start, _ := time.Parse(time.DateOnly, days[0].Date)
	axis := widget.Ends(start.Format("2 Jan"), "most: "+engine.Number(slices.Max(values))+" "+unit, min(width, columnWidth*len(values)))
	return widget.Indent(append(widget.Columns(c.style(t), values, columnWidth, height-1), t.Muted.Render(axis))), widget.Span{}
}
