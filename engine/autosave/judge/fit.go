package judge

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// Example is a labelled turn.
type Example struct {
	Source    string `json:"source"` // the repository that it came from
	User      string `json:"user"`
	Assistant string `json:"assistant"`
	// Save says whether the turn is worth keeping. It is nil for a toss-up, which is left out.
	Save *bool `json:"save"`
	// Keep lists strings that a good takeaway holds, in any letter case.
	Keep []string `json:"keep"`
	Kind string   `json:"kind"`
	// Extra marks a turn that was picked and not sampled, so that it says nothing about precision.
	Extra bool `json:"extra"`
	// Written marks a short turn that was made up. Real ones are seldom both short and worthy, so these teach the brief score and the types, and nothing else.
	Written bool `json:"-"`
}

// ReadExamples reads JSON Lines. Validating by repository needs worthy, sampled turns from at least three.
func ReadExamples(from io.Reader) ([]Example, error) {
	var examples []Example
	sources := map[string]bool{}
	for decoder := json.NewDecoder(from); decoder.More(); {
		var e Example
		if err := decoder.Decode(&e); err != nil {
			return nil, fmt.Errorf("turn %d: %w", len(examples)+1, err)
		}
		if examples = append(examples, e); e.Save != nil && *e.Save && !e.Extra {
			sources[e.Source] = true
		}
	}
	if len(sources) < 3 {
		return nil, fmt.Errorf(`turns with "save": true come from %d values of "source", and fitting needs 3`, len(sources))
	}
	return examples, nil
}

// The thresholds are set so that, on repositories that the weights have not seen, this share of the
// worthy turns is saved, and this share of all turns is saved or held.
const (
	savedGoal   = 0.47
	flaggedGoal = 0.42
)

// How hard each fit pulls its weights towards zero.
const (
	turnPenalty     = 60
	sentencePenalty = 40
	briefPenalty    = 5
	kindPenalty     = 5
)

// A sample is an example with its features measured.
type sample struct {
	*Example
	reading   *reading
	turn      observation
	sentences []observation
}

func samplesOf(examples []Example) []sample {
	var samples []sample
	for i := range examples {
		e := &examples[i]
		if e.Save == nil {
			continue
		}
		r := read(split(Clean(e.User)), split(Clean(e.Assistant)))
		s := sample{Example: e, reading: r, turn: observation{measure(turnFeatures(), r), flag(*e.Save)}}
		if *e.Save {
			s.sentences = sentenceObservations(r, e.Keep)
		}
		samples = append(samples, s)
	}
	return samples
}

// sentenceObservations wants a sentence for each string to keep that it holds, the more so the fewer others do.
func sentenceObservations(r *reading, keeps []string) []observation {
	usable := slices.DeleteFunc(r.candidates(), func(c candidate) bool { return !c.usable })
	observations := make([]observation, len(usable))
	for i := range usable {
		observations[i].values = measure(sentenceFeatures(), &usable[i])
	}
	for _, keep := range keeps {
		var holders []*observation
		for i := range usable {
			if containsFold(usable[i].text, keep) {
				holders = append(holders, &observations[i])
			}
		}
		for _, o := range holders {
			o.wanted = min(1, o.wanted+0.7/math.Sqrt(float64(len(holders))))
		}
	}
	return observations
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// Fit fits a model to examples that ReadExamples accepted.
func Fit(examples []Example) *Model { return fit(samplesOf(examples)) }

func fit(samples []sample) *Model {
	model := &Model{Brief: fitBrief(samples), Kind: fitKinds(samples)}
	samples = slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.Written })
	var sentences []observation
	for _, s := range samples {
		sentences = append(sentences, s.sentences...)
	}
	model.Turn, model.Sentence = fitTurns(samples), regress(sentenceFeatures(), sentences, sentencePenalty)
	model.fitThresholds(samples)
	return model
}

func (m *Model) fitThresholds(samples []sample) {
	const certain = 100 // lifts a turn that a rule or the brief score has settled above any threshold
	var worthy, sampled []float64
	for seen, unseen := range folds(samples) {
		weights := fitTurns(seen)
		for _, s := range unseen {
			worth := score(weights, turnFeatures(), s.reading)
			settled := []Verdict{m.briefly(s.reading), m.told(s.reading).verdict}
			if *s.Save {
				worthy = append(worthy, worth+certain*flag(slices.Contains(settled, Save)))
			}
			if !s.Extra {
				sampled = append(sampled, worth+certain*flag(slices.Contains(settled, Save) || slices.Contains(settled, Hold)))
			}
		}
	}
	m.Save, m.Hold = passedBy(worthy, savedGoal), passedBy(sampled, flaggedGoal)
}

// fitBrief leaves out the turns whose worth is in the prompt.
func fitBrief(samples []sample) Weights {
	var turns []observation
	for _, s := range samples {
		if s.reading.isBrief() && (!*s.Save || s.reading.news() >= 3 && s.Kind != "preference") {
			turns = append(turns, observation{measure(briefFeatures(), s.reading), flag(*s.Save)})
		}
	}
	return regress(briefFeatures(), turns, briefPenalty)
}

func fitKinds(samples []sample) map[string]Weights {
	all := map[string]Weights{}
	for _, kind := range kinds {
		var turns []observation
		for _, s := range samples {
			if slices.Contains(kinds, s.Kind) {
				turns = append(turns, observation{measure(kindFeatures(), s.reading), flag(s.Kind == kind)})
			}
		}
		all[kind] = regress(kindFeatures(), turns, kindPenalty)
	}
	return all
}

func fitTurns(samples []sample) Weights {
	var turns []observation
	for _, s := range samples {
		turns = append(turns, s.turn)
	}
	return regress(turnFeatures(), turns, turnPenalty)
}

// passedBy returns the score that a share of the scores reach.
func passedBy(scores []float64, share float64) float64 {
	slices.Sort(scores)
	return rounded(scores[int(float64(len(scores))*(1-share))])
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

// folds yields the samples of all repositories but one, and those of that one, for each in turn.
func folds(samples []sample) func(yield func(seen, unseen []sample) bool) {
	return func(yield func(seen, unseen []sample) bool) {
		done := map[string]bool{}
		for _, s := range samples {
			if done[s.Source] {
				continue
			}
			done[s.Source] = true
			seen := slices.DeleteFunc(slices.Clone(samples), func(o sample) bool { return o.Source == s.Source })
			unseen := slices.DeleteFunc(slices.Clone(samples), func(o sample) bool { return o.Source != s.Source })
			if !yield(seen, unseen) {
				return
			}
		}
	}
}
