package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/engine/search"
	"tilik/memory"
)

const (
	mostSimilar     = 10
	mostLinks       = 30
	leastSimilarity = 0.25
)

// Relative is a memory that one can walk to from another.
type Relative struct {
	Kind       string        `json:"kind"` // such as "superseded by" or "similar"
	Similarity float64       `json:"similarity,omitempty"`
	Memory     memory.Memory `json:"memory"`
}

// Label says in a word or two how the memories relate.
func (r *Relative) Label() string {
	if r.Similarity == 0 {
		return r.Kind
	}
	return fmt.Sprintf("%s %.2f", r.Kind, r.Similarity)
}

// Related returns what replaces a memory or is replaced by it, what the store links it to, and then what is similar.
func Related(ctx context.Context, e *engine.Engine, searcher *search.Searcher, m *memory.Memory) ([]Relative, error) {
	links, err := linksOf(ctx, e, m)
	if err != nil {
		return nil, err
	}
	relatives := []Relative{}
	isKnown := func(id string) bool {
		return id == "" || id == m.ID || slices.ContainsFunc(relatives, func(r Relative) bool { return r.Memory.ID == id })
	}
	for _, link := range links[:min(len(links), mostLinks)] {
		if isKnown(link.ID) {
			continue
		}
		switch other, err := e.Get(ctx, link.ID); {
		case err == nil:
			relatives = append(relatives, Relative{Kind: strings.ReplaceAll(link.Kind, "_", " "), Memory: other})
		case !errors.Is(err, memory.ErrNotFound):
			return nil, err
		}
	}
	found, err := searcher.Search(ctx, search.Request{Text: m.Content, Filter: memory.Filter{Namespace: m.Namespace}, Limit: mostSimilar + 1})
	slices.SortStableFunc(found.Hits, func(a, b search.Hit) int { return cmp.Compare(b.Similarity, a.Similarity) })
	for _, hit := range found.Hits {
		if !isKnown(hit.Memory.ID) && hit.Similarity >= leastSimilarity {
			relatives = append(relatives, Relative{Kind: "similar", Similarity: hit.Similarity, Memory: hit.Memory})
		}
	}
	return relatives, err
}

func linksOf(ctx context.Context, e *engine.Engine, m *memory.Memory) ([]memory.Link, error) {
	links := []memory.Link{
		{Kind: memory.KeySupersededBy, ID: m.SupersededBy()},
		{Kind: memory.KeySupersedes, ID: m.Metadata.Get(memory.KeySupersedes).Str},
	}
	for _, kind := range []string{engine.ReasonSuperseded, engine.ReasonDuplicate} {
		if id, ok := strings.CutPrefix(m.ForgetReason, kind); ok {
			links = append(links, memory.Link{Kind: strings.TrimSpace(kind), ID: id})
		}
	}
	linker, ok := e.Store.(memory.Linker)
	if !ok {
		return links, nil
	}
	stored, err := linker.Links(ctx, m.ID)
	if errors.Is(err, memory.ErrNotFound) {
		err = nil
	}
	return append(links, stored...), err
}
