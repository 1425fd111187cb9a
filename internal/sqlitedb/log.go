package sqlitedb

import (
	"context"
	"database/sql"
	"os"
)

// Every process that opens the file first reads the log that was left, so that stays short.
const longestLeftLog = 256 << 10

// Close releases the file if it was used. After a Write, the last process to close moves
// the write-ahead log into the file and waits for the disk.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool == nil {
		return nil
	}
	pool := db.pool
	db.pool = nil
	if log, err := os.Stat(db.path + "-wal"); err == nil && log.Size() > 0 && log.Size() < longestLeftLog && !db.written.Load() {
		defer db.holdOpen()()
	}
	return pool.Close()
}

// holdOpen opens a read-only connection to be the last one, since that cannot move the log.
// If it fails, closing is merely slower.
func (db *DB) holdOpen() (release func()) {
	connector, err := db.connector("mode=ro")
	if err != nil {
		return func() {}
	}
	reader := sql.OpenDB(connector)
	_, _ = reader.Exec("PRAGMA user_version")
	return func() { _ = reader.Close() }
}

// Scrub rewrites the file and empties its log, so that deleted text is in neither.
// Overwriting deleted rows is not enough: moving rows between pages leaves copies behind.
func (db *DB) Scrub(ctx context.Context) error {
	pool, err := db.connect(ctx)
	if err == nil {
		err = retry(ctx, func() error {
			_, err := pool.ExecContext(ctx, "VACUUM")
			return err
		})
	}
	if err == nil {
		err = retry(ctx, func() error { return emptyLog(ctx, pool) })
	}
	return db.explain(err)
}

func emptyLog(ctx context.Context, pool *sql.DB) error {
	var blocked bool
	var frames, moved int
	if err := pool.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &frames, &moved); err != nil {
		return err
	}
	if blocked {
		return errBusy
	}
	return nil
}
