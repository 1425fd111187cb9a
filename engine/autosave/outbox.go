package autosave

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
)

// SaveOrQueue is engine.Save, except that during an outage the memory waits in the outbox instead.
func SaveOrQueue(ctx context.Context, e *engine.Engine, m memory.Memory) (saved engine.Saved, queued bool, err error) {
	// The same id on every attempt lets a store tell a retry from a second save.
	m.ID, m.CreatedAt = memory.NewID(), e.Now()
	saved, err = e.Save(ctx, m)
	if !errors.Is(err, memory.ErrUnavailable) && !errors.Is(err, context.DeadlineExceeded) {
		return saved, false, err
	}
	outage := err
	ctx, cancel := lastWords(ctx)
	defer cancel()
	prepared, err := e.Prepare([]memory.Change{{After: m}})
	if err != nil {
		return engine.Saved{}, false, err
	}
	c := journal.Capture{At: m.CreatedAt, State: journal.Queued, Memory: prepared[0].After, Actor: e.Actor}
	if err := e.Journal.AddCapture(ctx, &c); err != nil {
		return engine.Saved{}, false, errors.Join(outage, err)
	}
	// It is safe in the outbox, whatever becomes of this bookkeeping.
	c.Attempts, c.Error = 1, safe.Line(outage.Error())
	_ = errors.Join(e.Journal.UpdateCapture(ctx, &c), e.Journal.Discard(ctx, saved.Batch))
	return engine.Saved{Memory: c.Memory}, true, nil
}

// Deliver takes what waits in the outbox to the store, oldest first, and returns how many left the outbox.
// It stops at the first failure of the store, and leaves the work to another process that is already at it.
func Deliver(ctx context.Context, e *engine.Engine) (int, error) { return deliver(ctx, e, false) }

func deliver(ctx context.Context, e *engine.Engine, wait bool) (delivered int, err error) {
	if outbox, err := e.Journal.Outbox(ctx); err != nil || outbox.Waiting == 0 {
		return 0, err
	}
	// One process at a time, so that two agents cannot both save one fact. A kill releases the lock.
	lock := flock.New(e.Journal.Path() + ".outbox")
	defer lock.Close()
	locked, err := lock.TryLock()
	if !locked && err == nil && wait {
		locked, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	}
	for ; locked; delivered++ {
		next, err := e.Journal.Captures(ctx, journal.Queued, time.Time{}, 1)
		if err != nil || len(next) == 0 {
			return delivered, err
		}
		if err := deliverOne(ctx, e.As(next[0].Actor), &next[0]); err != nil {
			return delivered, err
		}
	}
	return 0, err
}

func deliverOne(ctx context.Context, e *engine.Engine, c *journal.Capture) error {
	// Counted first, so that a delivery that was killed half-way is known to be one.
	c.Attempts++
	if err := e.Journal.UpdateCapture(ctx, c); err != nil {
		return err
	}
	err := store(ctx, e, c)
	ctx, cancel := lastWords(ctx)
	defer cancel()
	switch {
	case errors.Is(err, memory.ErrInvalid) || errors.Is(err, memory.ErrUnsupported):
		// Trying again cannot help, and would hold up the rest.
		c.State, c.Reason, err = journal.Held, "The store refused it: "+safe.Line(err.Error()), nil
	case err != nil:
		c.State, c.Error = journal.Queued, safe.Line(err.Error())
	case c.Actor.Role != journal.Automatic:
		return e.Journal.DropCapture(ctx, c.ID)
	}
	return errors.Join(err, e.Journal.UpdateCapture(ctx, c))
}

// store makes one attempt at a queued capture and sets its state. Each step is safe to take again.
func store(ctx context.Context, e *engine.Engine, c *journal.Capture) (err error) {
	stored := false
	if c.Attempts > 1 {
		if stored, err = e.Journal.WasStored(ctx, c); err != nil {
			return err
		}
	}
	if !stored {
		if stored, err = add(ctx, e, c); !stored {
			return err
		}
	}
	c.State = journal.Stored
	return supersede(ctx, e, &c.Memory)
}

// add screens and saves a capture's memory, and reports whether the store now has it.
func add(ctx context.Context, e *engine.Engine, c *journal.Capture) (bool, error) {
	if c.Actor.Role == journal.Automatic {
		own, err := screen(ctx, e, c)
		if own != nil {
			c.Memory = *own
			return true, nil
		}
		if err != nil || c.State != journal.Queued {
			return false, err
		}
		// A retry must know what this corrects, even if the rest of this attempt is lost.
		if err := e.Journal.UpdateCapture(ctx, c); err != nil {
			return false, err
		}
	}
	saved, err := e.Save(ctx, c.Memory)
	if err != nil {
		ctx, cancel := lastWords(ctx)
		defer cancel()
		return false, errors.Join(err, e.Journal.Discard(ctx, saved.Batch))
	}
	c.Memory.ID = saved.Memory.ID
	if saved.Twin && saved.Memory.SupersededBy() != "" {
		// The fact has changed back to what an earlier memory says.
		_, err = e.Commit(ctx, engine.Each("make {} current again", []memory.Memory{saved.Memory}, func(m *memory.Memory) {
			m.Metadata = m.Metadata.Without(memory.KeySupersededBy)
		}))
	}
	return err == nil, err
}

// supersede marks the memory that m corrects, if that is still there.
func supersede(ctx context.Context, e *engine.Engine, m *memory.Memory) error {
	old, found, err := Corrected(ctx, e, m)
	if !found {
		return err
	}
	_, err = e.Commit(ctx, engine.Each("supersede {}", []memory.Memory{old}, func(old *memory.Memory) {
		old.Metadata = old.Metadata.With(memory.KeySupersededBy, m.ID)
	}))
	return err
}

// Corrected returns the live memory that m says it corrects.
func Corrected(ctx context.Context, e *engine.Engine, m *memory.Memory) (memory.Memory, bool, error) {
	id := m.Metadata.Get(memory.KeySupersedes).String()
	if id == "" {
		return memory.Memory{}, false, nil
	}
	old, err := e.Store.Get(ctx, id)
	if errors.Is(err, memory.ErrNotFound) {
		return old, false, nil
	}
	return old, err == nil && !old.Forgotten, err
}
