// Package catalog holds a whole store in memory. Servers can filter and sort very little,
// so filters, counts and sorting are done here, once for all stores.
package catalog

import (
	"slices"
	"strings"
	"sync"

	"tilik/engine"
	"tilik/memory"
)

// Catalog is safe for concurrent use. The memories that it hands out never change:
// an update replaces the pointer. Callers must not write to them.
type Catalog struct {
	engine *engine.Engine

	mu       sync.RWMutex
	entries  []*entry // newest first, unless unsorted
	byID     map[string]*entry
	unsorted bool
	labels   labels
	rooms    engine.Rooms // of a server, whose listing leaves them out
	live     int
	version  int
	complete bool

	syncing sync.Mutex // one Load or Refresh at a time
	synced  syncState
}

type entry struct {
	memory  *memory.Memory // nil once dropped
	labels  []labelID
	version int // of the catalogue, when the store last confirmed this memory
}

// New returns an empty catalogue. Load fills it.
func New(e *engine.Engine) *Catalog {
	return &Catalog{engine: e, byID: map[string]*entry{}, labels: labels{ids: map[label]labelID{}}}
}

// State says how much the catalogue holds.
type State struct {
	Version  int  // grows with every change
	Live     int  // memories outside the trash
	Complete bool // a Load has finished
}

// State is cheap.
func (c *Catalog) State() State {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return State{Version: c.version, Live: c.live, Complete: c.complete}
}

// Get returns a memory, live or forgotten, or nil.
func (c *Catalog) Get(id string) *memory.Memory {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if e := c.byID[id]; e != nil {
		return e.memory
	}
	return nil
}

// Matching returns the memories that a filter picks, newest first.
func (c *Catalog) Matching(filter memory.Filter) []*memory.Memory {
	var picked []*memory.Memory
	c.scan(func(entries []*entry) {
		for _, e := range entries {
			if filter.Match(e.memory) {
				picked = append(picked, e.memory)
			}
		}
	})
	return picked
}

// Apply shows the changes of an outcome at once, without asking the store.
func (c *Catalog) Apply(changes []memory.Change) {
	c.write(func() {
		for _, change := range changes {
			after := change.After
			if before := change.Before; before != nil {
				if before.ID != after.ID {
					c.drop(before.ID)
				}
				after.RecallCount = max(after.RecallCount, before.RecallCount)
				after.AccessCount = max(after.AccessCount, before.AccessCount)
				c.noteRooms(&after)
			}
			c.put(after)
		}
	})
}

// Remove drops memories that were deleted for good.
func (c *Catalog) Remove(ids []string) {
	c.write(func() {
		for _, id := range ids {
			c.drop(id)
		}
	})
}

// noteRooms follows a write that changed a server's rooms. Any other write leaves them nil.
func (c *Catalog) noteRooms(m *memory.Memory) {
	if c.rooms != nil && m.Rooms != nil {
		c.rooms[m.ID] = m.Rooms
	}
}

func (c *Catalog) putAll(memories []memory.Memory) {
	c.write(func() {
		for _, m := range memories {
			c.put(m)
		}
	})
}

func (c *Catalog) write(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

// put keeps the pointer of a memory that has not changed, so that what was drawn from it stays valid.
func (c *Catalog) put(m memory.Memory) {
	if rooms, ok := c.rooms[m.ID]; ok {
		m.Rooms = rooms
	}
	e := c.byID[m.ID]
	if e != nil && identical(e.memory, &m) {
		e.version = c.version
		return
	}
	if e == nil {
		e = &entry{}
		c.unsorted = c.unsorted || len(c.entries) > 0 && newestFirst(c.entries[len(c.entries)-1].memory, &m) > 0
		c.entries = append(c.entries, e)
		c.byID[m.ID] = e
	} else {
		c.unsorted = c.unsorted || !e.memory.CreatedAt.Equal(m.CreatedAt)
		c.count(e.memory, -1)
	}
	c.version++
	e.labels = c.labels.of(&m)
	e.memory, e.version = &m, c.version
	c.count(&m, +1)
}

func (c *Catalog) drop(id string) {
	if e := c.byID[id]; e != nil {
		c.count(e.memory, -1)
		delete(c.byID, id)
		e.memory, c.unsorted = nil, true
		c.version++
	}
}

func (c *Catalog) count(m *memory.Memory, change int) {
	if !m.Forgotten {
		c.live += change
	}
}

// scan reads the entries in order.
func (c *Catalog) scan(read func([]*entry)) {
	c.mu.RLock()
	for c.unsorted {
		c.mu.RUnlock()
		c.write(c.sort)
		c.mu.RLock()
	}
	defer c.mu.RUnlock()
	read(c.entries)
}

// sort merges the few entries that arrived out of order into the long run that did not.
func (c *Catalog) sort() {
	entries := slices.DeleteFunc(c.entries, func(e *entry) bool { return e.memory == nil })
	order := func(a, b *entry) int { return newestFirst(a.memory, b.memory) }
	run := min(1, len(entries))
	for run < len(entries) && order(entries[run-1], entries[run]) <= 0 {
		run++
	}
	sorted, late := entries[:run], entries[run:]
	slices.SortStableFunc(late, order)
	merged := make([]*entry, 0, len(entries))
	for _, e := range late {
		before, _ := slices.BinarySearchFunc(sorted, e, order)
		merged, sorted = append(append(merged, sorted[:before]...), e), sorted[before:]
	}
	merged = append(merged, sorted...)
	c.entries, c.unsorted = merged, false
}

func newestFirst(a, b *memory.Memory) int {
	if order := b.CreatedAt.Compare(a.CreatedAt); order != 0 {
		return order
	}
	return strings.Compare(b.ID, a.ID)
}

func identical(a, b *memory.Memory) bool {
	return a.Same(b) && a.Forgotten == b.Forgotten && a.ForgetReason == b.ForgetReason && a.UpdatedAt.Equal(b.UpdatedAt) &&
		a.RecallCount == b.RecallCount && a.AccessCount == b.AccessCount && memory.SameSet(a.Rooms, b.Rooms)
}
