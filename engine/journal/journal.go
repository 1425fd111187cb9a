// Package journal keeps what tilik knows about a store that the store itself does not:
// every change with its before and after, use counts, and what agents recalled and saved.
// Each store has its own journal. Text is masked before it comes here.
package journal

import (
	"database/sql"
	"embed"
	"io/fs"
	"strings"
	"time"

	"tilik/internal/sqlitedb"
)

// Each subject has its own file; together they are version 1.
//
//go:embed schema/*.sql
var schemaFiles embed.FS

const applicationID = 0x746c6b6a // "tlkj"

// Journal is one store's journal. It is safe for concurrent use, by many processes too.
type Journal struct {
	db *sqlitedb.DB
}

// Open touches the disk only when the journal is first used.
func Open(path string) *Journal {
	return &Journal{db: sqlitedb.Open(path, sqlitedb.Schema{
		Name: "journal", ApplicationID: applicationID, Migrations: []string{concatenate(schemaFiles)},
	})}
}

func concatenate(files embed.FS) string {
	var all strings.Builder
	names, _ := fs.Glob(files, "*/*.sql")
	for _, name := range names {
		text, _ := files.ReadFile(name)
		all.Write(text)
	}
	return all.String()
}

// Path returns the journal's file.
func (j *Journal) Path() string { return j.db.Path() }

// Close releases the file.
func (j *Journal) Close() error { return j.db.Close() }

// execEach runs one statement for each item.
func execEach[T any](tx *sql.Tx, statement string, items []T, args func(T) []any) error {
	if len(items) == 0 {
		return nil
	}
	prepared, err := tx.Prepare(statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, item := range items {
		if _, err := prepared.Exec(args(item)...); err != nil {
			return err
		}
	}
	return nil
}

// Times are stored as Unix milliseconds, with 0 for none.
func fromMillis(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}

func toMillis(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.UnixMilli()
}
