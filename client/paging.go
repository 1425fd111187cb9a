package client

import (
	"fmt"
	"slices"
	"time"

	"tilik/memory"
)

// Page sizes. The first is small, so that a screen fills at once.
const (
	firstPage   = 200
	largestPage = 999 // servers give 1,000 rows, and one is the overlap
)

// Listing is a server's list, newest first, that can be paged only by offset.
type Listing[Row any] struct {
	Fetch func(offset, limit int) ([]Row, error)
	// Key returns a row's id and the time that the server sorts it by.
	Key func(*Row) (string, time.Time)
}

// bookmark is the last row of a page, and where it stood.
type bookmark struct {
	offset int
	nanos  int64
	id     string
}

// Page returns the rows after a cursor, and the next cursor. Offsets shift when rows are removed
// meanwhile, so each page overlaps the one before and steps back if it must: no row is skipped.
func (l Listing[Row]) Page(cursor string, limit int) ([]Row, string, error) {
	if limit <= 0 && cursor == "" {
		limit = firstPage
	} else if limit <= 0 || limit > largestPage {
		limit = largestPage
	}
	if cursor == "" {
		rows, err := l.Fetch(0, limit)
		return rows, l.cursorAfter(rows, 0, limit), err
	}
	var mark bookmark
	if _, err := fmt.Sscanf(cursor, "%d %d %s", &mark.offset, &mark.nanos, &mark.id); err != nil || mark.offset < 0 {
		return nil, "", memory.Errorf(memory.ErrInvalid, "%q is not a cursor of this store; list again from the start", cursor)
	}
	limit++
	for offset := mark.offset; ; offset = max(0, offset-limit) {
		rows, err := l.Fetch(offset, limit)
		if err != nil {
			return nil, "", err
		}
		if unseen, placed := l.after(rows, mark); placed || offset == 0 {
			return unseen, l.cursorAfter(rows, offset, limit), nil
		}
	}
}

// after drops the rows up to the bookmark. It reports false if the bookmark may lie before them all.
func (l Listing[Row]) after(rows []Row, mark bookmark) ([]Row, bool) {
	if i := slices.IndexFunc(rows, func(row Row) bool { id, _ := l.Key(&row); return id == mark.id }); i >= 0 {
		return rows[i+1:], true
	}
	newer := 0
	for ; newer < len(rows); newer++ {
		if _, at := l.Key(&rows[newer]); at.UnixNano() <= mark.nanos {
			break
		}
	}
	return rows[newer:], newer > 0
}

func (l Listing[Row]) cursorAfter(rows []Row, offset, limit int) string {
	if len(rows) < limit {
		return ""
	}
	id, at := l.Key(&rows[len(rows)-1])
	return fmt.Sprintf("%d %d %s", offset+len(rows)-1, at.UnixNano(), id)
}

// All returns every row.
func (l Listing[Row]) All() ([]Row, error) {
	var all []Row
	for cursor := ""; ; {
		rows, next, err := l.Page(cursor, largestPage)
		if all = append(all, rows...); err != nil || next == "" {
			return all, err
		}
		cursor = next
	}
}
