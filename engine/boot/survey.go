package boot

import (
	"context"
	"errors"
	"maps"
	"slices"

	"tilik/engine/journal"
	"tilik/internal/task"
	"tilik/memory"
)

// A server can list a project, but not the marked memories that belong to none. So the journal keeps their ids,
// and each briefing lists one more stretch of the namespace, to find what other clients have marked.
const stretch = 1000

func isMarked(m *memory.Memory) bool {
	_, expires := m.ExpiresAt()
	return !m.Forgotten && m.Project() == "" && (m.Pinned || expires || len(m.TagValues(memory.TriggerPrefix)) > 0)
}

// surveyServer reads the marked memories that are known and the next stretch. What it learns is left in g.survey.
func (g *gatherer) surveyServer(ctx context.Context) error {
	const readers = 8
	started := g.engine.Now()
	survey, _ := g.engine.Journal.Survey(ctx, g.engine.Namespace()) // without it, the whole namespace is listed
	g.marked = map[string]bool{}
	for _, id := range survey.Marked {
		g.marked[id] = true
	}
	known := slices.Sorted(maps.Keys(g.marked))

	group := task.NewGroup()
	group.SetLimit(readers)
	group.Go(func() error { return g.goOn(ctx, &survey) })
	for _, id := range known {
		group.Go(func() error { return g.reread(ctx, id) })
	}
	err := group.Wait()
	maps.DeleteFunc(g.marked, func(_ string, marked bool) bool { return !marked })
	survey.Marked, survey.At = slices.Sorted(maps.Keys(g.marked)), started
	g.survey = &survey
	return err
}

// goOn lists the namespace from where the last briefing stopped: to its end the first time, and afterwards for one stretch.
func (g *gatherer) goOn(ctx context.Context, survey *journal.Survey) error {
	for listed := 0; !survey.Whole || listed < stretch; {
		page, err := g.engine.Store.Page(ctx, memory.PageRequest{Namespace: g.engine.Namespace(), Cursor: survey.Cursor})
		if err != nil {
			return err
		}
		g.note(slices.DeleteFunc(slices.Clone(page.Memories), func(m memory.Memory) bool { return !isMarked(&m) })...)
		if listed, survey.Cursor = listed+len(page.Memories), page.Next; page.Next == "" {
			survey.Whole = true
			break
		}
	}
	return nil
}

func (g *gatherer) reread(ctx context.Context, id string) error {
	m, err := g.engine.Store.Get(ctx, id)
	switch {
	case err == nil && isMarked(&m) && m.Namespace == g.engine.Namespace():
		g.note(m)
	case err == nil || errors.Is(err, memory.ErrNotFound):
		g.mu.Lock()
		defer g.mu.Unlock()
		g.marked[id] = false
	default:
		return err
	}
	return nil
}

func (g *gatherer) note(marked ...memory.Memory) {
	g.add(marked)
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := range marked {
		g.marked[marked[i].ID] = true
	}
}
