package hindsight

import (
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"tilik/client"
	"tilik/memory"
)

// Page implements memory.Store.
func (s *Store) Page(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	if request.Namespace == "" {
		return s.mergedPage(ctx, request)
	}
	filter := url.Values{}
	if request.Tag != "" {
		filter = url.Values{"tags": {request.Tag}, "tags_match": {"any_strict"}}
	}
	if request.Trash {
		filter.Set("state", trashed)
	}
	facts, next, err := client.Listing[fact]{
		Fetch: func(offset, limit int) ([]fact, error) { return s.facts(ctx, request.Namespace, filter, offset, limit) },
		Key:   func(f *fact) (string, time.Time) { return f.ID, f.MentionedAt.Time },
	}.Page(request.Cursor, request.Limit)
	if err != nil {
		return memory.Page{}, err
	}
	page := memory.Page{Memories: make([]memory.Memory, 0, len(facts)), Next: next}
	for i := range facts {
		if !facts[i].hidden() {
			page.Memories = append(page.Memories, s.record(request.Namespace, &facts[i]).memory)
		}
	}
	return page, nil
}

// A stream is one bank's part in a listing of all banks: what has been fetched and not yet given out.
type stream struct {
	bank string
	memory.Page
	started bool
}

// dry reports whether the bank has to be asked before anyone can tell which memory is the newest.
func (b *stream) dry() bool { return len(b.Memories) == 0 && (!b.started || b.Next != "") }

// mergedPage interleaves the banks by date, and fetches each row once.
func (s *Store) mergedPage(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	streams, err := s.streams(ctx, request.Cursor)
	if err != nil {
		return memory.Page{}, err
	}
	err = client.Each(ctx, len(streams), func(i int) (err error) {
		for b, part := &streams[i], request; b.dry() && err == nil; b.started = true {
			part.Namespace, part.Cursor = b.bank, b.Next
			b.Page, err = s.Page(ctx, part)
		}
		return err
	})
	if err != nil {
		return memory.Page{}, err
	}
	var page memory.Page
	for request.Limit <= 0 || len(page.Memories) < request.Limit {
		newest := newestOf(streams)
		if newest == nil {
			break
		}
		page.Memories, newest.Memories = append(page.Memories, newest.Memories[0]), newest.Memories[1:]
		if newest.dry() {
			break
		}
	}
	streams = slices.DeleteFunc(streams, func(b stream) bool { return len(b.Memories) == 0 && b.Next == "" })
	page.Next = s.merges.replace(request.Cursor, streams)
	return page, nil
}

func newestOf(streams []stream) (newest *stream) {
	for i := range streams {
		if b := &streams[i]; len(b.Memories) > 0 && (newest == nil || b.Memories[0].CreatedAt.After(newest.Memories[0].CreatedAt)) {
			newest = b
		}
	}
	return newest
}

func (s *Store) streams(ctx context.Context, cursor string) ([]stream, error) {
	if cursor != "" {
		return s.merges.resume(cursor)
	}
	banks, err := s.banks(ctx, "")
	streams := make([]stream, len(banks))
	for i, bank := range banks {
		streams[i].bank = bank
	}
	return streams, err
}

// merges keeps the unfinished listings of all banks. Those that nobody finishes make way for newer ones.
type merges struct {
	sync.Mutex
	open []merge
}

type merge struct {
	cursor  string
	streams []stream
}

func (m *merges) resume(cursor string) ([]stream, error) {
	m.Lock()
	defer m.Unlock()
	for _, listing := range m.open {
		if listing.cursor == cursor {
			return slices.Clone(listing.streams), nil
		}
	}
	return nil, memory.Errorf(memory.ErrInvalid, "this listing has expired; list again from the start")
}

// replace drops a used cursor, and returns the one for what is left, if anything is.
func (m *merges) replace(used string, left []stream) (cursor string) {
	const kept = 32
	m.Lock()
	defer m.Unlock()
	m.open = slices.DeleteFunc(m.open, func(listing merge) bool { return listing.cursor == used })
	if len(left) > 0 {
		cursor = memory.NewID()
		m.open = append(slices.Delete(m.open, 0, max(0, len(m.open)-kept)), merge{cursor, left})
	}
	return cursor
}
