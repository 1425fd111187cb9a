package engine

import (
	"context"
	"slices"
	"strings"

	"tilik/memory"
)

// mostListings is the number of tags past which one listing of everything is quicker than one for each.
const mostListings = 32

// List returns the memories that a filter picks, newest first. A limit of 0 means all.
func (e *Engine) List(ctx context.Context, filter memory.Filter, limit int) (_ []memory.Memory, err error) {
	l := listing{filter: filter, limit: limit, picked: []memory.Memory{}, earlier: map[string]bool{}}
	if filter.Room != "" {
		if l.rooms, err = e.Rooms(ctx); err != nil {
			return nil, err
		}
	}
	if filter.Trash {
		trash, err := e.Trash(ctx, nil)
		_ = l.pick(trash)
		return l.picked, err
	}
	if CheckNames(slices.Concat([]string{filter.Namespace, filter.Project}, filter.Tags, filter.AnyTag)...) != nil {
		filter = memory.Filter{} // a credential must not be sent, so everything is listed and then picked from
	}
	tags, err := e.tagsToList(ctx, &filter)
	for i := 0; i < len(tags) && err == nil; i++ {
		l.startWalk()
		err = e.Walk(ctx, memory.PageRequest{Namespace: filter.Namespace, Tag: tags[i], Limit: limit}, l.pick)
	}
	if len(tags) > 1 {
		slices.SortStableFunc(l.picked, func(a, b memory.Memory) int { return memory.Newest.Compare(&a, &b) })
	}
	if limit > 0 {
		l.picked = l.picked[:min(limit, len(l.picked))]
	}
	return l.picked, err
}

// listing gathers what a filter picks from one or more walks.
type listing struct {
	filter  memory.Filter
	rooms   Rooms
	limit   int // for each walk
	picked  []memory.Memory
	earlier map[string]bool // the ids that earlier walks picked
}

func (l *listing) startWalk() {
	for _, m := range l.picked[len(l.earlier):] {
		l.earlier[m.ID] = true
	}
}

func (l *listing) pick(page []memory.Memory) error {
	l.rooms.Fill(page)
	for i := range page {
		if l.filter.Match(&page[i]) && !l.earlier[page[i].ID] {
			if l.picked = append(l.picked, page[i]); len(l.picked)-len(l.earlier) == l.limit {
				return ErrStop
			}
		}
	}
	return nil
}

// tagsToList returns tags whose listings together hold all that the filter picks. The tag "" lists everything.
func (e *Engine) tagsToList(ctx context.Context, filter *memory.Filter) ([]string, error) {
	switch {
	case len(filter.Tags) > 0:
		return filter.Tags[:1], nil
	case len(filter.AnyTag) > 0 && len(filter.AnyTag) <= mostListings:
		return e.Spellings(ctx, filter.Namespace, filter.AnyTag...)
	case filter.Project != "" && !filter.NoProject:
		return e.Spellings(ctx, filter.Namespace, memory.ProjectPrefix+filter.Project)
	}
	return []string{""}, nil
}

// Spellings returns the tags under which the store lists the memories that have one of these in any letter case.
func (e *Engine) Spellings(ctx context.Context, namespace string, tags ...string) (spellings []string, err error) {
	prefix := ""
	if len(tags) == 1 {
		prefix = tags[0]
	}
	named, err := e.Store.Tags(ctx, namespace, prefix)
	for _, tag := range tags {
		found := slices.DeleteFunc(slices.Clone(named), func(other string) bool { return !strings.EqualFold(other, tag) })
		if len(found) == 0 {
			found = []string{tag} // a server may hold a tag that it cannot name
		}
		spellings = append(spellings, found...)
	}
	slices.Sort(spellings)
	return slices.Compact(spellings), err
}
