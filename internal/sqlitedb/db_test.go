package sqlitedb_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

var notes = sqlitedb.Schema{Name: "notebook", ApplicationID: 7, Migrations: []string{"CREATE TABLE notes (text TEXT)"}}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "a 100% folder", "notes#1.db") }

func open(t *testing.T, path string, schema sqlitedb.Schema) *sqlitedb.DB {
	db := sqlitedb.Open(path, schema)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func insert(text string) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO notes VALUES (?)", text)
		return err
	}
}

func TestLeavesOtherFilesUntouched(t *testing.T) {
	made := func(schema sqlitedb.Schema) func(string) {
		return func(path string) {
			db := open(t, path, schema)
			require.NoError(t, db.Write(t.Context(), insert("kept")))
			require.NoError(t, db.Close())
		}
	}
	for message, prepare := range map[string]func(path string){
		"written by a newer tilik": made(sqlitedb.Schema{ApplicationID: 7, Migrations: []string{notes.Migrations[0], "CREATE TABLE more (x)"}}),
		"is not a tilik notebook":  made(sqlitedb.Schema{ApplicationID: 8, Migrations: notes.Migrations}),
		"is corrupt": func(path string) {
			made(notes)(path)
			require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("garbage ", 1000)), 0o600))
		},
	} {
		path := newPath(t)
		prepare(path)
		before, err := os.ReadFile(path)
		require.NoError(t, err)

		err = open(t, path, notes).Write(t.Context(), insert("new"))
		assert.ErrorIs(t, err, memory.ErrUnavailable)
		assert.ErrorContains(t, err, message)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after, message)
	}
}

func TestAWriteIsInTheFileAtCloseAndJotsStayInAShortLog(t *testing.T) {
	path := newPath(t)
	db := open(t, path, notes)
	require.NoError(t, db.Write(t.Context(), insert("saved")))
	require.NoError(t, db.Close())
	assert.NoFileExists(t, path+"-wal")

	const jots = 100
	var longest int64
	for range jots {
		db := open(t, path, notes)
		require.NoError(t, db.Jot(t.Context(), insert("jotted")))
		require.NoError(t, db.Close())
		if log, err := os.Stat(path + "-wal"); err == nil {
			longest = max(longest, log.Size())
		}
	}
	assert.InDelta(t, 250<<10, longest, 10<<10)
	all, err := open(t, path, notes).Select(t.Context(), sqlitedb.Column[string], "SELECT text FROM notes")
	require.NoError(t, err)
	assert.Len(t, all, 1+jots)
}

func TestWaitingForALockEndsWithTheContext(t *testing.T) {
	path := newPath(t)
	require.NoError(t, open(t, path, notes).Write(t.Context(), func(*sql.Tx) error {
		other := open(t, path, notes)
		_, err := other.Select(t.Context(), sqlitedb.Column[string], "SELECT text FROM notes")
		assert.NoError(t, err, "readers never wait")

		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		assert.Error(t, other.Write(ctx, insert("late")))
		return nil
	}))
}
