package activity

import (
	"context"
	"slices"

	"tilik/engine"
	"tilik/engine/activity"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const (
	labelWidth   = 9
	mostRead     = 5000 // a larger batch is not read to be looked at
	mostListed   = 50
	mostCompared = 5
)

// detail is the pane of one event.
type detail struct {
	widget.Pane
	s      *shell.Shell
	scroll widget.Scroll
	event  *activity.Event
	key    string

	series  shell.Latest
	entries []journal.Entry
	err     error
	body    widget.Memo[bodyKey, []string]
}

type bodyKey struct {
	event   string
	entries int
	width   int
	theme   *theme.Theme
}

func (d *detail) init(s *shell.Shell) {
	d.s, d.Body, d.scroll.Content = s, &d.scroll, d.lines
	d.series.Settles = true
}

func (d *detail) show(event *activity.Event) {
	if d.event = event; event == nil {
		d.key = ""
		return
	}
	d.Title = widget.Date(event.At, d.s.Now())
	if id(event) == d.key {
		return
	}
	d.key, d.entries, d.err = id(event), nil, nil
	d.scroll.About(d.key)
	if d.series.Drop(); event.Change != nil && event.Change.Size <= mostRead {
		d.s.Ask(&d.series, func(ctx context.Context) ([]journal.Entry, error) {
			entries, err := d.s.App.Journal.Entries(ctx, event.Change.ID)
			return slices.Clone(entries[:min(len(entries), mostListed)]), err
		}, func(entries []journal.Entry, err error) { d.entries, d.err = entries, err })
	}
}

func (d *detail) lines(width int) []string {
	s, t := d.s, d.s.Theme
	var lines []string
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, widget.Labelled(t, label, text, labelWidth, width)...)
		}
	}
	sum := summarise(s, d.event)
	switch event := d.event; {
	case event.Recall != nil:
		recall := event.Recall
		add("Agent", widget.Dotted(t, s.Line(sum.who), t.Project.Render(s.Line(recall.Project)), took(recall.Took), engine.Number(recall.Bytes)+" bytes"))
		add("Error", t.Bad.Render(s.Line(recall.Error)))
	case event.Change != nil:
		add("Change", widget.Dotted(t, s.Line(sum.what), "by "+s.Line(sum.who), t.Warn.Render(states[event.Change.State])))
	default:
		add("During", widget.Dotted(t, s.Line(event.Failure.During), s.Line(sum.who)))
		add("Error", t.Bad.Render(s.Line(event.Failure.Message)))
		add("Next", "tilik doctor checks the store and each agent, and names the fix")
	}
	if d.err != nil {
		add("Error", t.Bad.Render(shell.Explain(d.err)))
	}
	return append(lines, d.body.Get(bodyKey{d.key, len(d.entries), width, t}, func() []string {
		if d.event.Recall != nil {
			return d.recalled(d.event.Recall, width)
		}
		return d.changed(width)
	})...)
}

var states = map[journal.State]string{
	journal.Pending: "running, or cut short", journal.Partial: "stopped part-way", journal.Failed: "failed",
	journal.Undone: "undone", journal.Refused: "could not be wholly undone", journal.Final: "has no undo",
}

func (d *detail) recalled(recall *journal.Recall, width int) []string {
	t := d.s.Theme
	lines := []string{widget.Heading(t, "Injected", width)}
	for _, injection := range recall.Injected {
		text := t.Muted.Render(d.s.Line(memory.ShortID(injection.ID))) + " " + widget.Cut(d.s.Title(&memory.Memory{Content: injection.Text}), 2*width-24)
		lines = append(lines, widget.Labelled(t, "•", text, 2, width)...)
	}
	if len(recall.Injected) == 0 {
		lines = append(lines, t.Muted.Render("Nothing"))
	}
	if recall.Prompt == "" {
		return lines
	}
	// A long prompt goes last, so that it does not push what it brought out of view.
	prompt := widget.Labelled(t, "Prompt", safe.Text(recall.Prompt), labelWidth, width)
	if len(prompt) > 5 {
		return slices.Concat(lines, []string{""}, prompt)
	}
	return slices.Concat(prompt, []string{""}, lines)
}

func (d *detail) changed(width int) []string {
	t := d.s.Theme
	var lines []string
	for i := range d.entries {
		change := &d.entries[i].Change
		label := string(change.Op()) + " " + d.s.Line(memory.ShortID(change.After.ID))
		if len(d.entries) > mostCompared {
			lines = append(lines, widget.Cut(t.Muted.Render(label)+" "+d.s.Title(&change.After), width))
			continue
		}
		before := change.Before
		if before == nil {
			before = &change.After
		}
		lines = append(append(lines, "", widget.Heading(t, label, width)), inspect.Difference(d.s, before, &change.After, width)...)
	}
	if change := d.event.Change; change != nil && len(d.entries) == mostListed && change.Size > mostListed {
		lines = append(lines, t.Muted.Render("and "+engine.Number(change.Size-mostListed)+" more"))
	}
	return lines
}
