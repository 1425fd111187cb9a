package engine

import (
	"context"
	"errors"
	"slices"

	"tilik/memory"
)

// ErrStop ends a Walk early without an error.
var ErrStop = errors.New("stop")

// Walk streams a listing page by page, newest first, each memory once and with its true counts.
func (e *Engine) Walk(ctx context.Context, request memory.PageRequest, visit func([]memory.Memory) error) error {
	seen := map[string]struct{}{}
	for {
		page, err := e.Store.Page(ctx, request)
		if err != nil {
			return err
		}
		fresh := slices.DeleteFunc(page.Memories, func(m memory.Memory) bool {
			_, repeated := seen[m.ID]
			seen[m.ID] = struct{}{}
			return repeated
		})
		if err = e.AddCounts(ctx, fresh); err == nil {
			err = visit(fresh)
		}
		if errors.Is(err, ErrStop) || err == nil && page.Next == "" {
			return nil
		}
		if err != nil {
			return err
		}
		// Only the first page is worth keeping small.
		request.Cursor, request.Limit = page.Next, 0
	}
}

// Trash returns the store's trash and the journal's copies of what that lacks, last forgotten first.
// isLive weeds out copies that someone has restored; if it is nil, the store is asked.
func (e *Engine) Trash(ctx context.Context, isLive func(id string) bool) ([]memory.Memory, error) {
	var trash []memory.Memory
	places := map[string]int{}
	err := e.Walk(ctx, memory.PageRequest{Trash: true}, func(page []memory.Memory) error {
		for _, m := range page {
			places[m.ID] = len(trash)
			trash = append(trash, m)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	copies, err := e.Journal.Trash(ctx)
	if err != nil {
		return nil, err
	}
	copies = slices.DeleteFunc(copies, func(kept memory.Memory) bool {
		place, inStore := places[kept.ID]
		if inStore {
			// The server gives its own reason, which would pass for its having retired the memory.
			trash[place].ForgetReason = kept.ForgetReason
		}
		return inStore
	})
	if len(copies) > 0 && isLive == nil {
		if isLive, err = e.liveIDs(ctx); err != nil {
			return nil, err
		}
	}
	trash = append(trash, slices.DeleteFunc(copies, func(m memory.Memory) bool { return isLive(m.ID) })...)
	slices.SortStableFunc(trash, func(a, b memory.Memory) int { return b.ForgottenAt.Compare(a.ForgottenAt) })
	return trash, nil
}

func (e *Engine) liveIDs(ctx context.Context) (func(string) bool, error) {
	live := map[string]bool{}
	err := e.Walk(ctx, memory.PageRequest{}, func(page []memory.Memory) error {
		for _, m := range page {
			live[m.ID] = true
		}
		return nil
	})
	return func(id string) bool { return live[id] }, err
}

// Get returns a memory by its full id, from the journal's trash if the store has deleted it.
func (e *Engine) Get(ctx context.Context, id string) (memory.Memory, error) {
	m, err := e.Store.Get(ctx, id)
	if errors.Is(err, memory.ErrNotFound) {
		if copies, _ := e.Journal.Trashed(ctx, id); len(copies) == 1 && copies[0].ID == id {
			m, err = copies[0], nil
		}
	}
	if err != nil {
		return m, err
	}
	one := []memory.Memory{m}
	err = e.AddCounts(ctx, one)
	return one[0], err
}

// Rooms maps a memory's id to the rooms that it is in.
type Rooms map[string][]string

// Rooms reads the store's rooms. It is empty for a store without any.
func (e *Engine) Rooms(ctx context.Context) (Rooms, error) {
	keeper, ok := e.Store.(memory.RoomKeeper)
	if !ok {
		return Rooms{}, nil
	}
	members, err := keeper.Rooms(ctx)
	rooms := Rooms{}
	for room, ids := range members {
		for _, id := range ids {
			rooms[id] = append(rooms[id], room)
			slices.Sort(rooms[id])
		}
	}
	return rooms, err
}

// Fill sets the rooms of the memories that are in any.
func (r Rooms) Fill(memories []memory.Memory) {
	for i := range memories {
		if rooms, ok := r[memories[i].ID]; ok {
			memories[i].Rooms = rooms
		}
	}
}
