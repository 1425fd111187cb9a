// Package sqlitedb opens the SQLite files that tilik keeps, so that many processes can share them,
// and says in plain words what is wrong when one cannot be used.
package sqlitedb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
)

// longestWait bounds the wait for another process's lock when the context has no deadline.
const longestWait = 30 * time.Second

const (
	// SQLite's own wait cannot be cancelled, so it is kept short and retry does the rest. The page cache
	// starts small because a short-lived process reads most pages once, and fresh memory is slow to get.
	options = "_txlock=immediate&_busy_timeout=50&_pragma=secure_delete(1)&_pragma=synchronous(NORMAL)&_pragma=cache_size(48)"
	// A batch comes back to the same pages again and again.
	writingCache = "PRAGMA cache_size = -16000"
)

// DB is one database file. It is created and migrated on first use.
type DB struct {
	path   string
	schema Schema

	mu   sync.Mutex
	pool *sql.DB

	written atomic.Bool // by Write, as opposed to Jot
}

// Open touches nothing on disk, so that a command pays only for the files that it uses.
func Open(path string, schema Schema) *DB { return &DB{path: path, schema: schema} }

// Path returns the file's path.
func (db *DB) Path() string { return db.path }

// Read runs work on one consistent snapshot.
func (db *DB) Read(ctx context.Context, work func(*sql.Tx) error) error {
	return db.transact(ctx, &sql.TxOptions{ReadOnly: true}, work)
}

// Write runs work in one transaction, waiting its turn behind other processes.
// The lock is taken first, so work runs at most once.
func (db *DB) Write(ctx context.Context, work func(*sql.Tx) error) error {
	db.written.Store(true)
	return db.transact(ctx, nil, func(tx *sql.Tx) error {
		if _, err := tx.Exec(writingCache); err != nil {
			return err
		}
		return work(tx)
	})
}

// Jot is Write for the bookkeeping that a prompt waits on, such as counts and logs. It survives a kill as any
// write does, but Close does not wait for the disk on its account, so a power cut may lose it.
func (db *DB) Jot(ctx context.Context, work func(*sql.Tx) error) error {
	return db.transact(ctx, nil, work)
}

// Exec runs one statement as a Write.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}

func (db *DB) transact(ctx context.Context, options *sql.TxOptions, work func(*sql.Tx) error) error {
	pool, err := db.connect(ctx)
	if err != nil {
		return db.explain(err)
	}
	return db.explain(inTransaction(ctx, pool, options, work))
}

func inTransaction(ctx context.Context, pool *sql.DB, options *sql.TxOptions, work func(*sql.Tx) error) error {
	var tx *sql.Tx
	err := retry(ctx, func() (err error) {
		tx, err = pool.BeginTx(ctx, options)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err = work(tx); err == nil {
		err = tx.Commit()
	}
	if err != nil && ctx.Err() != nil {
		// Cancelling rolls back under work's feet, which then fails in one of many ways.
		return ctx.Err()
	}
	return err
}

func (db *DB) connect(ctx context.Context) (*sql.DB, error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool != nil {
		return db.pool, nil
	}
	if err := createPrivately(db.path); err != nil {
		return nil, err
	}
	connector, err := db.connector(options)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector)
	if err := retry(ctx, func() error { return db.migrate(ctx, pool) }); err != nil {
		_ = pool.Close()
		return nil, err
	}
	db.pool = pool
	return pool, nil
}

func (db *DB) connector(options string) (driver.Connector, error) {
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(db.path), "/"), RawQuery: options}
	return sqlite.NewConnector(location.String())
}

// createPrivately makes the file before SQLite can, which then gives its side files the same mode.
// An existing file is never opened here: closing any descriptor would drop this process's locks on it.
func createPrivately(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// retry repeats attempt while another process holds the lock.
func retry(ctx context.Context, attempt func() error) error {
	giveUp := time.Now().Add(longestWait)
	for {
		err := attempt()
		if !isBusy(err) || time.Now().After(giveUp) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rand.N(3 * time.Millisecond)):
		}
	}
}
