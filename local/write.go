package local

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// A longer batch is several transactions, so that other processes get their turn.
const changesPerTransaction = 2048

// Add implements memory.Store.
func (s *Store) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	return s.one(ctx, memory.Change{After: m}, func(w *writer, vector []float32) (memory.Result, error) {
		return w.add(m, vector, twins)
	})
}

// Update implements memory.Store.
func (s *Store) Update(ctx context.Context, before, after memory.Memory) (memory.Memory, error) {
	return s.one(ctx, memory.Change{Before: &before, After: after}, func(w *writer, vector []float32) (memory.Result, error) {
		return w.update(&before, &after, vector)
	})
}

// Forget implements memory.Store.
func (s *Store) Forget(ctx context.Context, m memory.Memory) error {
	_, err := s.one(ctx, memory.Change{Before: &m, After: m}, func(w *writer, _ []float32) (memory.Result, error) {
		return w.forget(&m)
	})
	return err
}

// Restore implements memory.Store.
func (s *Store) Restore(ctx context.Context, id string) (memory.Memory, error) {
	return s.one(ctx, memory.Change{Before: &memory.Memory{}}, func(w *writer, _ []float32) (memory.Result, error) {
		return w.restore(id)
	})
}

// one embeds the text that a change brings, if any, and then takes the lock to write.
func (s *Store) one(ctx context.Context, c memory.Change, write func(*writer, []float32) (memory.Result, error)) (memory.Memory, error) {
	vectors, err := s.embedNew(ctx, []memory.Change{c})
	if err != nil {
		return memory.Memory{}, err
	}
	var result memory.Result
	err = s.write(ctx, func(w *writer) (err error) {
		result, err = write(w, vectors[0])
		return err
	})
	if err != nil {
		return memory.Memory{}, err
	}
	return result.Memory, result.Err
}

// Apply implements memory.Batcher.
func (s *Store) Apply(ctx context.Context, changes []memory.Change) ([]memory.Result, error) {
	results := make([]memory.Result, 0, len(changes))
	for part := range slices.Chunk(changes, changesPerTransaction) {
		vectors, err := s.embedNew(ctx, part)
		if err != nil {
			return results, err
		}
		committed := len(results)
		err = s.write(ctx, func(w *writer) error {
			for i := range part {
				result, err := w.apply(&part[i], vectors[i])
				if err != nil {
					return err
				}
				results = append(results, result)
			}
			return nil
		})
		if err != nil {
			return results[:committed], err
		}
	}
	return results, nil
}

// embedNew returns a vector for each change that brings new text, unless the model is missing.
func (s *Store) embedNew(ctx context.Context, changes []memory.Change) ([][]float32, error) {
	var texts []string
	var positions []int
	for i := range changes {
		if c := &changes[i]; c.Before == nil || c.Before.Content != c.After.Content {
			texts, positions = append(texts, c.After.Content), append(positions, i)
		}
	}
	vectors := make([][]float32, len(changes))
	if len(texts) == 0 {
		return vectors, nil
	}
	embedded, err := s.embedder.EmbedAll(ctx, texts, nil)
	if err != nil && !errors.Is(err, memory.ErrNoModel) {
		return nil, err
	}
	for i, vector := range embedded {
		vectors[positions[i]] = vector
	}
	return vectors, nil
}

// In the four writes, Result.Err refuses the one change, and the error fails the transaction.
func (w *writer) apply(c *memory.Change, vector []float32) (memory.Result, error) {
	switch c.Op() {
	case memory.OpAdd:
		return w.add(c.After, vector, memory.KeepTwin)
	case memory.OpForget:
		return w.forget(&c.After)
	case memory.OpRestore:
		return w.restore(c.Before.ID)
	default:
		return w.update(c.Before, &c.After, vector)
	}
}

func (w *writer) add(m memory.Memory, vector []float32, twins memory.Twins) (memory.Result, error) {
	if first, err := w.find("WHERE id = ?", m.ID); err != nil || first != nil {
		return resultOf(first, err)
	}
	if twins == memory.RefuseTwin {
		twin, err := w.find("INDEXED BY by_digest WHERE digest = ? AND NOT forgotten AND namespace = ? AND content = ?",
			digest(m.Content), m.Namespace, m.Content)
		if err != nil {
			return memory.Result{}, err
		}
		if twin != nil {
			return memory.Result{Err: &memory.TwinError{Twin: twin.Memory}}, nil
		}
	}
	r := &row{Memory: m.Clone()}
	if r.ID == "" {
		r.ID = memory.NewID()
	}
	r.CreatedAt = orElse(r.CreatedAt, w.now)
	r.UpdatedAt = orElse(r.UpdatedAt, r.CreatedAt)
	return resultOf(r, w.replace(nil, r, vector))
}

