package local

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"
)

// writer is one write transaction. It keeps every index in step with the memories,
// and gathers its changes to cards and postings so that each block is written once.
type writer struct {
	tx       *sql.Tx
	now      time.Time
	revision int64

	statements map[string]*sql.Stmt
	scopes     map[scope]uint32
	cards      map[int64][]byte
	postings   map[postingsKey][]posting
}

func (s *Store) write(ctx context.Context, work func(*writer) error) error {
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		w := &writer{
			tx: tx, now: time.Now().UTC(), statements: map[string]*sql.Stmt{},
			scopes: map[scope]uint32{}, cards: map[int64][]byte{}, postings: map[postingsKey][]posting{},
		}
		if err := tx.QueryRow("SELECT 1 + (" + currentRevision + ")").Scan(&w.revision); err != nil {
			return err
		}
		if err := work(w); err != nil {
			return err
		}
		if err := w.flushCards(); err != nil {
			return err
		}
		return w.flushPostings()
	})
}

func (w *writer) prepare(query string) (*sql.Stmt, error) {
	if statement := w.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := w.tx.Prepare(query)
	w.statements[query] = statement
	return statement, err
}

func (w *writer) exec(query string, args ...any) error {
	statement, err := w.prepare(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// first visits the first row of a query, if it has one.
func (w *writer) first(visit func(*sql.Rows) error, query string, args ...any) error {
	statement, err := w.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	if rows.Next() {
		return visit(rows)
	}
	return rows.Err()
}

// value leaves target as it is if the query has no row.
func (w *writer) value(target any, query string, args ...any) error {
	return w.first(func(rows *sql.Rows) error { return rows.Scan(target) }, query, args...)
}

// find returns nil if there is no such memory.
func (w *writer) find(where string, args ...any) (found *row, err error) {
	err = w.first(func(rows *sql.Rows) error {
		r, err := scanRow(rows)
		found = &r
		return err
	}, selectRows+where, args...)
	return found, err
}

// replace is the only way in which a memory's text, tags or state change. A nil old adds, and a nil next deletes.
// The vector is that of new text, or nil.
func (w *writer) replace(old, next *row, vector []float32) error {
	if err := w.writeRow(old, next); err != nil {
		return err
	}
	// A missing version is indexed as a forgotten memory that says nothing.
	if old == nil {
		old = &row{seq: next.seq, Forgotten: true}
	}
	if next == nil {
		next = &row{seq: old.seq, Forgotten: true}
	}
	card, err := w.card(next.seq)
	if err != nil {
		return err
	}
	scope, err := w.scopeOf(&next.Memory)
	if err != nil {
		return err
	}
	card.setScope(scope)
	card.setTerms(card.terms() + w.repost(old, next))
	if old.Content != next.Content {
		if err := w.setVector(next.seq, vector); err != nil {
			return err
		}
	}
	return w.retag(old, next)
}

func (w *writer) writeRow(old, next *row) error {
	switch {
	case old == nil:
		if err := w.value(&next.seq, "SELECT 1 + coalesce(max(seq), 0) FROM memories"); err != nil {
			return err
		}
		return w.exec("INSERT INTO memories ("+fields+", marked, seq, id, revision, born, digest) VALUES ("+fieldMarks+", ?, ?, ?, ?, ?, ?)",
			append(next.values(), next.marked(), next.seq, next.ID, w.revision, next.born(), digest(next.Content))...)
	case next == nil:
		if err := w.exec("INSERT INTO purged VALUES (?, ?)", w.revision, old.ID); err != nil {
			return err
		}
		return w.exec("DELETE FROM memories WHERE seq = ?", old.seq)
	case old.Content != next.Content:
		if err := w.exec("UPDATE memories SET digest = ? WHERE seq = ?", digest(next.Content), old.seq); err != nil {
			return err
		}
	}
	return w.exec("UPDATE memories SET ("+fields+", marked, revision) = ("+fieldMarks+", ?, ?) WHERE seq = ?",
		append(next.values(), next.marked(), w.revision, old.seq)...)
}

func (w *writer) retag(old, next *row) error {
	// listed reports whether the table has the same row for this tag in both versions.
	listed := func(tag string) bool {
		return !old.Forgotten && !next.Forgotten && old.Namespace == next.Namespace &&
			slices.Contains(old.Tags, tag) && slices.Contains(next.Tags, tag)
	}
	for _, tag := range old.Tags {
		if old.Forgotten || listed(tag) {
			continue
		}
		err := w.exec("DELETE FROM tags WHERE folded = ? AND tag = ? AND born = ? AND seq = ?", strings.ToLower(tag), tag, old.born(), old.seq)
		if err != nil {
			return err
		}
	}
	for _, tag := range next.Tags {
		if next.Forgotten || listed(tag) {
			continue
		}
		err := w.exec("INSERT OR REPLACE INTO tags VALUES (?, ?, ?, ?, ?)", strings.ToLower(tag), tag, next.born(), next.seq, next.Namespace)
		if err != nil {
			return err
		}
	}
	return nil
}
