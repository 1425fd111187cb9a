// Package local is the embedded store: one SQLite file that any number of processes share.
//
// A search must fit a process that lives for a few milliseconds, so it loads no index. It reads a
// small card for every memory (cards.go) and the postings of its keywords (postings.go) while the
// query is being embedded, and then compares full vectors for the most promising few.
package local

import (
	"context"
	"database/sql"
	_ "embed" // the schema
	"fmt"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

//go:embed schema.sql
var schema string

const applicationID = 0x74696c6d // "tilm"

// Store is a memory.Store, and has every extra that needs no server.
type Store struct {
	db       *sqlitedb.DB
	embedder memory.Embedder
}

var _ interface {
	memory.Store
	memory.Batcher
	memory.Finder
	memory.Watcher
	memory.Counter
	memory.Purger
	memory.VectorSource
	memory.RoomKeeper
} = (*Store)(nil)

// Open returns the store in a file, which is created on first use.
func Open(path string, embedder memory.Embedder) *Store {
	db := sqlitedb.Open(path, sqlitedb.Schema{Name: "store", ApplicationID: applicationID, Migrations: []string{schema}})
	return &Store{db: db, embedder: embedder}
}

// Close implements memory.Store.
func (s *Store) Close() error { return s.db.Close() }

// Info implements memory.Store.
func (s *Store) Info(ctx context.Context) (memory.Info, error) {
	info := memory.Info{Kind: "local", Location: s.db.Path()}
	var waiting []int64
	err := s.db.Read(ctx, func(tx *sql.Tx) error {
		deck, err := readDeck(tx)
		info.Total, waiting = deck.census()
		return err
	})
	if err != nil {
		return memory.Info{}, err
	}
	if err := s.modelReady(); err != nil {
		info.Notices = []string{keywordsOnly(err)}
	} else if len(waiting) > 0 {
		info.Notices = []string{fmt.Sprintf("%d of the memories have no vector yet, and are found by keyword only", len(waiting))}
	}
	return info, nil
}

// modelReady asks an embedder that can tell without embedding anything.
func (s *Store) modelReady() error {
	if model, ok := s.embedder.(interface{ Ready() error }); ok {
		return model.Ready()
	}
	return nil
}

func keywordsOnly(cause error) string { return "searching by keyword only: " + cause.Error() }
