package uteke

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"tilik/client"
	"tilik/memory"
)

// Get implements memory.Store.
func (s *Store) Get(ctx context.Context, id string) (memory.Memory, error) {
	r, err := s.get(ctx, id)
	return r.memory(), err
}

// get is also the guard before every write by id: some routes would take a prefix of another's id.
func (s *Store) get(ctx context.Context, id string) (row, error) {
	var r row
	if len(id) != len(uuid.Nil.String()) || uuid.Validate(id) != nil {
		return r, client.NotFound(id)
	}
	switch err := s.http.Get(ctx, "/memory?id="+id, &r); {
	case missing(err):
		return r, client.NotFound(id)
	case err == nil && r.ID != id:
		return r, s.http.Nonsense("something other than the memory asked for")
	default:
		return r, err
	}
}

func (s *Store) listing(ctx context.Context, namespace, tag string) client.Listing[row] {
	type request struct {
		Namespace string `json:"namespace,omitempty"`
		Tag       string `json:"tag,omitempty"`
		Offset    int    `json:"offset"`
		Limit     int    `json:"limit"`
	}
	return client.Listing[row]{
		Fetch: func(offset, limit int) (rows []row, err error) {
			err = s.http.Post(ctx, "/list", request{namespace, tag, offset, limit}, &rows)
			return rows, err
		},
		Key: func(r *row) (string, time.Time) { return r.ID, r.CreatedAt },
	}
}

// Page implements memory.Store.
func (s *Store) Page(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	if request.Trash {
		return s.trash(ctx, request)
	}
	var page memory.Page
	var rows, overflowing []row
	var merged bool
	listing := s.listing(ctx, request.Namespace, request.Tag)
	fetch := func() (err error) {
		rows, page.Next, err = listing.Page(request.Cursor, request.Limit)
		return err
	}
	err := client.All(ctx, fetch, func() (err error) {
		switch {
		case request.Cursor != "":
		case request.Tag != "":
			overflowing, err = s.overflowing(ctx, request)
		case request.Namespace != "":
			// A listing of one whole namespace would miss what is still staged for it.
			_, merged, err = s.sweep(ctx)
		}
		return err
	})
	switch {
	case err != nil:
	case merged:
		err = fetch()
	case len(overflowing) > 0:
		// Two listings have no one cursor, so this page holds everything.
		rows, err = listing.All()
		rows, page.Next = append(rows, overflowing...), ""
		slices.SortStableFunc(rows, func(a, b row) int { return b.CreatedAt.Compare(a.CreatedAt) })
	}
	if err != nil {
		return memory.Page{}, err
	}
	s.finishAll(ctx, rows)
	page.Memories = make([]memory.Memory, len(rows))
	for i := range rows {
		page.Memories[i] = rows[i].memory()
	}
	return page, nil
}

// overflowing returns the rows that have the tag where the server does not see it.
func (s *Store) overflowing(ctx context.Context, request memory.PageRequest) ([]row, error) {
	rows, err := s.listing(ctx, request.Namespace, overflowTag).All()
	wanted := func(tag string) bool { return strings.EqualFold(tag, request.Tag) }
	return slices.DeleteFunc(rows, func(r row) bool {
		return !slices.ContainsFunc(r.sidecar().Tags, wanted) || slices.ContainsFunc(r.Tags, wanted)
	}), err
}

// trash lists the latest 1,000 forgotten memories, which is all that the server tells.
func (s *Store) trash(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	const pageSize = 250
	var reply struct {
		Rows []memory.Memory `json:"deprecated"`
	}
	// The route does not decode its namespace parameter, so filtering happens here.
	if err := s.http.Get(ctx, "/lifecycle/deprecated?limit=1000", &reply); err != nil {
		return memory.Page{}, err
	}
	retired := slices.DeleteFunc(reply.Rows, func(m memory.Memory) bool {
		return request.Namespace != "" && m.Namespace != request.Namespace || request.Tag != "" && !m.HasTag(request.Tag)
	})
	var page memory.Page
	start, _ := strconv.Atoi(request.Cursor)
	start = min(max(start, 0), len(retired))
	end := min(start+cmp.Or(max(request.Limit, 0), pageSize), len(retired))
	if end < len(retired) {
		page.Next = strconv.Itoa(end)
	}
	retired = retired[start:end]
	// That list lacks metadata, dates and pins.
	page.Memories = make([]memory.Memory, len(retired))
	err := client.Each(ctx, len(retired), func(i int) error {
		m, err := s.Get(ctx, retired[i].ID)
		if errors.Is(err, memory.ErrNotFound) {
			return nil
		}
		m.ForgottenAt = retired[i].ForgottenAt
		if reason := retired[i].ForgetReason; !strings.HasPrefix(reason, "user forget()") {
			m.ForgetReason = reason
		}
		page.Memories[i] = m
		return err
	})
	page.Memories = slices.DeleteFunc(page.Memories, func(m memory.Memory) bool { return !m.Forgotten })
	return page, err
}

// Tags implements memory.Store. It lists those of every namespace, which the server does eight times as fast.
func (s *Store) Tags(ctx context.Context, _, prefix string) ([]string, error) {
	var counts []struct {
		Name string `json:"name"`
	}
	if err := s.http.Get(ctx, "/tags", &counts); err != nil {
		return nil, err
	}
	var tags []string
	prefix = strings.ToLower(prefix)
	for _, tag := range counts {
		if strings.HasPrefix(strings.ToLower(tag.Name), prefix) {
			tags = append(tags, tag.Name)
		}
	}
	return tags, nil
}

// escape writes a space as %20, which every route that decodes at all understands.
func escape(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }
