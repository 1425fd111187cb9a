package recall

import (
	"math"
	"slices"

	"tilik/engine/search"
	"tilik/memory"
)

// Bar is the relevance from which a memory passes.
const Bar = 0.5

const talliedBytes = 2000

// weigh gives each candidate its relevance, from its lead in cosine and the share of the prompt's words that it holds.
func weigh(p *prompt, found memory.Candidates) []*Candidate {
	all := slices.Concat(found.Hits, found.Elsewhere)
	tallies := make([]search.Tally, len(all))
	for i := range all {
		tallies[i] = p.keywords.Tally(&all[i].Memory, talliedBytes)
	}
	background := 0.1
	if cosines := search.Cosines(all); len(cosines) >= 10 {
		background = cosines[9]
	}
	candidates := make([]*Candidate, len(all))
	for i, one := range all {
		c := &Candidate{Hit: search.Hit{Memory: one.Memory, Similarity: one.Cosine, ByMeaning: one.HasCosine, Matched: p.keywords.Matched(tallies[i])}}
		c.elsewhere = i >= len(found.Hits)
		share := float64(len(c.Matched)) / float64(min(len(p.keywords.Terms), 12)+1)
		score := 10*share - 4
		if one.HasCosine {
			c.lead = (one.Cosine - background) / max(1-background, 0.01)
			score = 12*c.lead + 5*share - 4.5
		}
		if c.elsewhere {
			score -= 4
		}
		c.Relevance, candidates[i] = 1/(1+math.Exp(-score)), c
	}
	return candidates
}
