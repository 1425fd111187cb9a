package transfer

import (
	"context"

	"tilik/engine"
	"tilik/memory"
)

// relink mends the links between imported memories, where a server gave them ids of its own.
func relink(ctx context.Context, e *engine.Engine, made []memory.Change) error {
	ctx = context.WithoutCancel(ctx)
	currentID, err := e.Journal.FormerIDs(ctx)
	if err != nil || len(currentID) == 0 {
		return err
	}
	batch := engine.Batch{Label: "mend the links of {}"}
	for _, change := range made {
		if linked := withCurrentLinks(change.After.Metadata, currentID); linked != change.After.Metadata {
			batch.Changes = append(batch.Changes, engine.Changed(change.After, func(m *memory.Memory) { m.Metadata = linked }))
		}
	}
	_, err = e.Commit(ctx, batch)
	return err
}

func withCurrentLinks(metadata memory.Metadata, currentID map[string]string) memory.Metadata {
	for _, key := range []string{memory.KeySupersededBy, memory.KeySupersedes} {
		if id, changed := currentID[metadata.Get(key).Str]; changed {
			metadata = metadata.With(key, id)
		}
	}
	return metadata
}