func (w *writer) update(before, after *memory.Memory, vector []float32) (memory.Result, error) {
	return w.change(before.ID, vector, func(m *memory.Memory) error {
		if m.Forgotten {
			return memory.Errorf(memory.ErrChanged, "memory %s is in the trash; restore it first", memory.ShortID(m.ID))
		}
		if !m.Same(before) {
			return changedMeanwhile(m)
		}
		m.Content, m.Tags, m.Metadata = after.Content, append([]string{}, after.Tags...), after.Metadata
		m.Namespace, m.Type, m.Importance, m.Pinned = after.Namespace, after.Type, after.Importance, after.Pinned
		m.Rooms = withDifference(m.Rooms, before.Rooms, after.Rooms)
		m.UpdatedAt = w.now
		if !after.UpdatedAt.Equal(before.UpdatedAt) {
			m.UpdatedAt = orElse(after.UpdatedAt, w.now)
		}
		return nil
	})
}

func (w *writer) forget(seen *memory.Memory) (memory.Result, error) {
	return w.change(seen.ID, nil, func(m *memory.Memory) error {
		if !m.Same(seen) {
			return changedMeanwhile(m)
		}
		if !m.Forgotten {
			m.Forgotten, m.ForgottenAt, m.ForgetReason = true, orElse(seen.ForgottenAt, w.now), seen.ForgetReason
		}
		return nil
	})
}

func (w *writer) restore(id string) (memory.Result, error) {
	return w.change(id, nil, func(m *memory.Memory) error {
		m.Forgotten, m.ForgottenAt, m.ForgetReason = false, time.Time{}, ""
		return nil
	})
}

// change writes what edit makes of a stored memory, unless it refuses.
func (w *writer) change(id string, vector []float32, edit func(*memory.Memory) error) (memory.Result, error) {
	old, err := w.find("WHERE id = ?", id)
	if err != nil || old == nil {
		return memory.Result{Err: notFound(id)}, err
	}
	next := *old
	if refusal := edit(&next.Memory); refusal != nil {
		return memory.Result{Err: refusal}, nil //nolint:nilerr // a refusal must not fail the transaction
	}
	return resultOf(&next, w.replace(old, &next, vector))
}

func resultOf(r *row, err error) (memory.Result, error) {
	if err != nil {
		return memory.Result{}, err
	}
	return memory.Result{Memory: r.Memory}, nil
}

func changedMeanwhile(m *memory.Memory) error {
	return memory.Errorf(memory.ErrChanged, "memory %s was changed by someone else meanwhile; look at it again", memory.ShortID(m.ID))
}

func orElse(at, fallback time.Time) time.Time {
	if at.IsZero() {
		return fallback
	}
	return at.UTC()
}

// withDifference takes from stored what after dropped, and adds what after gained.
func withDifference(stored, before, after []string) []string {
	var rooms []string
	for _, room := range slices.Concat(stored, after) {
		was, is := slices.Contains(before, room), slices.Contains(after, room)
		keep := is && !was || is == was && slices.Contains(stored, room)
		if keep && !slices.Contains(rooms, room) {
			rooms = append(rooms, room)
		}
	}
	return rooms
}

// Count implements memory.Counter.
func (s *Store) Count(ctx context.Context, usage memory.Usage, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return s.db.Jot(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE memories SET recall_count = recall_count + ?, access_count = access_count + ?, last_accessed = ?,
			revision = 1 + (`+currentRevision+`) WHERE id IN (SELECT value FROM json_each(?))`,
			usage == memory.Injected, usage == memory.Read, timeValue(time.Now()), jsonList(ids))
		return err
	})
}

// Purge implements memory.Purger. It then rewrites the file, even for no ids, so that
// neither purged text nor any earlier version of a memory stays in it.
func (s *Store) Purge(ctx context.Context, ids []string) error {
	err := s.write(ctx, func(w *writer) error {
		doomed, err := sqlitedb.Collect(w.tx, scanRow, selectRows+"WHERE id IN (SELECT value FROM json_each(?)) AND +forgotten", jsonList(ids))
		for i := 0; i < len(doomed) && err == nil; i++ {
			err = w.replace(&doomed[i], nil, nil)
		}
		if err != nil {
			return err
		}
		return w.dropUnusedScopes()
	})
	if err != nil {
		return err
	}
	return s.db.Scrub(ctx)
}
