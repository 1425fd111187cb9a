package search

import (
	"cmp"
	"slices"

	"tilik/memory"
)

// wordWeight is what holding all of a query's words is worth, where the best cosine is worth 1.
const wordWeight = 1.5

// backgroundRank is the place from which on cosines are taken to be those of unrelated memories.
const backgroundRank = 24

// rank orders candidates by meaning and words together. Cosines are measured against each other, since
// their scale differs by model. Words are measured against the whole query, so a weak match weighs little.
func rank(k *Keywords, text string, candidates []memory.Candidate, tallies []Tally, known *memory.Corpus) []Hit {
	corpus := k.Survey(known, tallies)
	rarities, possible := make([]float64, len(k.Terms)), 0.0
	for place, frequency := range corpus.TermFrequency {
		rarities[place] = Rarity(max(frequency, 1), max(corpus.Memories, backgroundRank))
		possible += rarities[place]
	}
	low, high := cosineRange(candidates)
	triggers := NewTriggers(text)
	hits := make([]Hit, 0, len(candidates))
	for i, c := range candidates {
		if !c.HasCosine && len(tallies[i].Found) == 0 {
			continue
		}
		share := 0.0
		for place, count := range tallies[i].Counts(len(k.Terms)) {
			// A long memory that holds a word still holds it.
			share += rarities[place] / possible * (float64(min(count, 1)) + Saturate(count, tallies[i].Length, corpus.MeanTerms)) / 2
		}
		hit := Hit{Memory: c.Memory, Similarity: min(share, 1), Matched: k.Matched(tallies[i]), score: wordWeight * share}
		if c.HasCosine {
			hit.Similarity, hit.ByMeaning = c.Cosine, true
			hit.score += max(c.Cosine-low, -(high-low)/4) / (high - low)
		}
		if triggers.Firing(&c.Memory) != "" {
			hit.score += 2 * (1 + wordWeight)
		}
		hits = append(hits, hit)
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.Similarity, a.Similarity),
			cmp.Compare(b.Memory.Use(), a.Memory.Use()), b.Memory.CreatedAt.Compare(a.Memory.CreatedAt))
	})
	return hits
}

// cosineRange returns the cosine of an unrelated memory and the best one.
func cosineRange(candidates []memory.Candidate) (low, high float64) {
	cosines := Cosines(candidates)
	if len(cosines) == 0 {
		return 0, 1
	}
	low = cosines[min(len(cosines), backgroundRank)-1]
	// Among memories that are all alike, a hair's lead must not outweigh the words.
	return low, max(cosines[0], low+0.2*(1-low), low+1e-6)
}

// Cosines returns the known cosines of candidates, highest first.
func Cosines(candidates []memory.Candidate) []float64 {
	var cosines []float64
	for _, c := range candidates {
		if c.HasCosine {
			cosines = append(cosines, c.Cosine)
		}
	}
	slices.Sort(cosines)
	slices.Reverse(cosines)
	return cosines
}
