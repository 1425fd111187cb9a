package uteke

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tilik/client"
	"tilik/memory"
)

// Update implements memory.Store.
func (s *Store) Update(ctx context.Context, before, after memory.Memory) (memory.Memory, error) {
	if err := after.ValidateEdit(&before); err != nil {
		return memory.Memory{}, err
	}
	r, err := s.unchanged(ctx, &before)
	if err == nil && after.Namespace != before.Namespace {
		err = s.checkMove(ctx, after.Namespace)
	}
	if err == nil {
		err = s.setRooms(ctx, r.ID, before.Rooms, after.Rooms)
	}
	if err == nil {
		after.ID = r.ID
		r, err = s.put(ctx, &r, &after, nil)
	}
	if err != nil {
		return memory.Memory{}, err
	}
	updated := r.memory()
	if !memory.SameSet(before.Rooms, after.Rooms) {
		updated.Rooms = append([]string{}, after.Rooms...)
	}
	return updated, nil
}

// checkMove refuses early, since the server would write the other fields before it refused the move.
func (s *Store) checkMove(ctx context.Context, namespace string) error {
	if len(namespace) > maxNamespaceBytes {
		return memory.Errorf(memory.ErrInvalid, "uteke moves memories only to a namespace of at most %d bytes; choose a shorter name", maxNamespaceBytes)
	}
	return s.require(ctx, sinceMoves, "move a memory to another namespace")
}

func (s *Store) unchanged(ctx context.Context, seen *memory.Memory) (row, error) {
	r, err := s.get(ctx, seen.ID)
	if err != nil {
		return r, err
	}
	stored := r.memory()
	return r, client.Unchanged(&stored, seen)
}

// put makes a row stand for m, with only the fields that differ, and reads it back.
func (s *Store) put(ctx context.Context, have *row, m *memory.Memory, rest *pending) (row, error) {
	side := have.sidecar()
	side.Pending, side.TypeEcho = rest, false
	want := rowOf(m, side)
	fields := map[string]any{}
	set := func(name string, value any, same bool) {
		if !same {
			fields[name] = value
		}
	}
	set("content", want.Content, want.Content == have.Content)
	set("tags", want.Tags, slices.Equal(want.Tags, have.Tags))
	set("metadata", want.Metadata, want.Metadata.Equal(have.Metadata))
	set("importance", want.Importance, want.Importance == have.Importance)
	set("pinned", want.Pinned, want.Pinned == have.Pinned)
	set("memory_type", want.Type, want.Type == have.Type)
	set("namespace", want.Namespace, want.Namespace == have.Namespace)
	if len(fields) == 0 {
		return *have, nil
	}
	fields["id"] = have.ID
	if err := s.write(ctx, http.MethodPut, "/memory", fields, nil); missing(err) {
		return row{}, client.NotFound(have.ID)
	} else if err != nil {
		return row{}, err
	}
	return s.get(ctx, have.ID)
}

// Forget implements memory.Store.
func (s *Store) Forget(ctx context.Context, m memory.Memory) error {
	r, err := s.get(ctx, m.ID)
	if err != nil || r.Forgotten {
		return err
	}
	stored := r.memory()
	if err := client.Unchanged(&stored, &m); err != nil {
		return err
	}
	if err := s.write(ctx, http.MethodDelete, "/forget?id="+r.ID, nil, nil); !missing(err) {
		return err
	}
	return nil
}

// Restore implements memory.Store.
func (s *Store) Restore(ctx context.Context, id string) (memory.Memory, error) {
	r, err := s.get(ctx, id)
	if err != nil || !r.Forgotten {
		return r.memory(), err
	}
	if err := s.write(ctx, http.MethodPost, "/lifecycle/promote", map[string]string{"id": id}, nil); err != nil {
		return memory.Memory{}, err
	}
	if r, err = s.get(ctx, id); err == nil && !s.vectorIsCurrent(ctx, &r) {
		r, err = s.reembed(ctx, r)
	}
	return r.memory(), err
}

// vectorIsCurrent is false for a restored memory that was ever edited: it gets its first vector back.
// It is also false where the server cannot be asked without counting a recall.
func (s *Store) vectorIsCurrent(ctx context.Context, r *row) bool {
	if version, err := s.version(ctx); err != nil || version < sinceQuietRecall {
		return false
	}
	hits, _ := s.recall(ctx, recallRequest{Query: r.Content, Namespace: r.Namespace, Strategy: byMeaning, Limit: 5})
	return slices.ContainsFunc(hits, func(h hit) bool { return h.id == r.ID && h.cosine() >= sameCosine })
}

// reembed writes a slightly changed text and then the right one, since only a change is embedded.
func (s *Store) reembed(ctx context.Context, r row) (row, error) {
	nudged := r.memory()
	rest := pendingOf(&nudged)
	rest.Content = nudged.Content
	if nudged.Content += " "; len(nudged.Content) > memory.MaxContentBytes {
		nudged.Content = strings.ToValidUTF8(nudged.Content[:memory.MaxContentBytes-1], "")
	}
	halfway, err := s.put(ctx, &r, &nudged, rest)
	if embedderDown(err) {
		return r, nil // the memory is back, which matters more
	} else if err != nil {
		return r, err
	}
	return s.finish(ctx, halfway)
}
