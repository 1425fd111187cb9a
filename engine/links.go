package engine

import (
	"context"
	"slices"

	"tilik/engine/journal"
	"tilik/memory"
)

var linkKeys = []string{memory.KeySupersededBy, memory.KeySupersedes}

func hasLink(metadata memory.Metadata) bool {
	return slices.ContainsFunc(linkKeys, func(key string) bool { return metadata.Get(key).Exists() })
}

// MendLinks points a batch's corrections, and what they correct, at the ids that a server chose for them.
// It revises the step rather than adding one, which the user's undo would trip over.
func (e *Engine) MendLinks(ctx context.Context, outcome Outcome) error {
	if !slices.ContainsFunc(outcome.Changes, func(change memory.Change) bool { return hasLink(change.After.Metadata) }) {
		return nil
	}
	currentID, err := e.Journal.FormerIDs(ctx)
	if err != nil || len(currentID) == 0 {
		return err
	}
	entries, err := e.Journal.Entries(ctx, outcome.Batch)
	for _, entry := range entries {
		if entry.State == journal.Done && !entry.After.Forgotten && WithCurrentLinks(entry.After.Metadata, currentID) != entry.After.Metadata {
			if err := e.mendLink(ctx, outcome.Batch, &entry, currentID); err != nil {
				return err
			}
		}
	}
	return err
}

func (e *Engine) mendLink(ctx context.Context, batch int64, entry *journal.Entry, currentID map[string]string) error {
	current, err := e.Store.Get(ctx, entry.After.ID)
	if err != nil {
		return err
	}
	mended := Changed(current, func(m *memory.Memory) { m.Metadata = WithCurrentLinks(m.Metadata, currentID) })
	if err := e.Journal.Revise(ctx, batch, entry.Position, memory.Change{Before: entry.Before, After: Masked(mended.After)}); err != nil {
		return err
	}
	if _, err := memory.Apply(ctx, e.Store, mended); err != nil {
		return err
	}
	return e.Journal.Settle(ctx, batch, []journal.Settlement{{Position: entry.Position, State: journal.Done}})
}

// WithCurrentLinks replaces the former ids in a memory's links.
func WithCurrentLinks(metadata memory.Metadata, currentID map[string]string) memory.Metadata {
	for _, key := range linkKeys {
		if id, changed := currentID[metadata.Get(key).Str]; changed {
			metadata = metadata.With(key, id)
		}
	}
	return metadata
}

// bypass points what a memory in the trash corrected at its present successor, before the link through it is deleted.
func (e *Engine) bypass(ctx context.Context, doomed *memory.Memory) error {
	id := doomed.Metadata.Get(memory.KeySupersedes).Str
	if id == "" {
		return nil
	}
	old, err := e.Store.Get(ctx, id)
	if err != nil || old.Forgotten || old.SupersededBy() != doomed.ID {
		return nil //nolint:nilerr // nothing hangs on this link
	}
	if next, _ := e.Successor(ctx, &old); next != nil {
		relink := func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeySupersededBy, next.ID) }
		_, err = e.As(journal.Actor{Name: e.Actor.Name, Role: journal.Automatic}).Commit(ctx, Each("supersede {}", []memory.Memory{old}, relink))
	}
	return err
}
