// Package gate turns the evidence for a memory into the odds that a prompt needs it.
// No signal is a bare cosine, so one set of weights serves every embedding model.
package gate

import (
	"cmp"
	"slices"
)

// The signals, as places in Signals and Weights.
const (
	Base     = iota // always 1
	Lead            // how far its cosine is above those of unrelated memories, as a share of what is possible
	Ahead           // how far it is above its best rival, or below
	Words           // the rare words of the prompt that it holds, for a prompt of that length
	Everyday        // the part of Words that comes from everyday words
	Count           // how many words it holds; given Words, many common ones say less than a few rare ones
	Pairs           // words that follow each other in both
	Topic           // the rarest word that it holds in its opening or its tags
	Brevity         // one over the prompt's number of keywords
	General         // it belongs to no project, where most candidates belong to one
	Overlap         // the lesser of Lead and Words: shared words raise the cosine too, and must not count twice
	Intent          // how much the prompt sounds like one that memories answer
	signalCount
)

// Names lists the signals in order.
var Names = [signalCount]string{"Base", "Lead", "Ahead", "Words", "Everyday", "Count", "Pairs", "Topic", "Brevity", "General", "Overlap", "Intent"}

// Signals is the evidence for one candidate.
type Signals [signalCount]float64

// Weights make a score of signals: log-odds, shifted so that a candidate passes from 0 on.
type Weights [signalCount]float64

// Score weighs signals.
func (w *Weights) Score(s *Signals) (score float64) {
	for i := range w {
		score += w[i] * s[i]
	}
	return score
}

// Score weighs a candidate's signals with the fitted weights.
func Score(s *Signals, withCosine bool) float64 {
	if withCosine {
		return byMeaning.Score(s)
	}
	return byWords.Score(s)
}

// Heaviest returns which of some signals takes most off a score by meaning, and whether any takes off much.
func Heaviest(s *Signals, among []int) (signal int, weighs bool) {
	const much = 0.5
	signal = slices.MinFunc(among, func(a, b int) int { return cmp.Compare(byMeaning[a]*s[a], byMeaning[b]*s[b]) })
	return signal, byMeaning[signal]*s[signal] <= -much
}
