package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// Entry is one journalled change.
type Entry struct {
	memory.Change
	Batch    Batch `json:"batch"`
	Position int   `json:"-"`
	State    State `json:"state"`
}

// Settlement is what the store made of one entry, or of its undo.
type Settlement struct {
	Position int
	State    State
	// AskedID and Memory are set when the store wrote something: the id that was asked for, and what reads back.
	AskedID string
	Memory  memory.Memory
}

const insertChange = `INSERT OR REPLACE INTO changes (position, memory_id, op, before, after, batch, state) VALUES (?, ?, ?, ?, ?, ?, 'pending')`

func changeColumns(position int, change memory.Change) ([]any, error) {
	var before sql.NullString
	if change.Before != nil {
		text, err := json.Marshal(change.Before)
		if err != nil {
			return nil, err
		}
		before = sql.NullString{String: string(text), Valid: true}
	}
	after, err := json.Marshal(&change.After)
	return []any{position, change.After.ID, string(change.Op()), before, string(after)}, err
}

// Revise replaces a pending change, before the store is asked again.
func (j *Journal) Revise(ctx context.Context, batch int64, position int, change memory.Change) error {
	row, err := changeColumns(position, change)
	if err != nil {
		return err
	}
	return j.db.Exec(ctx, insertChange, append(row, batch)...)
}

// Settle records results. It keeps the journal's trash in step, and follows a memory to a new id.
func (j *Journal) Settle(ctx context.Context, batch int64, settlements []Settlement) error {
	var moved []Settlement
	var live []string
	var forgotten []memory.Memory
	for _, s := range settlements {
		switch {
		case s.AskedID == "":
			continue
		case s.Memory.Forgotten:
			forgotten = append(forgotten, s.Memory)
		default:
			live = append(live, s.AskedID)
		}
		if s.AskedID != s.Memory.ID {
			moved = append(moved, s)
		}
	}
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		err := execEach(tx, `UPDATE changes SET state = ? WHERE batch = ? AND position = ?`, settlements,
			func(s Settlement) []any { return []any{string(s.State), batch, s.Position} })
		if err != nil {
			return err
		}
		if err := followIDs(tx, moved); err != nil {
			return err
		}
		if err := updateTombstones(tx, forgotten, live); err != nil {
			return err
		}
		return updateTrash(tx, forgotten, live)
	})
}

func followIDs(tx *sql.Tx, moved []Settlement) error {
	return execEach(tx, `UPDATE changes SET memory_id = ?1, former_id = coalesce(former_id, memory_id) WHERE memory_id = ?2;
		UPDATE OR IGNORE uses SET memory_id = ?1 WHERE memory_id = ?2`, moved,
		func(s Settlement) []any { return []any{s.Memory.ID, s.AskedID} })
}

// Entries returns the changes of one batch, in order.
func (j *Journal) Entries(ctx context.Context, batch int64) ([]Entry, error) {
	return j.selectEntries(ctx, `c.batch = ? ORDER BY c.position`, batch)
}

// History returns the changes that were made to one memory, newest first.
func (j *Journal) History(ctx context.Context, id string) ([]Entry, error) {
	return j.selectEntries(ctx, `c.memory_id = ? AND c.state IN ('done', 'undone') ORDER BY c.batch DESC`, id)
}

// selectEntries takes a WHERE clause over changes c and batches b.
func (j *Journal) selectEntries(ctx context.Context, where string, args ...any) ([]Entry, error) {
	return j.db.Select(ctx, scanEntry, `SELECT `+batchColumns+`, c.position, c.state, c.memory_id, c.before, c.after
		FROM changes c JOIN batches b ON b.id = c.batch WHERE `+where, args...)
}

func scanEntry(rows *sql.Rows) (entry Entry, err error) {
	var id string
	var before, after []byte
	if entry.Batch, err = scanBatchAnd(rows, &entry.Position, &entry.State, &id, &before, &after); err != nil {
		return entry, err
	}
	if before != nil {
		if err := json.Unmarshal(before, &entry.Before); err != nil {
			return entry, err
		}
		entry.Before.ID = id
	}
	err = json.Unmarshal(after, &entry.After)
	entry.After.ID = id
	return entry, err
}

// FormerIDs maps each id that a server would not take to the id that the memory has there.
func (j *Journal) FormerIDs(ctx context.Context) (map[string]string, error) {
	ids := map[string]string{}
	return ids, j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var former, current string
			err := rows.Scan(&former, &current)
			ids[former] = current
			return err
		}, `SELECT former_id, memory_id FROM changes WHERE former_id IS NOT NULL ORDER BY batch`)
	})
}

// TouchedSince returns the ids of up to limit memories that tilik has changed or counted since a moment.
func (j *Journal) TouchedSince(ctx context.Context, since time.Time, limit int) ([]string, error) {
	return j.db.Select(ctx, sqlitedb.Column[string], `
		SELECT memory_id FROM changes WHERE batch IN (SELECT id FROM batches WHERE touched_at >= ?1)
		UNION SELECT memory_id FROM uses WHERE at >= ?1 LIMIT ?2`, toMillis(since), limit)
}
