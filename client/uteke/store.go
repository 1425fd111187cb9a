// Package uteke is the store on a uteke server, versions 0.15 to 0.23.
package uteke

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tilik/client"
	"tilik/memory"
)

// The minor versions, after "0.", in which the server learned something.
const (
	sinceAuthorType  = 16
	sinceMoves       = 17 // a memory or a namespace can be moved
	sinceExplain     = 17
	sinceRoomMoves   = 18
	sinceQuietRecall = 21 // a recall with explain raises no counter
	sinceAuthor      = 22
	sinceRoomLinks   = 22
)

// Store is a memory.Store on one server.
type Store struct {
	http      *client.Client
	minor     atomic.Int32 // the server's version; 0 until it is known
	noVectors atomic.Bool  // the server could not embed the last save
}

var _ interface {
	memory.Store
	memory.Batcher
	memory.Toucher
	memory.RoomKeeper
	memory.Linker
} = (*Store)(nil)

// New checks the options, and does no I/O.
func New(options client.Options) (*Store, error) {
	// On a reused connection uteke stalls each reply of over a kilobyte for 40 ms.
	service := client.Service{Name: "uteke", URLSetting: "UTEKE_BASE_URL", TokenSetting: "UTEKE_TOKEN", FreshConnEvery: true}
	c, err := client.New(service, options)
	if err != nil {
		return nil, err
	}
	return &Store{http: c}, nil
}

// Answers reports quickly whether a uteke server is at the URL. It sends no token.
func Answers(ctx context.Context, url string) bool {
	s, err := New(client.Options{URL: url, Timeout: 500 * time.Millisecond})
	if err != nil {
		return false
	}
	_, err = s.health(ctx)
	if errors.Is(err, memory.ErrUnauthorized) {
		// Without its token uteke says only "ok", as any service might.
		_, locked := client.Refused(s.http.Get(ctx, "/stats", nil), http.StatusUnauthorized)
		return locked
	}
	return err == nil
}

// Close implements memory.Store.
func (s *Store) Close() error {
	s.http.Close()
	return nil
}

type health struct {
	Status   string `json:"status"`
	Version  string `json:"version"`
	Memories *int   `json:"memories"`
}

func (s *Store) health(ctx context.Context) (health, error) {
	var h health
	if err := s.http.Get(ctx, "/health", &h); err != nil {
		return h, err
	}
	if h.Status == "ok" && h.Version == "" {
		return h, s.http.Unauthorized()
	}
	var major, minor int32
	if _, err := fmt.Sscanf(h.Version, "%d.%d", &major, &minor); err != nil || h.Memories == nil {
		return h, s.http.Nonsense("a health report that is not uteke's")
	}
	s.minor.Store(major*1000 + minor)
	return h, nil
}

// version returns the server's minor version, and asks for it only once.
func (s *Store) version(ctx context.Context) (int, error) {
	if s.minor.Load() == 0 {
		if _, err := s.health(ctx); err != nil {
			return 0, err
		}
	}
	return int(s.minor.Load()), nil
}

// require returns ErrUnsupported if the server is too old to do what is named.
func (s *Store) require(ctx context.Context, since int, what string) error {
	version, err := s.version(ctx)
	if err == nil && version < since {
		return memory.Errorf(memory.ErrUnsupported, "uteke 0.%d cannot %s; upgrade the server to 0.%d or later", version, what, since)
	}
	return err
}

// Info implements memory.Store.
func (s *Store) Info(ctx context.Context) (memory.Info, error) {
	info := memory.Info{Kind: "uteke", Location: s.http.Location()}
	var h health
	var namespaces []string
	err := client.All(ctx,
		func() (err error) { h, err = s.health(ctx); return err },
		func() (err error) { namespaces, _, err = s.sweep(ctx); return err },
		func() error {
			// An empty save stores nothing: a read-only token gets 403, and any other 400.
			err := s.write(ctx, http.MethodPost, "/remember", struct{}{}, nil)
			if info.ReadOnly = errors.Is(err, memory.ErrReadOnly); info.ReadOnly || errors.Is(err, memory.ErrInvalid) {
				return nil
			}
			return err
		})
	if err != nil {
		return info, err
	}
	quiet := s.minor.Load() >= sinceQuietRecall
	info.Version, info.Total, info.CountsSearches = h.Version, *h.Memories, !quiet
	if quiet && slices.ContainsFunc(namespaces, func(name string) bool { return name != memory.DefaultNamespace }) {
		info.Notices = append(info.Notices, "uteke has deprecated namespaces in favour of rooms, tags and author. They still work, and can be turned into ns: tags.")
	}
	if s.noVectors.Load() {
		info.Notices = append(info.Notices, "uteke could not embed the last save, so only keywords find it. Check its embedder, then run `uteke repair`.")
	}
	return info, nil
}

// write sends a change, and names the refusals that only a change can meet.
func (s *Store) write(ctx context.Context, method, path string, body, reply any) error {
	err := s.http.Do(ctx, method, path, body, reply)
	if reason, _ := client.Refused(err, http.StatusForbidden); strings.HasPrefix(reason, "Read-only") {
		return memory.Errorf(memory.ErrReadOnly, "the token for uteke is read-only; set %s to one that may write", s.http.TokenSetting())
	}
	if reason, ok := client.Refused(err, http.StatusConflict); ok {
		return memory.Errorf(memory.ErrInvalid, "uteke refuses this text, which was once forgotten as wrong (%s); restore that memory or reword this one", reason)
	}
	return err
}

// missing reports whether the server said that it lacks a memory or room, as opposed to the route.
func missing(err error) bool {
	if reason, ok := client.Refused(err, http.StatusNotFound); ok {
		return reason != "Not found"
	}
	// Before 0.22, editing an unknown id is a 400.
	reason, _ := client.Refused(err, http.StatusBadRequest)
	return strings.Contains(reason, "Memory not found")
}
