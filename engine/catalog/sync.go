package catalog

import (
	"context"
	"errors"
	"time"

	"tilik/engine"
	"tilik/memory"
)

const (
	firstPage = 100
	// A server does not say what was edited, so other machines' edits show only after a full reload.
	reloadEvery = 3 * time.Minute
	// Past this many memories, reloading is quicker than asking a server for each.
	mostSingleReads = 200
)

type syncState struct {
	loadedAt, checkedAt time.Time
	revision            int64 // of a Watcher
	drift               int   // how far a server's total was from its listing
}

// Load streams the whole store and its trash into the catalogue, and calls onPage, which may be nil,
// after each page. Loading again keeps what is there until the store has said otherwise.
func (c *Catalog) Load(ctx context.Context, onPage func()) error {
	c.syncing.Lock()
	defer c.syncing.Unlock()
	return c.load(ctx, onPage)
}

func (c *Catalog) load(ctx context.Context, onPage func()) error {
	state := syncState{loadedAt: c.engine.Now(), checkedAt: c.engine.Now()}
	watcher, watches := c.engine.Store.(memory.Watcher)
	if watches {
		delta, err := watcher.Changes(ctx, -1)
		if err != nil {
			return err
		}
		state.revision = delta.Revision
	}
	var started int
	c.write(func() { c.version++; started = c.version })
	err := c.engine.Walk(ctx, memory.PageRequest{Limit: firstPage}, func(page []memory.Memory) error {
		c.putAll(page)
		if onPage != nil {
			onPage()
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := c.loadRest(ctx, started, !watches); err != nil {
		return err
	}
	if !watches {
		info, err := c.engine.Store.Info(ctx)
		if err != nil {
			return err
		}
		state.drift = info.Total - c.State().Live
	}
	c.synced = state
	return nil
}

// loadRest adds the trash and a server's rooms, and drops what the store has not confirmed since started.
func (c *Catalog) loadRest(ctx context.Context, started int, isServer bool) error {
	trash, err := c.engine.Trash(ctx, func(id string) bool {
		c.mu.RLock()
		defer c.mu.RUnlock()
		e := c.byID[id]
		return e != nil && e.version >= started && !e.memory.Forgotten
	})
	if err != nil {
		return err
	}
	c.putAll(trash)
	c.write(func() {
		for id, e := range c.byID {
			if e.version < started {
				c.drop(id)
			}
		}
		c.complete = true
		c.version++
	})
	if isServer {
		return c.loadRooms(ctx)
	}
	return nil
}

// loadRooms is for servers, whose listing leaves rooms out.
func (c *Catalog) loadRooms(ctx context.Context) error {
	rooms, err := c.engine.Rooms(ctx)
	if err != nil {
		return err
	}
	c.write(func() {
		c.rooms = rooms
		for id, e := range c.byID {
			if !memory.SameSet(e.memory.Rooms, rooms[id]) {
				m := *e.memory
				m.Rooms = nil
				c.put(m)
			}
		}
	})
	return nil
}

// Refresh brings in what others have written, and reports whether anything changed.
// It is cheap enough to call every second or two, and loads everything if no Load has finished.
func (c *Catalog) Refresh(ctx context.Context) (changed bool, err error) {
	c.syncing.Lock()
	defer c.syncing.Unlock()
	before := c.State()
	watcher, watches := c.engine.Store.(memory.Watcher)
	switch {
	case !before.Complete || !watches && c.engine.Now().Sub(c.synced.loadedAt) > reloadEvery:
		err = c.load(ctx, nil)
	case watches:
		err = c.follow(ctx, watcher)
	default:
		err = c.poll(ctx)
	}
	return c.State().Version != before.Version, err
}

func (c *Catalog) follow(ctx context.Context, watcher memory.Watcher) error {
	delta, err := watcher.Changes(ctx, c.synced.revision)
	if err == nil {
		c.putAll(delta.Written)
		c.Remove(delta.Purged)
		c.synced.revision = delta.Revision
	}
	return err
}

// poll reads a server's newest page and whatever this machine's journal says was touched.
// If the server's total then still differs from ours, it reloads.
func (c *Catalog) poll(ctx context.Context) error {
	now := c.engine.Now()
	err := c.engine.Walk(ctx, memory.PageRequest{Limit: firstPage / 2}, func(page []memory.Memory) error {
		c.putAll(page)
		return engine.ErrStop
	})
	if err != nil {
		return err
	}
	touched, err := c.engine.Journal.TouchedSince(ctx, c.synced.checkedAt, mostSingleReads)
	if err != nil {
		return err
	}
	if len(touched) == mostSingleReads {
		return c.load(ctx, nil)
	}
	if err := c.reread(ctx, touched); err != nil {
		return err
	}
	c.synced.checkedAt = now
	info, err := c.engine.Store.Info(ctx)
	if err == nil && info.Total != c.State().Live+c.synced.drift {
		return c.load(ctx, nil)
	}
	return err
}

func (c *Catalog) reread(ctx context.Context, ids []string) error {
	for _, id := range ids {
		switch m, err := c.engine.Get(ctx, id); {
		case errors.Is(err, memory.ErrNotFound):
			c.Remove([]string{id})
		case err != nil:
			return err
		default:
			if known := c.Get(id); known != nil && known.Forgotten && m.Forgotten {
				continue
			}
			c.putAll([]memory.Memory{m})
		}
	}
	return nil
}
