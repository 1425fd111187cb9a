package client

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"tilik/memory"
)

// Hit is as much of a search result as sifting needs. Most are dropped, so only the rest are decoded.
type Hit struct {
	ID        string
	Tags      []string
	Cosine    float64
	HasCosine bool
	Decode    func() memory.Memory
}

// InScope is memory.Memory.InScope.
func (h *Hit) InScope(project string) bool { return (&memory.Memory{Tags: h.Tags}).InScope(project) }

// Strings reads a JSON array of strings.
func Strings(array gjson.Result) (all []string) {
	for _, item := range array.ForEach {
		if item.Type == gjson.String {
			all = append(all, item.Str)
		}
	}
	return all
}

// Sift turns what a server's searches found into the answer to a query. It drops repeats, splits
// by scope, and keeps the nearest memories and the first keyword matches, in the numbers asked for.
func Sift(query memory.Query, byMeaning, byKeyword []Hit) memory.Candidates {
	slices.SortStableFunc(byMeaning, func(a, b Hit) int { return cmp.Compare(b.Cosine, a.Cosine) })
	measured := make(map[string]Hit, len(byMeaning))
	for _, hit := range byMeaning {
		measured[hit.ID] = hit
	}
	var found memory.Candidates
	taken := map[string]bool{}
	for _, ranking := range [][]Hit{byMeaning, byKeyword} {
		hitsLeft, elsewhereLeft := query.Limit, query.Elsewhere
		for _, hit := range ranking {
			list, left := &found.Hits, &hitsLeft
			if query.Scoped && !hit.InScope(query.Project) {
				list, left = &found.Elsewhere, &elsewhereLeft
			}
			if *left <= 0 || taken[hit.ID] {
				continue
			}
			if withCosine, ok := measured[hit.ID]; ok {
				hit = withCosine
			}
			*list = append(*list, memory.Candidate{Memory: hit.Decode(), Cosine: hit.Cosine, HasCosine: hit.HasCosine})
			*left--
			taken[hit.ID] = true
		}
	}
	return found
}
