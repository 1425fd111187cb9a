package transfer

import (
	"context"
	"io"
	"slices"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/memory"
)

// Export returns the memories that a filter picks, whole and oldest first. It pages
// through the listing, since a server's own export drops ids, pins and importance.
func Export(ctx context.Context, e *engine.Engine, filter memory.Filter) ([]memory.Memory, error) {
	memories, err := e.List(ctx, filter, 0)
	if err != nil {
		return nil, err
	}
	rooms, err := e.Rooms(ctx)
	rooms.Fill(memories)
	slices.Reverse(memories)
	return memories, err
}

// WriteLines writes JSON Lines that ReadRows and uteke both read. Secrets are masked.
func WriteLines(ctx context.Context, w io.Writer, memories []memory.Memory) error {
	err := safe.JoinJSON(ctx, w, memories, "\n")
	if err == nil && len(memories) > 0 {
		_, err = io.WriteString(w, "\n")
	}
	return err
}
