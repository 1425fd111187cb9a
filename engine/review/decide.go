package review

import (
	"context"
	"errors"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/memory"
)

// Keep accepts items as their Memory now reads, in one step that can be undone. It marks an auto-save as reviewed,
// stores a held takeaway, rescues a skipped one, and lets an agent's change stand.
func Keep(ctx context.Context, e *engine.Engine, items []Item, progress memory.Progress) (engine.Outcome, error) {
	d := decision{Engine: e, claims: map[int64]string{}}
	return d.make(ctx, "keep", items, progress, d.keep)
}

// Reject turns items down, in one step that can be undone. It forgets an auto-save, drops a held takeaway,
// and rolls an agent's change back. Auto-save does not save a rejected takeaway again.
func Reject(ctx context.Context, e *engine.Engine, items []Item, progress memory.Progress) (engine.Outcome, error) {
	d := decision{Engine: e}
	edited := map[string]bool{}
	for i := range items {
		edited[items[i].Memory.ID] = edited[items[i].Memory.ID] || items[i].Kind == Edited
	}
	// An auto-save that an agent edited is only rolled back, and then waits to be judged by its own text.
	items = slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Kind == Skipped || item.Kind == Saved && edited[item.Memory.ID] })
	return d.make(ctx, "reject", items, progress, d.reject)
}

// A decision gathers what one step does to the store and to the queue.
type decision struct {
	*engine.Engine
	changes  []memory.Change
	places   map[string]int   // of each memory in changes
	claims   map[int64]string // captures, and the ids that they are added under
	rejected []int64
	settled  []journal.Entry
}

func (d *decision) make(ctx context.Context, verb string, items []Item, progress memory.Progress, plan func(context.Context, *Item) error) (engine.Outcome, error) {
	d.places = map[string]int{}
	for i := range items {
		if err := plan(ctx, &items[i]); err != nil {
			return engine.Outcome{}, err
		}
	}
	if err := d.Journal.ClaimCaptures(ctx, d.claims); err != nil {
		return engine.Outcome{}, err
	}
	label := verb + " " + engine.Plural(len(items), "item", "items") + " in review"
	outcome, err := d.Commit(ctx, engine.Batch{Label: label, Changes: d.changes, Progress: progress, Always: len(items) > 0})
	if outcome.Batch == 0 {
		return outcome, err
	}
	if err != nil {
		// An agent's change stays in the queue unless it was really rolled back.
		d.settled = slices.DeleteFunc(d.settled, func(entry journal.Entry) bool {
			_, planned := d.places[entry.After.ID]
			return planned && !slices.ContainsFunc(outcome.Changes, func(c memory.Change) bool { return c.Before != nil && c.Before.ID == entry.After.ID })
		})
	}
	recorded := d.Journal.RecordReview(context.WithoutCancel(ctx), outcome.Batch, d.rejected, d.settled)
	return outcome, errors.Join(err, recorded, d.MendLinks(ctx, outcome))
}

// change plans a change to a stored memory, on top of any that is planned already.
func (d *decision) change(stored memory.Memory, change func(*memory.Memory)) {
	if place, planned := d.places[stored.ID]; planned {
		change(&d.changes[place].After)
		return
	}
	d.places[stored.ID] = len(d.changes)
	d.changes = append(d.changes, engine.Changed(stored, change))
}

func (d *decision) keep(ctx context.Context, item *Item) error {
	markReviewed := func(m *memory.Memory) {
		m.Metadata = m.Metadata.With(memory.KeyReviewedAt, d.Now().Format(time.RFC3339))
		// Retagging must not hide where it came from, nor take it out of the keep rate.
		if item.Kind == Saved || m.Source == memory.AutoSaveTag {
			m.AddTags(memory.AutoSaveTag)
		}
	}
	switch item.Kind {
	case Saved:
		d.change(*item.stored, func(m *memory.Memory) {
			if !item.Memory.Same(item.stored) {
				*m = item.Memory.Clone()
			}
			markReviewed(m)
		})
	case Held, Skipped:
		m := item.Memory.Clone()
		history, err := d.Journal.History(ctx, m.ID)
		if err != nil {
			return err
		}
		if len(history) > 0 {
			m.ID = memory.NewID() // an earlier keep was undone, and has left this id in the trash
		}
		markReviewed(&m)
		old, found, err := autosave.Corrected(ctx, d.Engine, &m)
		if found && d.StatedAt(ctx, &old).After(m.CreatedAt) {
			// What it contradicted has been rewritten since.
			found, m.Metadata = false, m.Metadata.Without(memory.KeySupersedes)
		}
		d.claims[item.capture], d.changes = m.ID, append(d.changes, memory.Change{After: m})
		if found {
			d.change(old, func(old *memory.Memory) { old.Metadata = old.Metadata.With(memory.KeySupersededBy, m.ID) })
		}
		return err
	case Edited, Deleted:
		d.settled = append(d.settled, item.entries...)
		if item.Kind == Edited && !item.Memory.Same(&item.entries[0].After) {
			return d.replace(ctx, item, item.Memory)
		}
	}
	return nil
}

func (d *decision) reject(ctx context.Context, item *Item) error {
	switch item.Kind {
	case Saved:
		d.change(*item.stored, func(m *memory.Memory) { m.Forgotten, m.ForgetReason = true, "rejected" })
		// What a rejected correction replaced is current again.
		old, found, err := autosave.Corrected(ctx, d.Engine, item.stored)
		if found && old.SupersededBy() == item.stored.ID {
			d.change(old, func(old *memory.Memory) { old.Metadata = old.Metadata.Without(memory.KeySupersededBy) })
		}
		return err
	case Held:
		d.rejected = append(d.rejected, item.capture)
	case Edited:
		d.settled = append(d.settled, item.entries...)
		return d.replace(ctx, item, *item.Before)
	case Deleted:
		d.settled = append(d.settled, item.entries...)
		current, err := d.Get(ctx, item.Memory.ID)
		if err == nil && current.Forgotten {
			d.change(current, func(m *memory.Memory) { m.Forgotten = false })
		}
		return err
	}
	return nil
}

// replace plans another version of a memory that an agent edited, unless someone has changed it since.
func (d *decision) replace(ctx context.Context, item *Item, version memory.Memory) error {
	current, err := d.Get(ctx, item.Memory.ID)
	if err != nil {
		return err
	}
	// Being reviewed since is no change that rolling back would lose.
	now, left := engine.Masked(current), item.entries[0].After
	now.Metadata, left.Metadata = now.Metadata.Without(memory.KeyReviewedAt), left.Metadata.Without(memory.KeyReviewedAt)
	if current.Forgotten || !now.Same(&left) {
		return memory.Errorf(memory.ErrChanged, "memory %s has been changed since the agent edited it, so nothing was done; keep that item, and edit the memory itself",
			memory.ShortID(current.ID))
	}
	if at := current.Metadata.Get(memory.KeyReviewedAt); at.Exists() {
		version.Metadata = version.Metadata.With(memory.KeyReviewedAt, at.String())
	}
	d.change(current, func(m *memory.Memory) {
		m.Content, m.Tags, m.Metadata, m.Namespace = version.Content, version.Tags, version.Metadata, version.Namespace
		m.Type, m.Importance, m.Pinned = version.Type, version.Importance, version.Pinned
	})
	return nil
}
