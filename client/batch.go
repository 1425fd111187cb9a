package client

import (
	"context"
	"errors"

	"tilik/internal/task"
	"tilik/memory"
)

// Parallel is how many requests one job keeps in flight. It hides the round trip without crowding out agents.
const Parallel = 8

// Each calls work for 0 to n-1, several at a time, and starts no more after the first error.
// Calls under way run to their end, so that the outcome of every write is known.
func Each(ctx context.Context, n int, work func(i int) error) error {
	group, stopped := task.WithContext(ctx)
	group.SetLimit(Parallel)
	for i := range n {
		group.Go(func() error {
			if err := stopped.Err(); err != nil {
				return err
			}
			return work(i)
		})
	}
	return group.Wait()
}

// All runs the calls together and returns the first error.
func All(ctx context.Context, calls ...func() error) error {
	return Each(ctx, len(calls), func(i int) error { return calls[i]() })
}

// AddAll stores many new memories, keeping twins. It fills in the result of each one that it reaches.
type AddAll func(ctx context.Context, memories []memory.Memory, results []*memory.Result) error

var errNotReached = errors.New("not reached")

// Apply implements memory.Batcher. Additions go to addAll, and other changes run side by side,
// except that changes to one memory keep their order. If the store fails as a whole,
// each change that it did not make has that error as its result.
func Apply(ctx context.Context, store memory.Store, changes []memory.Change, addAll AddAll) ([]memory.Result, error) {
	results := make([]memory.Result, len(changes))
	for i := range results {
		results[i].Err = errNotReached
	}
	var err error
	for start := 0; start < len(changes) && err == nil; {
		end := start + independent(changes[start:])
		err = applyTogether(ctx, store, changes[start:end], results[start:end], addAll)
		start = end
	}
	for i := range results {
		if errors.Is(results[i].Err, errNotReached) {
			results[i].Err = err
		}
	}
	return results, err
}

// independent counts the leading changes that each concern another memory.
func independent(changes []memory.Change) int {
	seen := map[string]bool{}
	for i := range changes {
		id := changes[i].After.ID
		if id != "" && seen[id] {
			return i
		}
		seen[id] = true
	}
	return len(changes)
}

func applyTogether(ctx context.Context, store memory.Store, changes []memory.Change, results []memory.Result, addAll AddAll) error {
	var additions []memory.Memory
	var added []*memory.Result
	for i := range changes {
		if changes[i].Op() == memory.OpAdd {
			additions, added = append(additions, changes[i].After), append(added, &results[i])
		}
	}
	if len(additions) > 0 {
		if err := addAll(ctx, additions, added); err != nil {
			return err
		}
	}
	return Each(ctx, len(changes), func(i int) error {
		if changes[i].Op() == memory.OpAdd {
			return nil
		}
		m, err := memory.Apply(ctx, store, changes[i])
		return Record(&results[i], m, err)
	})
}

// Record fills in a result, and returns its error if that stops the batch.
func Record(result *memory.Result, m memory.Memory, err error) error {
	if *result = (memory.Result{Memory: m, Err: err}); memory.StopsBatch(err) {
		return err
	}
	return nil
}

// InChunks hands add as many memories at a time as fit in one request: at most n, of about two megabytes in all.
func InChunks(memories []memory.Memory, results []*memory.Result, n int, add func([]memory.Memory, []*memory.Result) error) error {
	const maxBytes = 2 << 20
	for len(memories) > 0 {
		end := 0
		for size := 0; end < min(n, len(memories)) && size < maxBytes; end++ {
			size += len(memories[end].Content) + len(memories[end].Metadata)
		}
		if err := add(memories[:end], results[:end]); err != nil {
			return err
		}
		memories, results = memories[end:], results[end:]
	}
	return nil
}
