// Package likeness tells whether two texts state the same fact, contradict each other, or are distinct.
// It knows nothing of projects: the same words in two projects are for the caller to keep apart.
package likeness

import (
	"fmt"
	"slices"
)

// Kind is how two texts relate.
type Kind string

// The three relations.
const (
	Distinct Kind = "distinct"
	Same     Kind = "same"     // one fact, perhaps reworded
	Conflict Kind = "conflict" // one statement with another value, or negated
)

// Verdict is a relation and why it holds. A reason quotes the first text's words before the second's.
type Verdict struct {
	Kind   Kind
	Reason string
	// Doubtful marks a Conflict that is more often a free rewording. Only a person should take it for one.
	Doubtful bool
}

// NoCosine stands for a cosine that is not known.
const NoCosine = -2

// MinCosine is the local model's cosine below which texts are hardly ever alike,
// so a scan of many need not compare such pairs.
const MinCosine = 0.55

const (
	minOverlap   = 0.2  // share of words in common, below which nothing else is looked at
	alikeOverlap = 0.6  // share of words in common that makes texts alike, absent a cosine
	usualCosine  = 0.8  // the cosine that neither lowers nor raises that share
	closeCosine  = 0.88 // the cosine that free rewordings reach
	cosineWeight = 2.5  // how far a higher cosine lowers it
	synonymShift = 0.35 // words replaced in place are synonyms if the cosine falls by less than this of their share
	minSizeRatio = 0.55 // a text much longer than another says more than it
)

// Compare relates two texts. cosine is theirs under the local model, or NoCosine.
func Compare(a, b *Text, cosine float64) Verdict {
	if a.source == b.source {
		return Verdict{Kind: Same, Reason: "the same text"}
	}
	shared := sharedCount(a.bag, b.bag)
	overlap := 2 * float64(shared) / float64(max(1, len(a.bag)+len(b.bag)))
	if overlap < minOverlap && (len(a.bag) != 1 || len(b.bag) != 1) {
		return Verdict{Kind: Distinct, Reason: "few words in common"}
	}
	d := differ(a, b)
	if x, y, found := d.otherSubject(); found {
		return Verdict{Kind: Distinct, Reason: fmt.Sprintf("about different things: %q and %q", x.word, y.word)}
	}
	needed := alikeOverlap
	if cosine != NoCosine {
		needed = min(alikeOverlap-cosineWeight*(cosine-usualCosine), alikeOverlap+0.15)
	}
	// Words that stand in each other's place make texts no less alike: "use npm", "use pnpm".
	if reason := d.contradiction(); reason != "" {
		if alike := d.onlyOneSlot() || overlap+1/float64(len(a.bag)+len(b.bag)) >= needed || d.corrects(); alike && !d.bothCanHold() {
			return Verdict{Kind: Conflict, Reason: reason, Doubtful: cosine >= closeCosine && d.mayBeMisread()}
		}
		return Verdict{Kind: Distinct, Reason: "different statements"}
	}
	switch small, large := min(len(a.bag), len(b.bag)), max(len(a.bag), len(b.bag)); {
	case overlap < needed, d.onlySlots() && 1-cosine > synonymShift*(1-overlap) && !d.isRewording():
		return Verdict{Kind: Distinct, Reason: "different statements"}
	case float64(small) < minSizeRatio*float64(large) || d.addsDetail():
		return Verdict{Kind: Distinct, Reason: "one says more than the other"}
	case overlap == 1:
		return Verdict{Kind: Same, Reason: "the same words"}
	}
	return Verdict{Kind: Same, Reason: fmt.Sprintf("reworded, with %.0f%% of the words in common", 100*overlap)}
}

// sharedCount counts the keys in both of two sorted lists.
func sharedCount(a, b []string) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			shared++
			a, b = a[1:], b[1:]
		case a[0] < b[0]:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return shared
}

func (t *Text) has(key string) bool {
	_, found := slices.BinarySearch(t.bag, key)
	return found
}
