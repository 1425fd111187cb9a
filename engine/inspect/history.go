// Package inspect answers questions about a store without changing it: where a memory
// has been, what it is near, and how the whole is shaped and used.
package inspect

import (
	"context"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/memory"
)

// Version is a memory as it once was, with its secrets masked.
type Version struct {
	Number int           `json:"number"` // from 1, the oldest
	At     time.Time     `json:"at"`
	What   string        `json:"what"` // what made it so
	By     string        `json:"by,omitempty"`
	Memory memory.Memory `json:"memory"`
}

// History returns the versions that tilik has seen of a memory, newest first. The first is the current one.
func History(ctx context.Context, e *engine.Engine, current memory.Memory) ([]Version, error) {
	entries, err := e.Journal.History(ctx, current.ID)
	if err != nil {
		return nil, err
	}
	var versions []Version
	add := func(v Version) {
		if i := len(versions) - 1; i < 0 || !versions[i].Memory.Same(&v.Memory) || versions[i].Memory.Forgotten != v.Memory.Forgotten {
			v.Number = len(versions) + 1
			versions = append(versions, v)
		}
	}
	var last journal.Entry
	// A version that no journalled change led to was made by an undo, or by someone else.
	addFound := func(m memory.Memory) {
		switch {
		case len(versions) == 0:
			add(Version{At: m.CreatedAt, What: "saved", By: m.Author, Memory: m})
		case last.State == journal.Undone:
			add(Version{At: last.Batch.TouchedAt, What: "undo", Memory: m})
		default:
			add(Version{At: m.UpdatedAt, What: "changed elsewhere", Memory: m})
		}
	}
	for _, entry := range slices.Backward(entries) {
		if entry.Before != nil {
			addFound(*entry.Before)
		}
		add(Version{At: entry.Batch.At, What: entry.Batch.Label, By: entry.Batch.Actor.Name, Memory: entry.After})
		last = entry
	}
	addFound(engine.Masked(current))
	slices.Reverse(versions)
	return versions, nil
}

// Revert returns the batch that makes a memory what it was in an earlier version.
func Revert(current memory.Memory, to *Version) engine.Batch {
	after, old := current.Clone(), &to.Memory
	after.Content, after.Tags, after.Metadata, after.Type = old.Content, old.Tags, old.Metadata, old.Type
	after.Namespace, after.Pinned, after.Importance = old.Namespace, old.Pinned, old.Importance
	batch := engine.Editing(current, after)
	batch.Label = "return {} to version " + engine.Number(to.Number)
	return batch
}
