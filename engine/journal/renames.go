package journal

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// A rename is applied as captures and tombstones are read, so that undoing its batch takes it back.
type rename struct {
	at           time.Time
	former, name string
}

// NoteRename makes what waits or was turned down under a project's former name follow it to the new one.
func (j *Journal) NoteRename(ctx context.Context, batch int64, former, name string) error {
	return j.db.Exec(ctx, `INSERT OR REPLACE INTO renames VALUES (?, ?, ?)`, batch, former, name)
}

// RenameBy returns the names that a batch changed a project's from and to, or "" for any other batch.
func (j *Journal) RenameBy(ctx context.Context, batch int64) (former, name string, err error) {
	err = j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error { return rows.Scan(&former, &name) }, `SELECT former, name FROM renames WHERE batch = ?`, batch)
	})
	return former, name, err
}

// renames lists those in force, oldest first.
func (j *Journal) renames(ctx context.Context) ([]rename, error) {
	return j.db.Select(ctx, func(rows *sql.Rows) (r rename, err error) {
		var at int64
		err = rows.Scan(&at, &r.former, &r.name)
		r.at = fromMillis(at)
		return r, err
	}, `SELECT at, former, name FROM renames JOIN batches ON id = batch WHERE state != 'undone' ORDER BY batch`)
}

func (c *Capture) follow(renames []rename) {
	for _, r := range renames {
		if !c.At.After(r.at) && c.Memory.InProject(r.former) {
			c.Memory.SetProject(r.name)
		}
	}
}

// everyName returns the keys of all the names that a project has had.
func everyName(project string, renames []rename) []string {
	keys := []string{memory.ProjectKey(project)}
	for _, r := range slices.Backward(renames) {
		if slices.Contains(keys, memory.ProjectKey(r.name)) {
			keys = append(keys, memory.ProjectKey(r.former))
		}
	}
	return keys
}
