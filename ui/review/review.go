// Package review is the screen for auditing what agents saved and changed unattended.
package review

import (
	"context"
	"slices"
	"time"

	"tilik/engine/review"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Screen lists the queue over each item's takeaway and the turn that it came from.
type Screen struct {
	*widget.Sieve
	s     *shell.Shell
	panes *widget.Panes

	queue    widget.Pane
	list     widget.List[*review.Item]
	takeaway takeaway
	turn     turn

	skipped  bool // the skipped turns are listed instead
	learning bool
	series   shell.Latest
	loaded   loaded
	loadedAt time.Time
}

type loaded struct {
	review.Queue // without its items
	items        []*review.Item
	waiting      int
	answered     bool
	err          error
}

// New returns the screen.
func New(s *shell.Shell) *Screen {
	r := &Screen{s: s}
	r.list = widget.List[*review.Item]{ID: func(item *review.Item) string { return item.Key }, Row: r.row, Empty: r.empty, Markable: true}
	r.queue.Body = &r.list
	r.Sieve = widget.NewSieve(r.list.Move, func() { r.fill(); r.list.Rewind(); r.panes.Focus = &r.queue })
	r.takeaway.init(s)
	r.turn.init(s)
	r.panes = widget.NewPanes(&r.queue, &r.takeaway.Pane, &r.turn.Pane)
	return r
}

// Title names the tab.
func (r *Screen) Title() string { return "Review" }

// Badge counts what waits for a decision.
func (r *Screen) Badge() int { return r.loaded.waiting }

// Refresh reads the queue again.
func (r *Screen) Refresh() { r.load(true, !r.s.Loading) }

// Recount reads it for the number alone.
func (r *Screen) Recount() { r.load(false, false) }

// Poll finds takeaways that were held, which change no memory.
func (r *Screen) Poll(inView bool) {
	every := 10 * time.Second
	if inView {
		every = 3 * time.Second
	}
	if !r.series.Waiting() && !r.s.Loading && r.s.Now().Sub(r.loadedAt) >= every {
		r.load(inView, false)
	}
}

func (r *Screen) load(inView, settles bool) {
	s, skipped := r.s, r.skipped && inView
	r.loadedAt, r.series.Settles = s.Now(), settles
	s.Ask(&r.series, func(ctx context.Context) (loaded, error) { return read(ctx, s, inView, skipped) }, func(l loaded, err error) {
		if r.loaded, r.loaded.err = l, err; !inView {
			return
		}
		r.fill()
		if at := slices.IndexFunc(l.items, func(item *review.Item) bool { return item.Memory.ID == s.Touched }); at >= 0 && s.Touched != "" {
			r.list.Select(l.items[at].Key)
		}
		s.Touched = ""
	})
}

func (r *Screen) fill() {
	r.list.SetItems(slices.DeleteFunc(slices.Clone(r.loaded.items), func(item *review.Item) bool {
		return !r.Passes(string(item.Kind), item.Agent, item.Memory.Project(), item.Memory.Type, item.Memory.Content)
	}))
}

// mostSaved is how many auto-saves are listed at once. Older ones are counted, and move up as these are decided.
const mostSaved = 5000

func read(ctx context.Context, s *shell.Shell, inView, skipped bool) (loaded, error) {
	l := loaded{answered: true}
	var listed []memory.Memory
	for _, m := range s.Catalog.Matching(memory.Filter{AutoSaved: memory.Yes}) {
		switch {
		case m.Metadata.Get(memory.KeyReviewedAt).Exists():
			l.Kept++
		case inView && !skipped && len(listed) < mostSaved:
			listed = append(listed, *m)
		default:
			l.waiting++
		}
	}
	queue, err := review.Load(ctx, s.App.Engine, listed, skipped)
	l.Rejected = queue.Rejected
	for i := range queue.Items {
		item := &queue.Items[i]
		if item.Kind != review.Skipped {
			l.waiting++
		}
		if inView && skipped == (item.Kind == review.Skipped) {
			l.items = append(l.items, item)
		}
	}
	return l, err
}

// Mouse goes to the pane under it.
func (r *Screen) Mouse(m widget.Mouse) {
	r.Leave()
	r.panes.Mouse(m)
}

// Actions returns the decisions, which work from any pane.
func (r *Screen) Actions() []keymap.Action {
	if r.Typing() {
		return r.Keys()
	}
	toggle := keymap.Skipped.Do(func() {
		r.skipped, r.loaded.answered, r.panes.Focus = !r.skipped, false, &r.queue
		r.loaded.items = nil
		r.fill()
		r.Refresh()
	})
	actions := r.decisions()
	if r.panes.Focus == &r.queue {
		actions = append(actions, keymap.Open.Do(func() { r.panes.Focus = &r.turn.Pane }))
	} else {
		actions = append(actions, keymap.Back.Do(func() { r.panes.Focus = &r.queue }).As("list"))
	}
	actions = slices.Concat(actions, r.panes.Actions(), r.Keys(), r.turn.scroll.FromAfar())
	if r.skipped {
		return append(actions, keymap.Back.Do(toggle.Run), toggle.As("queue"))
	}
	return append(actions, toggle, keymap.Learn.Do(r.Learn).As("learn"))
}
