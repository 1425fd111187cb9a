// Package activity is the screen of what was injected for which prompt, what was changed, and what failed.
package activity

import (
	"context"
	"fmt"
	"slices"

	"tilik/engine"
	"tilik/engine/activity"
	"tilik/engine/journal"
	"tilik/keymap"
	"tilik/ui/act"
	"tilik/ui/dialog"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// firstEvents is how many are read at first. Reaching the last of them reads more.
const firstEvents = 200

// Screen lists the journal, newest first.
type Screen struct {
	*widget.Sieve
	s     *shell.Shell
	panes *widget.Panes

	timeline widget.Pane
	list     widget.List[*activity.Event]
	detail   detail

	events   []*activity.Event // before any narrowing
	shown    showing
	limit    int
	series   shell.Latest
	subjects map[int64]subject // for each change to one memory
	answered bool
	err      error
}

type subject struct{ deed, title string }

type showing struct {
	title string
	kinds []activity.Kind
}

var showings = []showing{
	{"Everything", nil},
	{"Recalls", []activity.Kind{activity.Recall}},
	{"Changes", []activity.Kind{activity.Change}},
	{"Errors", []activity.Kind{activity.Error}},
}

// New returns the screen.
func New(s *shell.Shell) *Screen {
	a := &Screen{s: s, shown: showings[0], limit: firstEvents}
	a.list = widget.List[*activity.Event]{ID: id, Row: a.row, Empty: a.empty}
	a.timeline.Body = &a.list
	a.Sieve = widget.NewSieve(a.list.Move, func() { a.fill(); a.list.Rewind(); a.panes.Focus = &a.timeline })
	a.detail.init(s)
	a.panes = widget.NewPanes(&a.timeline, &a.detail.Pane)
	return a
}

func id(event *activity.Event) string {
	switch {
	case event.Recall != nil:
		return fmt.Sprint("recall ", event.Recall.ID)
	case event.Change != nil:
		return fmt.Sprint("change ", event.Change.ID)
	}
	return fmt.Sprint("failure ", event.At.UnixNano(), event.Failure.During)
}

// Title names the tab.
func (a *Screen) Title() string { return "Activity" }

// Refresh reads the journal again.
func (a *Screen) Refresh() { a.load(true) }

// Poll follows the hooks while the screen is in view.
func (a *Screen) Poll(inView bool) {
	if inView && !a.series.Waiting() && !a.Narrowed() { // narrowing may have read the whole journal
		a.load(false)
	}
}

func (a *Screen) load(settles bool) {
	query := activity.Query{Kinds: a.shown.kinds, Limit: a.limit}
	a.series.Settles = settles
	known := a.subjects
	if settles {
		known = nil // a memory may have been deleted for good
	}
	a.s.Ask(&a.series, func(ctx context.Context) (timeline, error) { return read(ctx, a.s.App.Engine, query, known) },
		func(read timeline, err error) {
			a.answered, a.err, a.events, a.subjects = true, err, read.events, read.subjects
			if a.fill(); settles {
				a.s.SeenFailures()
			}
		})
}

func (a *Screen) fill() {
	a.list.SetItems(slices.DeleteFunc(slices.Clone(a.events), func(event *activity.Event) bool {
		sum := summarise(a.s, event)
		return !a.Passes(sum.kind, sum.who, sum.what, a.subject(event).title)
	}))
}

type timeline struct {
	events   []*activity.Event
	subjects map[int64]subject
}

func read(ctx context.Context, e *engine.Engine, query activity.Query, known map[int64]subject) (timeline, error) {
	events, err := activity.Read(ctx, e, query)
	t := timeline{subjects: map[int64]subject{}}
	for i := range events {
		t.events = append(t.events, &events[i])
		change := events[i].Change
		if change == nil || change.Size != 1 {
			continue
		}
		about, isKnown := known[change.ID]
		if !isKnown {
			// Without it the row shows the change's label alone.
			if entries, _ := e.Journal.Entries(ctx, change.ID); len(entries) == 1 {
				about = subject{shell.Deed(change.Label, &entries[0].After), entries[0].After.Title()}
			}
		}
		t.subjects[change.ID] = about
	}
	return t, err
}

// Mouse goes to the pane under it.
func (a *Screen) Mouse(m widget.Mouse) {
	a.Leave()
	a.panes.Mouse(m)
}

// Actions returns what can be done with the event under the cursor.
func (a *Screen) Actions() []keymap.Action {
	if a.Typing() {
		return a.Keys()
	}
	event, listed := a.list.Current()
	if !listed {
		event = &activity.Event{}
	}
	actions := []keymap.Action{
		a.open(event),
		keymap.UndoChange.Do(func() { a.undo(event.Change) }).Unless(whyNotUndo(event.Change), a.s.ReadOnly()),
		keymap.FinishChange.Do(func() { act.Finish(a.s, event.Change.ID) }).Unless(whyNotFinish(event.Change), a.s.ReadOnly()),
		keymap.Kinds.Do(a.chooseKinds),
	}
	if a.panes.Focus != &a.timeline {
		actions = append(actions, keymap.Back.Do(func() { a.panes.Focus = &a.timeline }).As("list"))
	} else if a.shown.kinds != nil && !a.Narrowed() {
		actions = append(actions, keymap.Back.Do(func() { a.show(showings[0]) }).As("all"))
	}
	return slices.Concat(actions, a.Keys(), a.panes.Actions(), a.detail.scroll.FromAfar())
}

func (a *Screen) open(event *activity.Event) keymap.Action {
	switch recall := event.Recall; {
	case recall != nil && recall.Kind == journal.Briefed:
		return keymap.Open.Do(func() { a.s.Visit[shell.Previewer]().Brief(recall.Project) }).As("replay")
	case recall != nil && recall.Prompt != "":
		return keymap.Open.Do(func() { a.s.Visit[shell.Previewer]().Replay(recall.Prompt, recall.Project) }).As("replay")
	case event.Change != nil && len(a.detail.entries) == 1:
		return keymap.Open.Do(func() { a.s.Visit[shell.Browser]().Reveal(a.detail.entries[0].After.ID) }).As("browse")
	}
	return keymap.Open.Do(func() { a.panes.Focus = &a.detail.Pane }).Unless(keymap.If(event.At.IsZero(), "Nothing has happened yet"))
}

func whyNotUndo(change *journal.Batch) string {
	switch {
	case change == nil:
		return "Only a change can be undone"
	case change.State == journal.Undone:
		return "It is undone already"
	case change.State == journal.Final:
		return "This change has no undo"
	}
	return ""
}

func whyNotFinish(change *journal.Batch) string {
	unfinished := change != nil && slices.Contains([]journal.State{journal.Partial, journal.Pending, journal.Failed}, change.State)
	return keymap.If(!unfinished, "Only a change that stopped part-way can be finished")
}

func (a *Screen) undo(change *journal.Batch) {
	do := func() { act.UndoBatch(a.s, change.ID) }
	if change.Size <= 1 {
		do()
		return
	}
	dialog.Confirm(a.s, "Undo “"+a.s.Line(change.Label)+"”?", "A memory that has been changed since is left as it is.", do)
}

func (a *Screen) chooseKinds() {
	var choices []dialog.Choice
	for _, option := range showings {
		choices = append(choices, dialog.Choice{Label: option.title, On: option.title == a.shown.title, Run: func() { a.show(option) }})
	}
	dialog.Menu(a.s, "Show", choices)
}

func (a *Screen) show(option showing) {
	a.shown, a.limit, a.answered, a.events = option, firstEvents, false, nil
	a.fill()
	a.Refresh()
}
