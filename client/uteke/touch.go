package uteke

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tilik/memory"
)

// Touch implements memory.Toucher. No route counts a use by id, so it runs a search that only this memory
// answers. Where there is none, as for the older of two identical texts, it counts nothing.
func (s *Store) Touch(ctx context.Context, m memory.Memory) error {
	r, err := s.get(ctx, m.ID)
	if err != nil || r.Forgotten {
		return err
	}
	version, err := s.version(ctx)
	if err != nil {
		return err
	}
	// SQLite limits the length of a pattern.
	text := fmt.Sprintf("%.5000s", r.Content)
	// A search for a text returns the newest rows that contain it, and counts those left after its tag filter.
	search := map[string]any{"query": text, "namespace": r.Namespace, "limit": 1}
	if version >= sinceQuietRecall {
		rivals, err := s.newerContaining(ctx, &r, text)
		if err != nil {
			return err
		}
		if len(rivals) > 0 {
			own := slices.IndexFunc(r.Tags, func(tag string) bool {
				return !slices.ContainsFunc(rivals, func(rival hit) bool { return slices.Contains(rival.tags(), tag) })
			})
			if own < 0 {
				return s.touchByMeaning(ctx, &r)
			}
			search["tags"], search["limit"] = r.Tags[own:own+1], len(rivals)+1
		}
	}
	return s.http.Post(ctx, "/search", search, nil)
}

func (s *Store) newerContaining(ctx context.Context, r *row, text string) ([]hit, error) {
	hits, err := s.recall(ctx, recallRequest{Query: text, Namespace: r.Namespace, Strategy: byKeyword, Limit: maxRecall})
	text = strings.ToLower(text)
	return slices.DeleteFunc(hits, func(h hit) bool {
		other := h.row()
		return h.id == r.ID || other.CreatedAt.Before(r.CreatedAt) || !strings.Contains(strings.ToLower(other.Content), text)
	}), err
}

// touchByMeaning makes a counted recall of one hit, if a rehearsal shows that the hit is this row.
func (s *Store) touchByMeaning(ctx context.Context, r *row) error {
	const weighed = 20 // the rows among which the server picks a single hit
	request := recallRequest{Query: r.Content, Namespace: r.Namespace, Strategy: byMeaning, Limit: weighed}
	hits, err := s.recall(ctx, request)
	if err != nil || len(hits) == 0 || hits[0].id != r.ID {
		return err
	}
	request.Limit = 1
	return s.http.Post(ctx, "/recall", request, nil)
}
