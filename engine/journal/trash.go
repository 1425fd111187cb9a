package journal

import (
	"context"
	"database/sql"
	"embed"
	"encoding/json"

	"tilik/memory"
)

// Trash returns the journal's copies of forgotten memories. A server's own trash is capped, purged or absent.
func (j *Journal) Trash(ctx context.Context) ([]memory.Memory, error) {
	return j.db.Select(ctx, scanMemory, `SELECT memory FROM trash ORDER BY rowid DESC`)
}

// Trashed returns the copies whose id ends in tail.
func (j *Journal) Trashed(ctx context.Context, tail string) ([]memory.Memory, error) {
	return j.db.Select(ctx, scanMemory, `SELECT memory FROM trash WHERE rowid IN
		(SELECT rowid FROM trash WHERE substr(memory_id, -length(?1)) = ?1)`, tail)
}

// KeepCopies puts memories that a server retired by itself in the journal's trash.
func (j *Journal) KeepCopies(ctx context.Context, retired []memory.Memory) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error { return updateTrash(tx, retired, nil) })
}

func updateTrash(tx *sql.Tx, forgotten []memory.Memory, live []string) error {
	if len(live) > 0 {
		if _, err := tx.Exec(`DELETE FROM trash WHERE memory_id IN (SELECT value FROM json_each(?))`, jsonList(live)); err != nil {
			return err
		}
	}
	rows := make([][]any, len(forgotten))
	for i := range forgotten {
		text, err := json.Marshal(&forgotten[i])
		if err != nil {
			return err
		}
		rows[i] = []any{forgotten[i].ID, string(text)}
	}
	return execEach(tx, `INSERT OR REPLACE INTO trash (memory_id, memory) VALUES (?, ?)`, rows, func(row []any) []any { return row })
}

// Each subject that copies a memory's text has a file that deletes it, given a JSON list of ids as ?1.
//
//go:embed purge/*.sql
var purgeFiles embed.FS

// Purge removes every copy of the memories' text, from the file's free space too.
func (j *Journal) Purge(ctx context.Context, ids []string) error {
	err := j.db.Write(ctx, func(tx *sql.Tx) error {
		if err := purgeQuotes(tx, ids); err != nil {
			return err
		}
		_, err := tx.Exec(concatenate(purgeFiles), jsonList(ids))
		return err
	})
	if err != nil {
		return err
	}
	return j.db.Scrub(ctx)
}

func scanMemory(rows *sql.Rows) (m memory.Memory, err error) {
	var text []byte
	if err = rows.Scan(&text); err == nil {
		err = json.Unmarshal(text, &m)
	}
	return m, err
}
