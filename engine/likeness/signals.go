package likeness

import "math"

// A signal is one measure of the evidence, mostly from 0 to 1. It is the same whichever text comes first.
type signal struct {
	name    string
	measure func(e *evidence) float64
}

var signals = [...]signal{
	{"bias", func(*evidence) float64 { return 1 }},

	// How much the texts share.
	{"cosine", func(e *evidence) float64 { return when(e.cosine != NoCosine, 4*(e.cosine-0.8)) }},
	// Between a few words that differ in one value, a low cosine is only that of the two values.
	{"low cosine of one value", func(e *evidence) float64 {
		return when(e.cosine != NoCosine && e.onlyOneSlot(), 4*max(0, 0.7-e.cosine))
	}},
	{"overlap", func(e *evidence) float64 { return 3 * (e.overlap() - 0.6) }},
	{"share of the shorter", func(e *evidence) float64 { return 3 * (e.containment() - 0.7) }},
	{"shared words", func(e *evidence) float64 { return math.Log(float64(min(e.shared, 20)+1) / 5) }},
	{"shared names and numbers", func(e *evidence) float64 {
		return math.Log1p(float64(min(4, e.a.specifics(false), e.b.specifics(false))))
	}},
	{"own names and numbers", func(e *evidence) float64 {
		return math.Log(float64(max(1, min(e.a.specifics(true), e.b.specifics(true)))))
	}},
	{"one has no word of its own", func(e *evidence) float64 { return when(min(len(e.a.own), len(e.b.own)) == 0 && !e.replaced, 1) }},
	{"a number that only one has", func(e *evidence) float64 {
		return when(!e.isLong() && (e.a.first(is(number)) == nil) != (e.b.first(is(number)) == nil), 1)
	}},

	// Whether they are about one thing.
	{"other subject", func(e *evidence) float64 { return when(e.subjectX != nil, 1) }},
	{"other subject and other value", func(e *evidence) float64 { return when(e.subjectAndValue(), 1) }},
	{"subject not mentioned", func(e *evidence) float64 { return 1 - max(e.a.subjectKnown(), e.b.subjectKnown()) }},
	{"other words at the start", func(e *evidence) float64 { return when(e.partEarly(), 1) }},
	{"words of their own", func(e *evidence) float64 { return math.Log1p(float64(min(e.unexplained(), 12))) }},
	// A rewording changes the phrasing and an edit changes little. Notes that share boilerplate do neither.
	{"boilerplate", func(e *evidence) float64 { return 3 * ratio(e.copied, e.shared+2) * ratio(min(e.unexplained(), 4), 4) }},
	{"one word in common", func(e *evidence) float64 { return when(e.shared <= 1 && !e.onlyOneSlot(), 1) }},

	// Whether they disagree.
	{"other value", func(e *evidence) float64 { return when(e.likeliest().fit > 0, 1) }},
	{"other number", func(e *evidence) float64 { return when(e.numbers.found(), 0.5+e.numbers.fit/2) }},
	{"rival", func(e *evidence) float64 { return when(e.rivals.found(), e.rivals.fit) }},
	{"rival name", func(e *evidence) float64 { return when(e.rivals.found() && e.rivals.x.kind == name, 1) }},
	{"other name", func(e *evidence) float64 { return e.names.fit }},
	{"one word replaced", func(e *evidence) float64 { return when(e.onlyOneSlot(), 1) }},
	{"unrelated names", func(e *evidence) float64 { return when(e.onlyOneSlot() && e.slots[0].unrelated(), 1) }},
	{"replaced after the same word", func(e *evidence) float64 { return when(e.onlyOneSlot() && e.slots[0].framedAlike(), 1) }},
	{"a name or number replaced", func(e *evidence) float64 { return when(e.replaced && e.middleIsSpecific(), 1) }},
	{"one stretch replaced", func(e *evidence) float64 { return when(e.replaced, 1) }},
	{"each has a name of its own", func(e *evidence) float64 { return when(e.names.found(), 1) }},
	// A correction is often one sentence, and brings words of its own where a summary does not.
	{"one is much shorter", func(e *evidence) float64 { return when(e.shorter() != nil, 1) }},
	{"new words in the shorter", func(e *evidence) float64 {
		return e.ofShorter(func(s *side) float64 { return 2 * ratio(len(s.own), len(s.tokens)) })
	}},
	{"a new value in the shorter", func(e *evidence) float64 {
		return e.ofShorter(func(s *side) float64 { return when(s.specifics(true) > 0, 1) })
	}},
	{"the shorter turns a word round", func(e *evidence) float64 { return when(e.shorter() != nil && e.denial.words > 0, 1) }},
	{"one speaks of a change", func(e *evidence) float64 { return when((e.a.finePrint^e.b.finePrint)&changing != 0, 1) }},
	{"other fine print", func(e *evidence) float64 { return when(e.finePrintDiffers(), 1) }},
	{"share denied", func(e *evidence) float64 { return ratio(e.denial.words, e.denial.words+e.ownWords()) }},
	{"clause denied", func(e *evidence) float64 { return e.denial.clause }},
	{"opening denied", func(e *evidence) float64 { return when(e.denial.opening, e.denial.clause) }},
	{"denied by an edit", func(e *evidence) float64 {
		return when(e.denial.words > 0 && (e.editedOnce() || min(len(e.a.own), len(e.b.own)) == 0), 1)
	}},
}

type measures [len(signals)]float64

func (e *evidence) measure() (m measures) {
	for i := range signals {
		m[i] = signals[i].measure(e)
	}
	return m
}

// weights holds each signal's say for Same and for Conflict, against Distinct.
type weights [len(signals)]struct{ same, conflict float64 }

// chances weighs the measures. What is left of 1 is the chance of Distinct.
func (w *weights) chances(m measures) (same, conflict float64) {
	for i, value := range m {
		same, conflict = same+w[i].same*value, conflict+w[i].conflict*value
	}
	same, conflict = math.Exp(same), math.Exp(conflict)
	return same / (1 + same + conflict), conflict / (1 + same + conflict)
}

func when(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 0
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }
