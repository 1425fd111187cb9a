package client

import "tilik/memory"

// NotFound reports an id that the server does not have.
func NotFound(id string) error {
	return memory.Errorf(memory.ErrNotFound, "the server has no memory %q; it may have been deleted for good", id)
}

// Unchanged returns ErrChanged unless the stored memory is live and the Same as the one that the caller saw.
// No server has conditional writes, so this check comes just before each one.
func Unchanged(stored, seen *memory.Memory) error {
	switch {
	case stored.Forgotten:
		return memory.Errorf(memory.ErrChanged, "memory %s is in the trash; restore it first", memory.ShortID(stored.ID))
	case !stored.Same(seen):
		return memory.Errorf(memory.ErrChanged, "memory %s was changed by someone else; look at it again and retry", memory.ShortID(stored.ID))
	}
	return nil
}
