package boot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/internal/task"
	"tilik/memory"
)

// newest is how many of the latest memories are read, in the project and in the whole namespace.
const newest = 60

// marker is a store that lists the pinned, triggered and expiring memories of a namespace without a full listing.
type marker interface {
	Marked(ctx context.Context, namespace string) ([]memory.Memory, error)
}

// gatherer collects the memories in scope from reads that run together.
type gatherer struct {
	engine  *engine.Engine
	project string

	mu    sync.Mutex
	found map[string]memory.Memory
	read  bool // some read has answered

	// On a server only.
	marked map[string]bool
	survey *journal.Survey
}

// gather returns the memories that a briefing may name, newest first. It fails only if nothing could be read.
func (g *gatherer) gather(ctx context.Context) (memories []memory.Memory, warnings []string, err error) {
	e := g.engine
	err = g.readAll(ctx)
	switch {
	case err == nil:
	case !g.read:
		return nil, nil, err
	case errors.Is(err, context.DeadlineExceeded):
		warnings = append(warnings, "the store was too slow to list in full, so older pinned memories and triggers may be missing")
	default:
		warnings = append(warnings, "part of the store could not be read, so some memories may be missing: "+err.Error())
	}
	memories = slices.SortedFunc(maps.Values(g.found), func(a, b memory.Memory) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(b.ID, a.ID))
	})
	return slices.DeleteFunc(memories, func(m memory.Memory) bool {
		_, successorIsAtHand := g.found[m.SupersededBy()]
		return successorIsAtHand || !e.IsCurrent(ctx, &m)
	}), warnings, nil
}

func (g *gatherer) readAll(ctx context.Context) error {
	store, namespace := g.engine.Store, g.engine.Namespace()
	if marker, ok := store.(marker); ok {
		marked, err := marker.Marked(ctx, namespace)
		if err == nil {
			g.add(marked)
		}
		return cmp.Or(err, g.list(ctx, "", false), g.listProject(ctx, false))
	}
	// A server must be listed, for as long as the hook can spare.
	spare := g.engine.Settings.Deadline
	if deadline, ok := ctx.Deadline(); ok {
		spare = min(spare, time.Until(deadline))
	}
	listing, cancel := context.WithTimeout(ctx, spare*3/4)
	defer cancel()
	group := task.NewGroup()
	group.Go(func() error { return g.listProject(listing, true) })
	group.Go(func() error { return g.list(listing, "", false) })
	group.Go(func() error { return g.surveyServer(listing) })
	err := group.Wait()
	if err != nil && listing.Err() != nil && g.read {
		return listing.Err()
	}
	return err
}

// listProject lists the project under each spelling of its tag.
func (g *gatherer) listProject(ctx context.Context, whole bool) error {
	if g.project == "" {
		return nil
	}
	tags, err := g.engine.Spellings(ctx, g.engine.Namespace(), memory.ProjectPrefix+g.project)
	for i := 0; i < len(tags) && err == nil; i++ {
		err = g.list(ctx, tags[i], whole)
	}
	return err
}

// list reads the newest memories with a tag, or all of them.
func (g *gatherer) list(ctx context.Context, tag string, whole bool) error {
	request := memory.PageRequest{Namespace: g.engine.Namespace(), Tag: tag, Limit: newest}
	for {
		page, err := g.engine.Store.Page(ctx, request)
		if err != nil {
			return err
		}
		if g.add(page.Memories); !whole || page.Next == "" {
			return nil
		}
		request.Cursor, request.Limit = page.Next, 0
	}
}

func (g *gatherer) add(memories []memory.Memory) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.read = true
	for _, m := range memories {
		if m.InScope(g.project) {
			g.found[m.ID] = m
		}
	}
}
