package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"tilik/memory"
)

const shortestTail = 4

// Resolve finds one memory, in the trash too, by its id, the tail of its id, or its alias. None is a pattern.
func (e *Engine) Resolve(ctx context.Context, ref string) (memory.Memory, error) {
	found, err := e.ResolveAll(ctx, []string{ref})
	if err != nil {
		return memory.Memory{}, err
	}
	return found[0], nil
}

// ResolveAll is Resolve for many references. It fails unless each names exactly one memory.
func (e *Engine) ResolveAll(ctx context.Context, refs []string) ([]memory.Memory, error) {
	tails := tailIndex{engine: e}
	found := make([]memory.Memory, len(refs))
	for i, ref := range refs {
		ref = strings.Trim(ref, " []")
		matches, err := e.matches(ctx, ref, &tails)
		if err == nil && len(matches) == 0 {
			matches, err = e.formerlyCalled(ctx, ref)
		}
		switch {
		case err != nil:
			return nil, err
		case len(matches) == 0:
			return nil, memory.Errorf(memory.ErrNotFound, "no memory has the id or alias %.40q; ids are shown by list and search", ref)
		case len(matches) > 1:
			return nil, memory.Errorf(memory.ErrInvalid, "%q fits %s, among them %s and %s; give more of the id", ref, Memories(len(matches)), matches[0].ID, matches[1].ID)
		}
		found[i] = matches[0]
	}
	return found, nil
}

func (e *Engine) matches(ctx context.Context, ref string, tails *tailIndex) ([]memory.Memory, error) {
	if id, err := uuid.Parse(ref); err == nil {
		m, err := e.Get(ctx, id.String())
		if !errors.Is(err, memory.ErrNotFound) {
			return []memory.Memory{m}, err
		}
	}
	if memory.ValidateName("alias", ref) != nil || CheckNames(ref) != nil {
		return nil, nil //nolint:nilerr // what cannot be an alias or an id names nothing
	}
	lower := strings.ToLower(ref)
	isTail := len(ref) >= shortestTail && strings.Trim(lower, "0123456789abcdef-") == ""
	if isTail {
		if matches, err := tails.find(ctx, lower); err != nil || len(matches) > 0 {
			return matches, err
		}
	}
	alias := memory.AliasPrefix + strings.TrimPrefix(lower, memory.AliasPrefix)
	matches, err := e.List(ctx, memory.Filter{Namespace: e.Namespace(), Tags: []string{alias}}, 0)
	// An import may have brought ids that are not hexadecimal.
	if finder, ok := e.Store.(memory.Finder); ok && err == nil && len(matches) == 0 && !isTail {
		matches, err = finder.FindByTail(ctx, ref)
		matches = slices.DeleteFunc(matches, func(m memory.Memory) bool { return m.ID != ref && memory.ShortID(m.ID) != ref })
	}
	return matches, err
}

// formerlyCalled finds a memory by the id that it had in the outbox or in an import, which a server has replaced.
func (e *Engine) formerlyCalled(ctx context.Context, ref string) (matches []memory.Memory, _ error) {
	ids, err := e.Journal.FormerIDs(ctx)
	for former, current := range ids {
		if strings.EqualFold(former, ref) || strings.EqualFold(memory.ShortID(former), ref) {
			m, err := e.Get(ctx, current)
			if err == nil {
				matches = append(matches, m)
			} else if !errors.Is(err, memory.ErrNotFound) {
				return nil, err
			}
		}
	}
	return matches, err
}

// tailIndex finds ids by their tail. A server has to be listed for that, at most once.
type tailIndex struct {
	engine  *Engine
	request memory.PageRequest
	listed  map[string]memory.Memory
	done    bool
}

func (t *tailIndex) find(ctx context.Context, tail string) ([]memory.Memory, error) {
	if finder, ok := t.engine.Store.(memory.Finder); ok {
		return finder.FindByTail(ctx, tail)
	}
	matches := t.matching(tail)
	// A tail as long as lists show is taken to be unique, so the listing can stop at it.
	for !t.done && (len(matches) == 0 || len(tail) < memory.ShortIDLength) {
		if err := t.listMore(ctx); err != nil {
			return nil, err
		}
		matches = t.matching(tail)
	}
	return matches, t.engine.AddCounts(ctx, matches)
}

func (t *tailIndex) matching(tail string) []memory.Memory {
	var matches []memory.Memory
	for id, m := range t.listed {
		if strings.HasSuffix(id, tail) {
			matches = append(matches, m)
		}
	}
	return matches
}

// listMore reads the next page of live memories, and the trash after the last.
func (t *tailIndex) listMore(ctx context.Context) error {
	page, err := t.engine.Store.Page(ctx, t.request)
	if err != nil {
		return err
	}
	t.add(page.Memories)
	if t.request.Cursor = page.Next; page.Next != "" {
		return nil
	}
	t.done = true
	trash, err := t.engine.Trash(ctx, func(id string) bool { _, live := t.listed[id]; return live })
	t.add(trash)
	return err
}

func (t *tailIndex) add(memories []memory.Memory) {
	if t.listed == nil {
		t.listed = map[string]memory.Memory{}
	}
	for _, m := range memories {
		t.listed[m.ID] = m
	}
}
