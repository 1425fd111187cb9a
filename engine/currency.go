package engine

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"tilik/engine/journal"
	"tilik/memory"
)

// Successor reports whether a memory is superseded, and by which if that can be read.
// Forgetting a correction brings back the memory that it replaced, unless it went in favour of yet another.
func (e *Engine) Successor(ctx context.Context, m *memory.Memory) (next *memory.Memory, superseded bool) {
	const longestChain = 8
	id := m.SupersededBy()
	for range longestChain {
		if id == "" || id == m.ID {
			break
		}
		successor, err := e.Get(ctx, id)
		switch {
		case errors.Is(err, memory.ErrNotFound):
			current, _ := e.Journal.FormerIDs(ctx)
			id = current[id]
		case err != nil:
			return nil, true
		case successor.Forgotten && successor.Expired(successor.ForgottenAt):
			return nil, true // it was not wrong, only over
		case successor.Forgotten:
			id = cmp.Or(successor.SupersededBy(), forgottenFor(&successor))
		default:
			return &successor, true
		}
	}
	return nil, false
}

// IsCurrent reports whether a memory is neither expired nor superseded.
func (e *Engine) IsCurrent(ctx context.Context, m *memory.Memory) bool {
	_, superseded := e.Successor(ctx, m)
	return !superseded && !m.Expired(e.Now())
}

// forgottenFor returns the id of the memory that prune kept in place of m, or "".
func forgottenFor(m *memory.Memory) string {
	for _, reason := range []string{ReasonSuperseded, ReasonDuplicate} {
		if id, found := strings.CutPrefix(m.ForgetReason, reason); found {
			return id
		}
	}
	return ""
}

// StatedAt returns when a memory's text was written: at its creation, or at its last edit through this machine.
func (e *Engine) StatedAt(ctx context.Context, m *memory.Memory) time.Time {
	history, _ := e.Journal.History(ctx, m.ID) // without it, the creation is the best that is known
	for _, entry := range history {
		if entry.State == journal.Done && entry.Before != nil && entry.Before.Content != entry.After.Content && entry.After.Content == m.Content {
			return entry.Batch.At
		}
	}
	return m.CreatedAt
}

// reassert makes a superseded memory current again once it is edited or pinned.
func reassert(change *memory.Change) {
	before, after := change.Before, &change.After
	if before.SupersededBy() != "" && (before.Content != after.Content || after.Pinned && !before.Pinned) {
		after.Metadata = after.Metadata.Without(memory.KeySupersededBy)
	}
}
