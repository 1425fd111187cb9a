package memory

import (
	"context"
	"errors"
)

// Change is one write: Before is nil for an addition, and After.Forgotten tells
// forgetting and restoring from an update.
type Change struct {
	Before *Memory `json:"before"`
	After  Memory  `json:"after"`
}

// Op names what a change does.
type Op string

// The four writes.
const (
	OpAdd     Op = "add"
	OpUpdate  Op = "update"
	OpForget  Op = "forget"
	OpRestore Op = "restore"
)

// Op tells which write the change needs.
func (c *Change) Op() Op {
	switch {
	case c.Before == nil:
		return OpAdd
	case c.After.Forgotten && !c.Before.Forgotten:
		return OpForget
	case c.Before.Forgotten && !c.After.Forgotten:
		return OpRestore
	default:
		return OpUpdate
	}
}

// Result is what came of one change: the memory as it now reads, or why nothing was written.
type Result struct {
	Memory Memory
	Err    error
}

// Apply makes one change through a store's four writes. An addition keeps twins.
func Apply(ctx context.Context, store Store, c Change) (Memory, error) {
	switch c.Op() {
	case OpAdd:
		return store.Add(ctx, c.After, KeepTwin)
	case OpForget:
		return c.After, store.Forget(ctx, c.After)
	case OpRestore:
		return store.Restore(ctx, c.Before.ID)
	default:
		return store.Update(ctx, *c.Before, c.After)
	}
}

// ApplyAll makes many changes in the fastest way that the store has, with the results of Batcher.Apply.
func ApplyAll(ctx context.Context, store Store, changes []Change) ([]Result, error) {
	if batcher, ok := store.(Batcher); ok {
		return batcher.Apply(ctx, changes)
	}
	results := make([]Result, 0, len(changes))
	for _, c := range changes {
		m, err := Apply(ctx, store, c)
		if StopsBatch(err) {
			return results, err
		}
		results = append(results, Result{Memory: m, Err: err})
	}
	return results, nil
}

// StopsBatch reports whether an error is about the store as a whole, so that further changes would fail too.
func StopsBatch(err error) bool {
	for _, kind := range []error{ErrUnavailable, ErrUnauthorized, ErrReadOnly, context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
