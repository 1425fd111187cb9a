package journal

import (
	"context"
	"database/sql"
	"time"

	"tilik/internal/sqlitedb"
)

// Use is how often agents have used a memory, for a store that cannot count it.
type Use struct {
	ID             string
	Injected, Read int
	Untold         int // injections that the server has not heard of
	At             time.Time
}

// AddUses adds to the counts.
func (j *Journal) AddUses(ctx context.Context, uses []Use) error {
	return j.db.Jot(ctx, func(tx *sql.Tx) error {
		return execEach(tx, `INSERT INTO uses (memory_id, injected, read, untold, at) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET injected = injected + excluded.injected, read = read + excluded.read,
			untold = untold + excluded.untold, at = max(at, excluded.at)`, uses,
			func(u Use) []any { return []any{u.ID, u.Injected, u.Read, u.Untold, toMillis(u.At)} })
	})
}

// Uses returns the counts of those of the memories that have any.
func (j *Journal) Uses(ctx context.Context, ids []string) ([]Use, error) {
	return j.db.Select(ctx, func(rows *sql.Rows) (u Use, err error) {
		var at int64
		err = rows.Scan(&u.ID, &u.Injected, &u.Read, &u.Untold, &at)
		u.At = fromMillis(at)
		return u, err
	}, `SELECT memory_id, injected, read, untold, at FROM uses WHERE memory_id IN (SELECT value FROM json_each(?))`, jsonList(ids))
}

// TakeUntold claims one injection that the server has not heard of, so that no two processes tell it twice.
func (j *Journal) TakeUntold(ctx context.Context) (id string, found bool, err error) {
	err = j.db.Jot(ctx, func(tx *sql.Tx) error {
		ids, err := sqlitedb.Collect(tx, sqlitedb.Column[string], `UPDATE uses SET untold = untold - 1
			WHERE memory_id = (SELECT memory_id FROM uses WHERE untold > 0 LIMIT 1) RETURNING memory_id`)
		if found = len(ids) > 0; found {
			id = ids[0]
		}
		return err
	})
	return id, found && err == nil, err
}
