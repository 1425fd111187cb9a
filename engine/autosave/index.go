package autosave

import "tilik/engine/journal"

// An index finds the texts that may be near-copies of another, in time that does not grow with their number.
// Each is filed under its few lowest keyword hashes, most of which a near-copy shares.
type index struct {
	neighbours []neighbour
	postings   map[uint16][]int32
}

const (
	sketchSize = 8
	// longestPostings bounds the look at a word that a great many texts have.
	longestPostings = 200
)

func (x *index) add(n neighbour, signature journal.Signature) {
	for i := range min(sketchSize, signature.Words()) {
		x.postings[signature.Hash(i)] = append(x.postings[signature.Hash(i)], int32(len(x.neighbours)))
	}
	x.neighbours = append(x.neighbours, n)
}

func (x *index) near(signature journal.Signature) []neighbour {
	size := min(sketchSize, signature.Words())
	shared := map[int32]int{}
	var likely []int32
	for i := range size {
		postings := x.postings[signature.Hash(i)]
		for _, place := range postings[max(0, len(postings)-longestPostings):] {
			if shared[place]++; shared[place] == (size+1)/2 {
				likely = append(likely, place)
			}
		}
	}
	found := make([]neighbour, len(likely))
	for i, place := range likely {
		found[i] = x.neighbours[place]
		// Only a tombstone has nothing but its signature to be compared by.
		if found[i].overlap = float64(shared[place]) / float64(size); found[i].trace.Signature != nil {
			found[i].overlap = signature.Overlap(found[i].trace.Signature)
		}
	}
	return nearest(found)
}
