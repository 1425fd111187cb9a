package client

import (
	"cmp"
	"slices"

	"tilik/memory"
)

// Sift turns what a server's searches found into the answer to a query. It drops repeats, splits
// by scope, and keeps the nearest memories and the first keyword matches, in the numbers asked for.
func Sift(query memory.Query, byMeaning, byKeyword []memory.Candidate) memory.Candidates {
	slices.SortStableFunc(byMeaning, func(a, b memory.Candidate) int { return cmp.Compare(b.Cosine, a.Cosine) })
	measured := make(map[string]memory.Candidate, len(byMeaning))
	for _, c := range byMeaning {
		measured[c.Memory.ID] = c
	}
	var found memory.Candidates
	taken := map[string]bool{}
	for _, ranking := range [][]memory.Candidate{byMeaning, byKeyword} {
		hitsLeft, elsewhereLeft := query.Limit, query.Elsewhere
		for _, c := range ranking {
			list, left := &found.Hits, &hitsLeft
			if query.Scoped && !c.Memory.InScope(query.Project) {
				list, left = &found.Elsewhere, &elsewhereLeft
			}
			if *left <= 0 || taken[c.Memory.ID] {
				continue
			}
			if withCosine, ok := measured[c.Memory.ID]; ok {
				c = withCosine
			}
			*list = append(*list, c)
			*left--
			taken[c.Memory.ID] = true
		}
	}
	return found
}
