package browse

import (
	"context"

	"tilik/engine/search"
	"tilik/memory"
	"tilik/ui/inspect"
	"tilik/ui/shell"
)

// firstHits is how many results a search starts with. Reaching the last of them asks for more.
const firstHits = 50

// search lists the memories that the filter picks and that match the text, best first.
func (f *found) search(ctx context.Context, s *shell.Shell) error {
	result, err := s.Searcher.Search(ctx, search.Request{Text: f.text, Typing: true, Filter: f.filter, Limit: f.limit})
	if err != nil {
		return err
	}
	f.degraded, f.marker = result.Degraded, inspect.Marking(result.Keywords)
	f.rows, f.similarity = make([]*memory.Memory, len(result.Hits)), make(map[string]float64, len(result.Hits))
	for i := range result.Hits {
		hit := &result.Hits[i]
		f.rows[i] = s.Known(&hit.Memory)
		if hit.ByMeaning || result.Degraded != "" {
			f.similarity[hit.Memory.ID] = hit.Similarity
		}
	}
	return nil
}

// capped reports whether the search may have more results than are listed.
func (b *Screen) capped() bool {
	return b.found.text != "" && !b.found.literal && len(b.list.Items()) >= b.found.limit
}

func (b *Screen) extendSearch() {
	items := b.list.Items()
	if current, _ := b.list.Current(); b.capped() && !b.series.Waiting() && b.limit == b.found.limit && current == items[len(items)-1] {
		b.limit *= 4
		b.run(0)
	}
}
