// Package task runs work side by side, and turns a panic into an error. Go ends a crashed process with code 2,
// for which Claude Code erases the user's prompt, and leaves the app's terminal as it was.
package task

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Run calls work, and returns its error or its panic.
func Run(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("tilik crashed, which is a bug: %v", cause)
		}
	}()
	return work()
}

// Group is an errgroup whose work goes through Run.
type Group struct{ *errgroup.Group }

// NewGroup returns a group in which all work runs to its end.
func NewGroup() Group { return Group{new(errgroup.Group)} }

// WithContext also returns a context that ends with the group's first error.
func WithContext(ctx context.Context) (Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return Group{group}, ctx
}

// Go starts work.
func (g Group) Go(work func() error) { g.Group.Go(func() error { return Run(work) }) }

// Start begins work, and returns a function that waits for its result. That may be called many times, or never.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	var value T
	group := NewGroup()
	group.Go(func() (err error) {
		value, err = work()
		return err
	})
	return func() (T, error) {
		err := group.Wait()
		return value, err
	}
}

// Each calls work for 0 to count-1 on every core, and starts no more once ctx has ended.
func Each(ctx context.Context, count int, work func(i int)) error {
	cores := runtime.GOMAXPROCS(0)
	chunk := min(max(count/(4*cores), 1), 512)
	group := NewGroup()
	group.SetLimit(cores)
	for start := 0; start < count && ctx.Err() == nil; start += chunk {
		group.Go(func() error {
			for i := start; i < min(start+chunk, count); i++ {
				work(i)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
