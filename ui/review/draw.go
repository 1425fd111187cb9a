package review

import (
	"fmt"

	"tilik/engine"
	"tilik/engine/review"
	"tilik/keymap"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Draw puts the queue over the takeaway and its turn. A small window shows those two one at a time.
func (r *Screen) Draw(width, height int) []string {
	item, listed := r.list.Current()
	r.takeaway.show(item)
	r.turn.show(item)
	r.takeaway.Hidden, r.turn.Hidden = !listed, !listed
	r.label()

	area := widget.Rect{W: width, H: height}
	switch {
	case !listed:
		r.panes.Focus = &r.queue
		r.panes.Place(&r.queue, area)
	case width >= 72 && height >= 14:
		top, bottom := area.Top(min(height*2/5, max(8, len(r.loaded.items)+3)))
		left, right := bottom.Left(width * 45 / 100)
		r.panes.Place(&r.queue, top)
		r.panes.Place(&r.takeaway.Pane, left)
		r.panes.Place(&r.turn.Pane, right)
	case r.panes.Focus == &r.turn.Pane:
		r.panes.PlaceStacked(&r.queue, &r.turn.Pane, area)
	default:
		r.panes.PlaceStacked(&r.queue, &r.takeaway.Pane, area)
	}
	return r.panes.Draw(r.s.Theme, height)
}

func (r *Screen) label() {
	r.queue.Title, r.queue.Note, r.queue.Foot = "To review", "no keep rate yet", r.list.Position()
	if r.skipped {
		r.queue.Title = "Skipped turns"
	} else if older := r.loaded.waiting - len(r.loaded.items); older > 0 && len(r.list.Items()) > 0 {
		r.queue.Foot += ", and " + engine.Number(older) + " older"
	}
	r.queue.Title = r.Label(r.s.Theme, r.queue.Title)
	if rate, known := r.loaded.KeepRate(); known {
		r.queue.Note = fmt.Sprintf("keep rate %.0f%% (%s of %s)", 100*rate, engine.Number(r.loaded.Kept), engine.Number(r.loaded.Kept+r.loaded.Rejected))
	}
}

func kindStyle(t *theme.Theme, kind review.Kind) theme.Style {
	switch kind {
	case review.Saved:
		return t.Good
	case review.Held:
		return t.Warn
	case review.Edited:
		return t.Accent
	case review.Deleted:
		return t.Bad
	}
	return t.Muted
}

func (r *Screen) row(item *review.Item, width int) []string {
	s, t := r.s, r.s.Theme
	title := s.Title(&item.Memory)
	if title == "" {
		title = t.Muted.Render(s.Line(item.Reason))
	}
	right := t.Muted.Render(fmt.Sprintf("%4s", widget.Age(item.At, s.Now())))
	if width >= 100 {
		right = widget.Fit(t.Type(item.Memory.Type).Render(s.Line(item.Memory.Type)), 13) + widget.Fit(t.Muted.Render(s.Line(item.Agent)), 7) + right
	}
	if width >= 60 {
		right = widget.Fit(t.Project.Render(s.Line(item.Memory.Project())), 12) + " " + right
	}
	return []string{widget.Ends(widget.Fit(kindStyle(t, item.Kind).Render(string(item.Kind)), 8)+title, right, width)}
}

func (r *Screen) empty(width int) []string {
	s, t := r.s, r.s.Theme
	switch {
	case r.loaded.err != nil:
		return widget.Notice(t, width, "The queue cannot be read", t.Bad.Render(shell.Explain(r.loaded.err)))
	case !r.loaded.answered || s.Loading:
		return []string{"", t.Muted.Render("Loading…")}
	case len(r.loaded.items) > 0:
		return widget.NothingPasses(t, width, s.Key(keymap.Back))
	case r.learning:
		return widget.Notice(t, width, "Reading past conversations", t.Muted.Render("Takeaways appear here as they are found."))
	case r.skipped:
		return widget.Notice(t, width, "No turn was skipped lately", s.Key(keymap.Skipped)+" goes back to the queue.")
	}
	return widget.Notice(t, width, "Nothing waits for review",
		t.Muted.Render("What agents auto-save, what auto-save is unsure of, and agents' edits and deletions all come here."),
		s.Key(keymap.Learn)+" learns from your agents' past conversations.", s.Key(keymap.Skipped)+" shows the turns that auto-save skipped.")
}
