// Package review is the queue of what agents did to the store unattended, and the user's decisions on it.
package review

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/memory"
)

// Kind says why an item is in the queue.
type Kind string

// The five kinds.
const (
	Saved   Kind = "saved"   // auto-saved, and not yet reviewed on any machine
	Held    Kind = "held"    // only on this machine, and never injected
	Skipped Kind = "skipped" // listed on request
	Edited  Kind = "edited"  // by an agent
	Deleted Kind = "deleted" // by an agent
)

// Item is one thing to review.
type Item struct {
	// Key identifies the item for as long as it is in the queue, and ends in the id of its memory.
	Key  string    `json:"key"`
	Kind Kind      `json:"kind"`
	At   time.Time `json:"at"`
	// Memory is the takeaway, or what an agent left. Change it before Keep to edit or retag it.
	Memory memory.Memory `json:"memory"`
	// Before is the memory before an agent's changes.
	Before   *memory.Memory `json:"before,omitempty"`
	Reason   string         `json:"reason"`
	Agent    string         `json:"agent,omitempty"`
	LapsesAt time.Time      `json:"lapses_at,omitzero"`

	stored  *memory.Memory // as the store had it, for a Saved item
	capture int64
	entries []journal.Entry
}

// Queue is what waits for review, newest first, and how earlier reviews went.
type Queue struct {
	Items    []Item `json:"items"`
	Kept     int    `json:"kept"`
	Rejected int    `json:"rejected"`
}

// KeepRate is the share of the reviewed takeaways that were kept. It is not known until one has been reviewed.
func (q *Queue) KeepRate() (rate float64, known bool) {
	return float64(q.Kept) / float64(max(1, q.Kept+q.Rejected)), q.Kept+q.Rejected > 0
}

// AutoSaved lists what Load needs from the store, for a caller that does not hold it already.
func AutoSaved(ctx context.Context, e *engine.Engine) ([]memory.Memory, error) {
	return e.List(ctx, memory.Filter{Tags: []string{memory.AutoSaveTag}}, 0)
}

// Load builds the queue from the journal and the live memories given, of which it looks only at the auto-saved.
// It never asks the store.
func Load(ctx context.Context, e *engine.Engine, memories []memory.Memory, withSkipped bool) (Queue, error) {
	queue, err := savedItems(ctx, e, memories)
	if err != nil {
		return Queue{}, err
	}
	waiting := []journal.CaptureState{journal.Held}
	if withSkipped {
		waiting = append(waiting, journal.Skipped)
	}
	for _, state := range waiting {
		items, err := capturedItems(ctx, e, state)
		if err != nil {
			return Queue{}, err
		}
		queue.Items = append(queue.Items, items...)
	}
	changes, err := e.Journal.UnreviewedChanges(ctx, e.Now().Add(-journal.HeldFor))
	if err != nil {
		return Queue{}, err
	}
	queue.Items = append(queue.Items, changedItems(changes)...)
	slices.SortStableFunc(queue.Items, func(a, b Item) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(b.Key, a.Key)) })
	queue.Rejected, err = e.Journal.Rejections(ctx)
	return queue, err
}

func savedItems(ctx context.Context, e *engine.Engine, memories []memory.Memory) (Queue, error) {
	queue := Queue{Items: []Item{}}
	var ids []string
	places := map[string]int{}
	for i := range memories {
		switch m := &memories[i]; {
		case !m.AutoSaved() || m.Forgotten:
		case m.Metadata.Get(memory.KeyReviewedAt).Exists():
			queue.Kept++
		default:
			stored := m.Clone()
			ids, places[m.ID] = append(ids, m.ID), len(queue.Items)
			queue.Items = append(queue.Items, Item{
				Key: m.ID, Kind: Saved, At: m.CreatedAt, Memory: m.Clone(), stored: &stored,
				Agent: cmp.Or(m.Metadata.Get(memory.KeyAgent).String(), m.Author), Reason: "It was auto-saved elsewhere, so its turn is not on this machine.",
			})
		}
	}
	captures, err := e.Journal.CapturesOf(ctx, ids)
	for _, c := range captures {
		if place, ok := places[c.Memory.ID]; ok {
			queue.Items[place].capture, queue.Items[place].Reason = c.ID, c.Reason
		}
	}
	return queue, err
}

func capturedItems(ctx context.Context, e *engine.Engine, state journal.CaptureState) ([]Item, error) {
	kind, life := Held, journal.HeldFor
	if state == journal.Skipped {
		kind, life = Skipped, journal.SkippedFor
	}
	captures, err := e.Journal.Captures(ctx, state, e.Now().Add(-life), -1)
	items := make([]Item, len(captures))
	for i, c := range captures {
		items[i] = Item{
			Key: c.Memory.ID, Kind: kind, At: c.Memory.CreatedAt, Memory: c.Memory, Reason: c.Reason,
			Agent: c.Actor.Name, LapsesAt: c.At.Add(life), capture: c.ID,
		}
	}
	return items, err
}

// changedItems makes one item of each memory's latest change, joined to the edits that led straight up to it.
func changedItems(newestFirst []journal.Entry) []Item {
	var items []Item
	places := map[string]int{}
	for _, entry := range newestFirst {
		place, seen := places[entry.After.ID]
		if !seen {
			places[entry.After.ID] = len(items)
			items = append(items, changedItem(entry))
		} else if item := &items[place]; item.Kind == Edited && entry.Op() == memory.OpUpdate && entry.After.Same(item.Before) {
			item.Before, item.entries = entry.Before, append(item.entries, entry)
			item.Reason = fmt.Sprintf("Agents edited it %d times.", len(item.entries))
		}
	}
	return items
}

func changedItem(entry journal.Entry) Item {
	kind, agent := Edited, entry.Batch.Actor.Name
	if entry.Op() == memory.OpForget {
		kind = Deleted
	}
	reason := fmt.Sprintf("%s %s it.", cmp.Or(agent, "An agent"), kind)
	if why := entry.After.ForgetReason; why != "" {
		reason += " Its reason: " + why
	}
	return Item{
		// An auto-save that an agent edited is in the queue twice.
		Key: string(kind) + ":" + entry.After.ID, Kind: kind, At: entry.Batch.At, Memory: entry.After, Before: entry.Before, Reason: reason,
		Agent: agent, LapsesAt: entry.Batch.At.Add(journal.HeldFor), entries: []journal.Entry{entry},
	}
}

// SourceOf returns the turn that an item came from, or nil if this machine does not have it.
func SourceOf(ctx context.Context, e *engine.Engine, item *Item) (source *autosave.Source, err error) {
	text, err := e.Journal.CaptureTurn(ctx, item.capture)
	if len(text) > 0 {
		err = json.Unmarshal(text, &source)
	}
	return source, err
}
