package sqlitedb

import (
	"context"
	"database/sql"
	"fmt"

	"tilik/memory"
)

// Schema describes one kind of database file.
type Schema struct {
	Name          string // what messages call the file, such as "journal"
	ApplicationID int32  // tells this kind of file from any other SQLite file
	// Migrations[i] takes the file from version i to i+1. A released one never changes.
	Migrations []string
}

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// migrate writes nothing to a file that is current, newer, or not ours.
func (db *DB) migrate(ctx context.Context, pool *sql.DB) error {
	if db.isCurrent(ctx, pool) {
		return nil
	}
	if version, err := db.version(ctx, pool); err != nil || version == len(db.schema.Migrations) {
		return err
	}
	if _, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return inTransaction(ctx, pool, nil, func(tx *sql.Tx) error {
		version, err := db.version(ctx, tx)
		if err != nil {
			return err
		}
		for _, migration := range db.schema.Migrations[version:] {
			if _, err := tx.Exec(migration); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d",
			db.schema.ApplicationID, len(db.schema.Migrations)))
		return err
	})
}

// isCurrent answers the usual case in a fraction of the time that version takes.
func (db *DB) isCurrent(ctx context.Context, pool *sql.DB) bool {
	var application int32
	var version int
	return pool.QueryRowContext(ctx, "PRAGMA application_id").Scan(&application) == nil && application == db.schema.ApplicationID &&
		pool.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version) == nil && version == len(db.schema.Migrations)
}

func (db *DB) version(ctx context.Context, from rowQuerier) (int, error) {
	var application int32
	var version, objects int
	err := from.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil || objects == 0:
		return 0, err
	case application != db.schema.ApplicationID || version < 0:
		return 0, memory.Errorf(memory.ErrUnavailable, "%s is not a tilik %s, and was left untouched; move it away or set TILIK_HOME to another folder",
			db.path, db.schema.Name)
	case version > len(db.schema.Migrations):
		return 0, memory.Errorf(memory.ErrUnavailable, "the %s %s was written by a newer tilik (format %d; this one reads up to %d), and was left untouched; upgrade tilik",
			db.schema.Name, db.path, version, len(db.schema.Migrations))
	}
	return version, nil
}
