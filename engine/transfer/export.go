package transfer

import (
	"bufio"
	"context"
	"io"
	"slices"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/memory"
)

// Rows returns the memories that a filter picks, whole and oldest first. It pages
// through the listing, since a server's own export drops ids, pins and importance.
func Rows(ctx context.Context, e *engine.Engine, filter memory.Filter) ([]Row, error) {
	memories, err := e.List(ctx, filter, 0)
	if err != nil {
		return nil, err
	}
	rooms, err := e.Rooms(ctx)
	if err != nil {
		return nil, err
	}
	rooms.Fill(memories)
	rows := make([]Row, 0, len(memories))
	for _, m := range slices.Backward(memories) {
		rows = append(rows, Row{Memory: m})
	}
	return rows, nil
}

// WriteRows writes JSON Lines that ReadRows and uteke both read. Secrets are masked.
func WriteRows(w io.Writer, rows []Row) error {
	buffered := bufio.NewWriter(w)
	for i := range rows {
		line, err := safe.JSON(&rows[i].Memory)
		if err != nil {
			return err
		}
		if _, err := buffered.WriteString(line + "\n"); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
