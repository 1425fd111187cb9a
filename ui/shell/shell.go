// Package shell is what every screen stands on: the open store and its catalogue, the theme and keys,
// dialogs, the status line, and the only ways to do I/O, which are Go, Ask, Start and Write.
//
// Everything here runs between frames, on one goroutine. Background work may use App, Catalog, Searcher and Keys,
// and hands its result back through a callback.
package shell

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"tilik/app"
	"tilik/engine/catalog"
	"tilik/engine/search"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/drafts"
)

// Shell is one store, opened in the app. Switching stores makes a new one, with new screens.
type Shell struct {
	App      *app.App
	Catalog  *catalog.Catalog
	Searcher *search.Searcher
	Keys     keymap.Map
	Theme    *theme.Theme // replaced when the terminal names its background, so read it for each frame
	Zone     *time.Location

	Screens []Screen
	// Offers give the keys that act on selected memories, on every screen that lists them.
	Offers []func(*Shell, Selection) []keymap.Action

	Project string        // of the working directory; "" if it has none
	Info    memory.Info   // as the store last described itself
	State   catalog.State // as of the last change
	Names   Names         // in the whole store
	Message *Message      // on the status line
	Pressed string        // the key whose action is running
	// FailedWrites counts them, so that quitting can be called off when the last one fails.
	FailedWrites int
	// Touched is a memory that the user has just brought back, for a list to move its cursor to.
	Touched string
	Drafts  drafts.Folder

	ctx      context.Context
	stop     context.CancelFunc
	commands []tea.Cmd
	current  int
	dialogs  []View
	jobs     []*Job
	settling map[*Latest]bool
	unasked  bool // the screens are refreshing for a change that no key made
	lines    map[string]string
	health
}

// New returns a shell without screens. Begin starts its work.
func New(ctx context.Context, a *app.App, keys keymap.Map, t *theme.Theme, zone *time.Location) *Shell {
	ctx, stop := context.WithCancel(ctx)
	all := catalog.New(a.Engine)
	return &Shell{
		App: a, Catalog: all, Searcher: search.New(a.Engine, all), Keys: keys, Theme: t, Zone: zone,
		ctx: ctx, stop: stop, settling: map[*Latest]bool{}, lines: map[string]string{},
	}
}

// End cancels all background work, and keeps the drafts.
func (s *Shell) End() error {
	s.stop()
	return s.writeDrafts()
}

// Now is the engine's time, in the user's zone.
func (s *Shell) Now() time.Time { return s.App.Now().In(s.Zone) }
