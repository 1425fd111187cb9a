package activity

import (
	"cmp"
	"fmt"
	"time"

	"tilik/engine"
	"tilik/engine/activity"
	"tilik/engine/journal"
	"tilik/keymap"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Draw puts the timeline beside the event under the cursor, or over it in a narrow window.
func (a *Screen) Draw(width, height int) []string {
	event, listed := a.list.Current()
	items := a.list.Items()
	more := len(a.events) >= a.limit
	if more && (!listed || event == items[len(items)-1]) {
		a.limit *= 2
		a.load(false)
	}
	a.detail.show(event)
	a.detail.Hidden = !listed
	a.timeline.Title, a.timeline.Foot = a.Label(a.s.Theme, a.shown.title), a.list.Position()+keymap.If(more && listed, "+")

	switch area := (widget.Rect{W: width, H: height}); {
	case !listed:
		a.panes.Focus = &a.timeline
		a.panes.Place(&a.timeline, area)
	case width >= 120:
		left, right := area.Left(width * 3 / 5)
		a.panes.Place(&a.timeline, left)
		a.panes.Place(&a.detail.Pane, right)
	default:
		a.panes.PlaceStacked(&a.timeline, &a.detail.Pane, area)
	}
	return a.panes.Draw(a.s.Theme, height)
}

// summary is an event in a few words.
type summary struct {
	kind, who, what, outcome string
	style                    theme.Style
}

func summarise(s *shell.Shell, event *activity.Event) summary {
	t := s.Theme
	switch {
	case event.Change != nil:
		change := event.Change
		return summary{"change", cmp.Or(change.Actor.Name, "you"), change.Label, keymap.If(change.State != journal.Done, string(change.State)), t.Accent}
	case event.Failure != nil:
		return summary{"error", event.Failure.Agent, event.Failure.During + ": " + event.Failure.Message, "", t.Bad}
	}
	recall := event.Recall
	sum := summary{"recall", recall.Agent, recall.Prompt, engine.Number(len(recall.Injected)) + " injected · " + took(recall.Took), t.Good}
	switch {
	case recall.Error != "":
		sum.kind, sum.what, sum.outcome, sum.style = "error", recall.Error, took(recall.Took), t.Bad
	case recall.Kind == journal.Briefed:
		sum.kind, sum.what, sum.style = "boot", "Briefing in "+cmp.Or(recall.Project, "no project"), t.Project
	case len(recall.Injected) == 0:
		sum.kind, sum.outcome, sum.style = "quiet", took(recall.Took), t.Muted
	}
	return sum
}

func took(span time.Duration) string {
	return engine.Number(int(span.Round(time.Millisecond).Milliseconds())) + " ms"
}

// subject names the one memory that an event changed, if it did.
func (a *Screen) subject(event *activity.Event) subject {
	if event.Change == nil {
		return subject{}
	}
	return a.subjects[event.Change.ID]
}

func (a *Screen) row(event *activity.Event, width int) []string {
	s, t := a.s, a.s.Theme
	sum := summarise(s, event)
	left := t.Muted.Render(fmt.Sprintf("%4s ", widget.Age(event.At, s.Now()))) + widget.Fit(sum.style.Render(sum.kind), 7)
	about := a.subject(event)
	what := s.Line(cmp.Or(about.deed, sum.what)) + " " + t.Muted.Render(s.Plain(about.title))
	if width < 56 {
		return []string{left + what}
	}
	return []string{widget.Ends(left+widget.Fit(t.Muted.Render(s.Line(sum.who)), 7)+" "+what, t.Muted.Render(sum.outcome), width)}
}

func (a *Screen) empty(width int) []string {
	t := a.s.Theme
	switch {
	case a.err != nil:
		return widget.Notice(t, width, "The journal cannot be read", t.Bad.Render(shell.Explain(a.err)))
	case !a.answered:
		return nil
	case len(a.events) > 0:
		return widget.NothingPasses(t, width, a.s.Key(keymap.Back))
	case a.shown.kinds != nil:
		return widget.Notice(t, width, "None of these so far", a.s.Key(keymap.Back)+" shows everything.")
	}
	return widget.Notice(t, width, "Nothing has happened yet",
		t.Muted.Render("Each prompt that an agent is given comes here with what it brought, and so does each change and each error."),
		t.Key.Render("tilik connect")+" sets an agent up.")
}
