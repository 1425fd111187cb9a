package engine

import (
	"context"
	"errors"
	"slices"

	"tilik/engine/journal"
	"tilik/memory"
)

// Finish makes the changes that a batch left unmade. An id of 0 means the latest such batch of the user's.
func (e *Engine) Finish(ctx context.Context, id int64, progress memory.Progress) (Outcome, error) {
	if id == 0 {
		unfinished, err := e.Journal.Batches(ctx, journal.BatchQuery{
			Roles: []journal.Role{journal.Person}, States: []journal.State{journal.Partial, journal.Pending, journal.Failed}, Limit: 1,
		})
		if err != nil || len(unfinished) == 0 {
			return Outcome{}, errors.Join(err, errors.New("there is no unfinished batch"))
		}
		id = unfinished[0].ID
	}
	batch, entries, err := e.openBatch(ctx, id)
	if err != nil {
		return Outcome{}, err
	}
	var steps []step
	for _, entry := range entries {
		if entry.State == journal.Pending {
			steps = append(steps, step{position: entry.Position, change: entry.Change})
		}
	}
	return e.forward(ctx, batch, steps, progress)
}

// forward takes steps that the journal holds.
func (e *Engine) forward(ctx context.Context, batch journal.Batch, steps []step, progress memory.Progress) (Outcome, error) {
	run := e.newRun(batch, journal.Done, progress)
	run.onConflict = run.replay
	if err := run.apply(ctx, steps); err != nil {
		return run.outcome, run.explain(err)
	}
	return run.outcome, errors.Join(run.explain(nil), e.Journal.End(ctx, batch.ID, journal.Done, e.Now()))
}

// findAdded settles the pending additions that the store did take, perhaps under an id of its own.
func (e *Engine) findAdded(ctx context.Context, batch journal.Batch, entries []journal.Entry) error {
	inDoubt := func(entry journal.Entry) bool { return entry.State == journal.Pending && entry.Op() == memory.OpAdd }
	if !slices.ContainsFunc(entries, inDoubt) {
		return nil
	}
	all, err := e.List(ctx, memory.Filter{}, 0)
	if err != nil {
		return err
	}
	claimed := map[string]bool{}
	for i := range entries {
		claimed[entries[i].After.ID] = entries[i].State != journal.Pending
	}
	byID, byText := map[string]memory.Memory{}, map[string][]memory.Memory{}
	for _, m := range all {
		if !claimed[m.ID] {
			byID[m.ID], byText[m.Content] = m, append(byText[m.Content], m)
		}
	}
	var found []journal.Settlement
	for i := range entries {
		entry, asked := &entries[i], entries[i].After
		if !inDoubt(*entry) {
			continue
		}
		// The date tells it from a twin that was there before.
		twins := byText[asked.Content]
		place := slices.IndexFunc(twins, func(m memory.Memory) bool {
			return m.Same(&asked) && (m.CreatedAt.Unix() == asked.CreatedAt.Unix() || !m.CreatedAt.Before(batch.At))
		})
		if _, keptID := byID[asked.ID]; !keptID {
			if place < 0 {
				continue
			}
			entry.After = twins[place]
			byText[asked.Content] = slices.Delete(twins, place, place+1)
		}
		entry.State = journal.Done
		found = append(found, journal.Settlement{Position: entry.Position, State: journal.Done, AskedID: asked.ID, Memory: entry.After})
	}
	return e.Journal.Settle(ctx, batch.ID, found)
}
