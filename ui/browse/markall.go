package browse

import (
	"context"
	"slices"

	"tilik/engine"
	"tilik/engine/search"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/inspect"
)

// A search ranks every memory and lists only the first, so its rows are both more and fewer than "all that match".

// markMatches lists and marks the memories that hold every word of the search.
func (b *Screen) markMatches() []keymap.Action {
	if b.found.text == "" || b.found.literal || b.list.Marked() == len(b.list.Items()) {
		return nil
	}
	return []keymap.Action{keymap.MarkAll.Do(func() {
		b.literal, b.marking = true, true
		b.run(0)
	})}
}

// holdingEveryWord picks the rows by words alone, and reports whether there are any.
func (f *found) holdingEveryWord(ctx context.Context) bool {
	const mostWords = 64
	keywords := search.NewKeywords(f.text, true, mostWords)
	for _, m := range f.view.Memories {
		if ctx.Err() != nil || len(keywords.Terms) == 0 {
			break
		}
		if !slices.Contains(keywords.Tally(m, memory.MaxContentBytes).Counts(len(keywords.Terms)), 0) {
			f.rows = append(f.rows, m)
		}
	}
	f.marker = inspect.Marking(keywords)
	return len(f.rows) > 0
}

func (b *Screen) markFound() {
	b.marking = false
	b.list.MarkAll()
	if count := len(b.list.Items()); b.found.literal {
		b.s.Say("Marked " + engine.Memories(count) + " with every word of the search")
	} else {
		b.s.Warn("None holds every word, so all " + engine.Number(count) + " listed are marked, related or not")
	}
}
