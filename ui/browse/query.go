package browse

import (
	"context"
	"slices"
	"strings"
	"time"

	"tilik/engine/catalog"
	"tilik/memory"
	"tilik/ui/inspect"
	"tilik/ui/shell"
)

// query is all that decides the rows.
type query struct {
	filter memory.Filter
	text   string // what is left of the search box after its filter words
	order  memory.Order
	limit  int    // of search results
	tag    string // the part of the filter that the cursor in Tags gives
	home   string // the project to start on, if it has memories
}

// found is the answer to a query.
type found struct {
	query
	view     catalog.View
	tags     []catalog.Count // counted without query.tag, to show what another would give
	inAnyTag int
	answered bool

	similarity map[string]float64
	marker     inspect.Marker
	degraded   string // why the search went by keyword only
}

func (b *Screen) query() (query, error) {
	base := memory.Filter{Namespace: b.namespaces.chosen(), Project: b.projects.chosen(), Tags: slices.Clone(b.tags.kept)}
	if base.Project == none {
		base.Project, base.NoProject = "", true
	}
	filter, text, err := memory.ParseFilter(base, b.box.Value(), b.s.Now())
	q := query{filter: filter, text: text, order: b.order, limit: b.limit}
	if strings.TrimSpace(text) == "" {
		q.text = ""
	}
	if tag := b.tags.chosen(); tag != "" && !slices.Contains(filter.Tags, tag) {
		q.tag, q.filter.Tags = tag, append(filter.Tags, tag)
	}
	if !b.settled {
		q.home = b.s.Project
	}
	return q, err
}

// Refresh asks the same question of memories that have changed.
func (b *Screen) Refresh() {
	if b.stale = b.series.Waiting(); !b.stale {
		b.run(0)
	}
}

// ask shows the rows for what the user has just chosen.
func (b *Screen) ask() { b.askAfter(0) }

func (b *Screen) askAfter(pause time.Duration) {
	b.settled, b.rewind, b.limit = true, true, firstHits
	b.run(pause)
}

func (b *Screen) run(pause time.Duration) {
	q, err := b.query()
	if b.mistake = err; err != nil {
		return // a filter word may be half typed, so the rows stay
	}
	if q.text == "" {
		pause = 0
	}
	s := b.s
	b.stale, b.series.Settles = false, b.rewind || !s.Loading
	shell.AskAfter(s, &b.series, pause, func(ctx context.Context) (found, error) { return find(ctx, s, q) }, b.show)
}

func find(ctx context.Context, s *shell.Shell, q query) (found, error) {
	f := found{query: q, answered: true, view: s.Catalog.Select(q.filter, q.order)}
	if at := slices.IndexFunc(f.view.Projects, func(c catalog.Count) bool { return strings.EqualFold(c.Name, q.home) }); at >= 0 {
		f.filter.Project = f.view.Projects[at].Name
		f.view = s.Catalog.Select(f.filter, q.order)
	}
	wider := f.view
	if q.tag != "" {
		filter := f.filter
		filter.Tags = filter.Tags[:len(filter.Tags)-1]
		wider = s.Catalog.Select(filter, memory.Newest)
	}
	f.tags, f.inAnyTag = wider.Tags, len(wider.Memories)
	if q.text == "" {
		return f, nil
	}
	return f, f.search(ctx, s)
}

func (b *Screen) show(f found, err error) {
	if err != nil {
		b.s.Fail(err)
		f.view.Memories = nil
	}
	if !b.settled && f.filter.Project != "" {
		b.projects.choose(f.filter.Project)
		b.rewind = true
	}
	b.settled = b.settled || f.filter.Project != "" || f.view.Complete
	b.found = f

	projects := f.view.Projects
	if f.view.InNoProject > 0 && len(projects) > 0 {
		projects = append(slices.Clip(projects), catalog.Count{Name: none, Count: f.view.InNoProject})
	}
	b.namespaces.fill(f.view.InAnyNamespace, f.view.Namespaces)
	b.projects.fill(f.view.InAnyProject, projects)
	b.tags.fill(f.inAnyTag, f.tags)

	if b.list.SetItems(f.view.Memories); b.rewind {
		b.list.Rewind()
	}
	if b.rewind = false; b.stale {
		b.run(0)
		return
	}
	for _, id := range []string{b.s.Touched, b.reveal} {
		if id != "" {
			b.list.Select(id)
		}
	}
	b.s.Touched, b.reveal = "", ""
}
