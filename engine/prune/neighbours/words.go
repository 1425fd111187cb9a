package neighbours

import (
	"cmp"
	"slices"
)

const (
	rareWords = 4  // of each text, under which it is filed
	fewWords  = 8  // up to which a text is compared by its words even if it has a vector
	window    = 24 // how many of the texts filed under a word each is compared with
)

// byRareWords compares texts that have one of their rarest words in common.
func (f *finder) byRareWords(members []int32) {
	frequency := map[uint32]int32{}
	for _, item := range members {
		for _, term := range f.items[item].Terms {
			frequency[term]++
		}
	}
	type weighed struct {
		term      uint32
		frequency int32
	}
	filed := map[uint32][]int32{}
	var shared []weighed
	for _, item := range members {
		shared = shared[:0]
		for _, term := range f.items[item].Terms {
			if count := frequency[term]; count > 1 {
				shared = append(shared, weighed{term, count})
			}
		}
		slices.SortFunc(shared, func(a, b weighed) int { return cmp.Or(int(a.frequency-b.frequency), cmp.Compare(a.term, b.term)) })
		for _, word := range shared[:min(len(shared), rareWords)] {
			others := filed[word.term]
			for _, other := range others[max(0, len(others)-window):] {
				f.compare(item, other)
			}
			filed[word.term] = append(others, item)
		}
	}
}

func (f *finder) compare(a, b int32) {
	if !f.group.Allows(a, b) {
		return
	}
	x, y := &f.items[a], &f.items[b]
	cosine, embedded := Cosine(x, y)
	switch {
	case embedded && cosine >= f.minCosine:
		f.offer(a, b, cosine)
	// In a few words, one other name moves the vector far: "use MySQL", "use Postgres".
	case !embedded || max(len(x.Terms), len(y.Terms)) <= fewWords:
		if shared := overlap(x.Terms, y.Terms); shared >= minWordOverlap {
			f.offer(a, b, (shared+max(cosine, 0))/2)
		}
	}
}

// overlap is the share of two sorted lists that is in both.
func overlap(a, b []uint32) float32 {
	shared, total := 0, len(a)+len(b)
	for _, term := range a {
		for len(b) > 0 && b[0] < term {
			b = b[1:]
		}
		if len(b) > 0 && b[0] == term {
			shared++
		}
	}
	return 2 * float32(shared) / float32(total)
}
