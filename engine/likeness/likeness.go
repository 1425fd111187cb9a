// Package likeness tells whether two texts state the same fact, contradict each other, or are distinct.
// It knows nothing of projects: the same words in two projects are for the caller to keep apart.
package likeness

import "fmt"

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
	// Doubtful marks a guess that only a person should act on.
	Doubtful bool
	// Adds says of each of two Same texts whether it has a detail that the other lacks.
	Adds [2]bool
}

// NoCosine stands for a cosine that is not known.
const NoCosine = -2

// MinCosine is the local model's cosine below which texts of more than a few words
// are hardly ever alike, so a scan of many need not compare such pairs.
const MinCosine = 0.55

const (
	minOverlap   = 0.2  // share of words in common, below which nothing else is looked at
	minContained = 0.4  // share of the shorter text that a rewording has at least
	sureChance   = 0.75 // below which a verdict is doubtful
	minSizeRatio = 0.55 // a text much longer than another says more than it
)

// Compare relates two texts for a caller that acts unseen: they are distinct unless that is surely wrong,
// and the same only if either can stand for the other. cosine is theirs under the local model, or NoCosine.
func Compare(a, b *Text, cosine float64) Verdict { return Guess(a, b, cosine).Sure() }

// Covers reports whether the second text surely says nothing that the first does not.
func (v Verdict) Covers() bool { return v.Kind == Same && !v.Doubtful && !v.Adds[1] }

// Sure returns a verdict that may be acted on unseen as it is, and any other as Distinct.
func (v Verdict) Sure() Verdict {
	if v.Doubtful || v.Adds != [2]bool{} {
		return Verdict{Kind: Distinct, Reason: "not surely alike"}
	}
	return v
}

// Guess returns the likeliest relation of two texts.
func Guess(a, b *Text, cosine float64) Verdict {
	e := evidence{cosine: cosine}
	if verdict, plain := e.examine(a, b); plain {
		return verdict
	}
	if cosine == NoCosine {
		return e.weigh(&byWords)
	}
	return e.weigh(&withModel)
}

func (e *evidence) weigh(w *weights) Verdict {
	same, conflict := w.chances(e.measure())
	switch reason := e.contradiction(); {
	case conflict > max(same, 1-same-conflict) && reason != "":
		return Verdict{Kind: Conflict, Reason: reason, Doubtful: conflict < sureChance || !e.plainlyDiffer()}
	case same > 1-same-conflict && e.containment() >= minContained && (e.namesAMatter() || e.ownWords() == 0):
		adds := [2]bool{e.a.adds(&e.b), e.b.adds(&e.a)}
		return Verdict{Kind: Same, Reason: e.sameness(adds), Doubtful: same < sureChance || e.mayDiffer(), Adds: adds}
	}
	return Verdict{Kind: Distinct, Reason: "different statements"}
}

// examine gathers the evidence, unless the verdict is plain without weighing it.
func (e *evidence) examine(a, b *Text) (_ Verdict, plain bool) {
	if a.source == b.source {
		return Verdict{Kind: Same, Reason: "the same text"}, true
	}
	e.difference = differ(a, b)
	if e.overlap() < minOverlap && (len(a.bag) != 1 || len(b.bag) != 1) {
		return Verdict{Kind: Distinct, Reason: "few words in common"}, true
	}
	e.align()
	if why := e.apart(); why != "" {
		return Verdict{Kind: Distinct, Reason: why}, true
	}
	if x, y := e.swapped(); x != nil {
		return Verdict{Kind: Conflict, Reason: fmt.Sprintf("%q and %q have changed places", x.word, y.word)}, true
	}
	if old, next := e.switched(); old != nil {
		return Verdict{Kind: Conflict, Reason: fmt.Sprintf("one replaces %q with %q", old.word, next.word)}, true
	}
	e.gather()
	return Verdict{}, false
}

// contradiction says how the texts disagree, supposing that they do.
func (e *evidence) contradiction() string {
	best := e.likeliest()
	switch {
	case best.found() && (best.fit > 0 || e.denial.words == 0):
		return against(best.x, best.y)
	case e.denial.words > 0:
		return fmt.Sprintf("one denies what the other says of %q", e.denial.word.word)
	case len(e.slots) > 0:
		return against(&e.slots[0].a[0], &e.slots[0].b[0])
	case e.replaced:
		x, y := unalikeMiddles(e.a.source, e.b.source)
		return fmt.Sprintf("%.40q against %.40q", x, y)
	}
	return ""
}

func against(x, y *token) string { return fmt.Sprintf("%q against %q", x.word, y.word) }

func (e *evidence) sameness(adds [2]bool) string {
	switch {
	case adds[0] != adds[1]:
		return "one says what the other does, and more"
	case e.overlap() == 1:
		return "the same words"
	}
	return fmt.Sprintf("reworded, with %.0f%% of the words in common", 100*e.overlap())
}
