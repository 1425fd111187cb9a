package form

import (
	"context"
	"slices"
	"strings"
	"time"

	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const (
	mostSimilar  = 3
	leastSimilar = 0.45
	leastText    = 8
	similarPause = 150 * time.Millisecond
)

// similar holds the memories that a new one may repeat.
type similar struct {
	series shell.Latest
	hits   []search.Hit
	failed bool
}

func (f *form) lookForSimilar() {
	text := f.value()
	if !f.isNew() || len(strings.TrimSpace(text)) < leastText {
		f.similar.series.Drop()
		f.similar.hits, f.similar.failed = nil, false
		return
	}
	request := search.Request{Text: text, Typing: true, Limit: mostSimilar}
	f.s.AskAfter(&f.similar.series, similarPause, func(ctx context.Context) (search.Result, error) {
		return f.s.Searcher.Search(ctx, request)
	}, func(result search.Result, err error) {
		f.similar.failed = err != nil // the form still works, and a save names the fault
		f.similar.hits = slices.DeleteFunc(result.Hits, func(hit search.Hit) bool { return hit.Similarity < leastSimilar })
	})
}

// drawSimilar always takes the same room, so that the form does not jump while the user types.
func (f *form) drawSimilar(width int) []string {
	t, title := f.s.Theme, "Similar memories"
	if len(f.similar.hits) > 0 {
		title += " · " + f.s.Keys.Key(keymap.UseSimilar) + " updates one instead"
	}
	lines := []string{widget.Heading(t, title, width)}
	for _, hit := range f.similar.hits {
		lines = append(lines, widget.Ends(widget.Similarity(t, hit.Similarity)+" "+f.s.Title(&hit.Memory), t.Project.Render(f.s.Line(hit.Memory.Project())), width))
	}
	if f.similar.failed {
		lines = append(lines, t.Hint.Render("The store could not be searched"))
	} else if len(lines) == 1 {
		lines = append(lines, t.Hint.Render("None so far"))
	}
	return widget.Fill(lines, width, mostSimilar+1)
}

func (f *form) chooseSimilar() {
	var choices []dialog.Choice
	for _, hit := range f.similar.hits {
		choices = append(choices, dialog.Choice{
			Label: widget.Cut(f.s.Title(&hit.Memory), 64), Note: f.s.Line(hit.Memory.Project()),
			Run: func() { f.updateInstead(hit.Memory) },
		})
	}
	dialog.Menu(f.s, "Put your text in place of which?", choices)
}

// updateInstead turns the draft into an edit of m, to look over before it is saved.
func (f *form) updateInstead(m memory.Memory) {
	edit := build(f.s, m.ID, "Update "+safe.Line(memory.ShortID(m.ID)), m, nil)
	edit.setText(f.value())
	edit.replacing = true
	for i, field := range f.fields {
		if field.changed() {
			edit.fields[i].box.SetValue(keymap.If(field.label == tagsLabel && edit.fields[i].initial != "", edit.fields[i].initial+", ") + field.box.Value())
		}
	}
	f.discard()
	f.s.Open(edit)
}

// drawReplaced shows the text that the update would overwrite.
func (f *form) drawReplaced(width int) []string {
	lines := append([]string{widget.Heading(f.s.Theme, "It says now", width)}, widget.Styled(f.s.Theme.Muted, f.s.Line(f.shown), width)...)
	return widget.Fill(lines, width, mostSimilar+1)
}
