package browse

import (
	"context"
	"reflect"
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
	filter  memory.Filter
	text    string // what is left of the search box after its filter words
	order   memory.Order
	limit   int    // of search results
	literal bool   // only the memories that hold every word
	tag     string // the part of the filter that the cursor in Tags gives
	home    string // the project to start on, if it has memories
}

// found is the answer to a query.
type found struct {
	query
	counts
	rows     []*memory.Memory
	answered bool
	err      error

	similarity map[string]float64
	marker     inspect.Marker
	degraded   string // why the search went by keyword only
}

type counts struct {
	view     catalog.View
	tags     []catalog.Count // counted without query.tag, to show what another would give
	inAnyTag int
}

func (b *Screen) query() (query, error) {
	base := memory.Filter{Namespace: b.namespaces.chosen(), Project: b.projects.chosen(), Tags: slices.Clone(b.tags.kept)}
	if base.Project == none {
		base.Project, base.NoProject = "", true
	}
	filter, text, err := memory.ParseFilter(base, b.box.Value(), b.s.Now())
	q := query{filter: filter, text: text, order: b.order, limit: b.limit, literal: b.literal}
	if strings.TrimSpace(text) == "" {
		q.text = ""
	}
	if tag := b.tags.chosen(); tag != "" && !slices.Contains(filter.Tags, tag) {
		q.tag = tag
		q.filter.Tags = append(q.filter.Tags, tag)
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
	b.literal, b.marking = false, false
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
	s, before := b.s, b.found
	b.stale, b.series.Settles = false, b.rewind || !s.Loading
	s.AskAfter(&b.series, pause, func(ctx context.Context) (found, error) { return find(ctx, s, q, before) }, b.show)
}

// find answers a query. While only its text changes, the counts of the answer before still hold.
func find(ctx context.Context, s *shell.Shell, q query, before found) (found, error) {
	f := found{query: q, answered: true, counts: before.counts}
	if !before.answered || q.home != "" || q.order != before.order || q.tag != before.tag ||
		before.view.Version != s.Catalog.State().Version || !reflect.DeepEqual(q.filter, before.filter) {
		f.count(s.Catalog)
	}
	if q.text == "" {
		f.rows = f.view.Memories
		return f, nil
	}
	// If none holds every word, the ranking stays. Once they are listed, forgetting them all leaves an empty list.
	if f.literal = q.literal && (f.holdingEveryWord(ctx) || before.literal); f.literal {
		return f, nil
	}
	return f, f.search(ctx, s)
}

func (f *found) count(c *catalog.Catalog) {
	f.view = c.Select(f.filter, f.order)
	if at := slices.IndexFunc(f.view.Projects, func(p catalog.Count) bool { return strings.EqualFold(p.Name, f.home) }); at >= 0 {
		f.filter.Project = f.view.Projects[at].Name
		f.view = c.Select(f.filter, f.order)
	}
	wider := f.view
	if f.tag != "" {
		filter := f.filter
		filter.Tags = filter.Tags[:len(filter.Tags)-1]
		wider = c.Select(filter, memory.Newest)
	}
	f.tags, f.inAnyTag = wider.Tags, len(wider.Memories)
}

func (b *Screen) show(f found, err error) {
	f.err = err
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

	if b.list.SetItems(f.rows); b.rewind {
		b.list.Rewind()
	}
	if b.literal = f.literal; b.marking {
		b.markFound()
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
