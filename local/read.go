package local

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

const (
	largestPage = 2000
	// A page of long memories ends early, so that it stays quick and small.
	pageBytes = 4 << 20

	// indexedTail is the length in the index by_tail.
	indexedTail = 4

	currentRevision = "SELECT max((SELECT coalesce(max(revision), 0) FROM memories), (SELECT coalesce(max(revision), 0) FROM purged))"
)

// Get implements memory.Store.
func (s *Store) Get(ctx context.Context, id string) (memory.Memory, error) {
	found, err := s.db.Select(ctx, scanMemory, selectRows+"WHERE id = ?", id)
	if err != nil {
		return memory.Memory{}, err
	}
	if len(found) == 0 {
		return memory.Memory{}, notFound(id)
	}
	return found[0], nil
}

func notFound(id string) error {
	return memory.Errorf(memory.ErrNotFound, "there is no memory with the id %q", id)
}

// FindByTail implements memory.Finder.
func (s *Store) FindByTail(ctx context.Context, tail string) ([]memory.Memory, error) {
	where := "WHERE substr(id, -length(?1)) = ?1"
	if len([]rune(tail)) >= indexedTail {
		where += " AND substr(id, -4) = substr(?1, -4)"
	}
	return s.db.Select(ctx, scanMemory, selectRows+where, tail)
}

var errPageFull = errors.New("the page is full")

// Page implements memory.Store.
func (s *Store) Page(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	born, seq := int64(math.MaxInt64), int64(math.MaxInt64)
	if request.Cursor != "" {
		if _, err := fmt.Sscanf(request.Cursor, "%d/%d", &born, &seq); err != nil {
			return memory.Page{}, memory.Errorf(memory.ErrInvalid, "%q is not a cursor of this store", request.Cursor)
		}
	}
	limit := request.Limit
	if limit <= 0 || limit > largestPage {
		limit = largestPage
	}
	var page memory.Page
	size := 0
	visit := func(rows *sql.Rows) error {
		if len(page.Memories) == limit || size > pageBytes {
			page.Next = fmt.Sprintf("%d/%d", born, seq)
			return errPageFull
		}
		r, err := scanRow(rows)
		page.Memories = append(page.Memories, r.Memory)
		born, seq, size = r.born(), r.seq, size+len(r.Content)
		return err
	}
	err := s.db.Read(ctx, func(tx *sql.Tx) error {
		query, args := pageQuery(request)
		return sqlitedb.Each(tx, visit, query, append([]any{born, seq, request.Namespace}, args...)...)
	})
	if err != nil && !errors.Is(err, errPageFull) {
		return memory.Page{}, err
	}
	return page, nil
}

// pageQuery walks an index from the cursor (?1, ?2) on, in a namespace (?3).
func pageQuery(request memory.PageRequest) (query string, args []any) {
	if request.Tag != "" && !request.Trash {
		return selectRows + `JOIN (SELECT born AS tag_born, seq AS tag_seq FROM tags
				WHERE folded = ?4 AND tag = ?5 AND (born, seq) < (?1, ?2) AND ?3 IN ('', namespace)) ON seq = tag_seq
			ORDER BY tag_born DESC, tag_seq DESC`, []any{strings.ToLower(request.Tag), request.Tag}
	}
	return selectRows + `INDEXED BY by_age WHERE forgotten = ?4 AND (born, seq) < (?1, ?2) AND ?3 IN ('', namespace)
			AND (?5 = '' OR ?5 IN (SELECT value FROM json_each(tags)))
		ORDER BY born DESC, seq DESC`, []any{request.Trash, request.Tag}
}

// Marked returns the live memories that a briefing needs: those with a pin, a trigger or an expiry.
func (s *Store) Marked(ctx context.Context, namespace string) ([]memory.Memory, error) {
	return s.db.Select(ctx, scanMemory, selectRows+"INDEXED BY marks WHERE marked AND ? IN ('', namespace) ORDER BY born DESC", namespace)
}

// Tags implements memory.Store. It hops from tag to tag, however many memories each has.
func (s *Store) Tags(ctx context.Context, namespace, prefix string) (tags []string, err error) {
	prefix = strings.ToLower(prefix)
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		next, err := tx.Prepare(`SELECT folded, tag FROM tags
			WHERE (folded, tag, born) > (?, ?, 9223372036854775807) AND folded < ? AND ? IN ('', namespace)
			ORDER BY folded, tag LIMIT 1`)
		if err != nil {
			return err
		}
		for folded, tag := prefix, ""; ; tags = append(tags, tag) {
			if err := next.QueryRow(folded, tag, afterAll(prefix), namespace).Scan(&folded, &tag); err != nil {
				return err
			}
		}
	})
	if errors.Is(err, sql.ErrNoRows) {
		return tags, nil
	}
	return nil, err
}

// afterAll sorts after every text that starts with prefix, since UTF-8 never has this byte.
func afterAll(prefix string) string { return prefix + "\xff" }

// Rooms implements memory.RoomKeeper.
func (s *Store) Rooms(ctx context.Context) (map[string][]string, error) {
	rooms := map[string][]string{}
	err := s.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var room, id string
			err := rows.Scan(&room, &id)
			rooms[room] = append(rooms[room], id)
			return err
		}, `SELECT value, memories.id FROM memories INDEXED BY in_rooms, json_each(rooms) WHERE rooms IS NOT NULL AND NOT forgotten`)
	})
	return rooms, err
}

// Changes implements memory.Watcher.
func (s *Store) Changes(ctx context.Context, since int64) (delta memory.Delta, err error) {
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRow(currentRevision).Scan(&delta.Revision); err != nil || since < 0 || since == delta.Revision {
			return err
		}
		if delta.Written, err = sqlitedb.Collect(tx, scanMemory, selectRows+"WHERE revision > ? ORDER BY revision", since); err != nil {
			return err
		}
		delta.Purged, err = sqlitedb.Collect(tx, sqlitedb.Column[string],
			"SELECT id FROM purged WHERE revision > ? AND NOT EXISTS (SELECT 1 FROM memories WHERE id = purged.id)", since)
		return err
	})
	return delta, err
}
