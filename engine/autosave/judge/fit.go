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
	flaggedGoal = 0.43
)

// How hard each fit pulls its weights towards zero.
const (
	turnPenalty     = 40
	sentencePenalty = 40
)

// A sample is an example with its features measured.
type sample struct {
	*Example
	turn      observation
	sentences []observation
	floor     Verdict // what the rules alone make of it
}

func samplesOf(examples []Example) []sample {
	var samples []sample
	for i := range examples {
		e := &examples[i]
		if e.Save == nil {
			continue
		}
		r := read(split(Clean(e.User)), split(Clean(e.Assistant)))
		s := sample{Example: e, turn: observation{measure(turnFeatures(), r), flag(*e.Save)}, floor: r.outright()}
		if told := r.told().verdict; told != "" && s.floor != Save {
			s.floor = told
		}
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
	var sentences []observation
	for _, s := range samples {
		sentences = append(sentences, s.sentences...)
	}
	model := &Model{Turn: fitTurns(samples), Sentence: regress(sentenceFeatures(), sentences, sentencePenalty)}

	var worthy, sampled []float64
	for seen, unseen := range folds(samples) {
		weights := fitTurns(seen)
		for _, s := range unseen {
			worth := weights[bias]
			for i, f := range turnFeatures() {
				worth += weights[f.name] * s.turn.values[i]
			}
			if *s.Save {
				worthy = append(worthy, worth+100*flag(s.floor == Save))
			}
			if !s.Extra {
				sampled = append(sampled, worth+100*flag(s.floor != Skip))
			}
		}
	}
	model.Save, model.Hold = passedBy(worthy, savedGoal), passedBy(sampled, flaggedGoal)
	return model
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

// Figures are shares between 0 and 1.
type Figures struct {
	Precision   float64 `json:"precision"`     // of the saved turns, those worth saving
	Saved       float64 `json:"saved"`         // of the turns worth saving, those saved
	SavedOrHeld float64 `json:"saved_or_held"` // of the same, those not skipped
	Flagged     float64 `json:"flagged"`       // of all turns, those not skipped
	Complete    float64 `json:"complete"`      // of the worthy turns' takeaways, those that hold every Keep
	RightType   float64 `json:"right_type"`    // of the same, those whose type is Kind
}

// CrossValidate judges each repository's examples with weights and thresholds fitted on the others alone.
func CrossValidate(examples []Example) Figures {
	var precision, saved, caught, flagged, complete, typed []bool
	for seen, unseen := range folds(samplesOf(examples)) {
		model := fit(seen)
		for _, s := range unseen {
			j := model.judge(s.User, s.Assistant, nil, false)
			if !s.Extra {
				flagged = append(flagged, j.Verdict != Skip)
			}
			if !s.Extra && j.Verdict == Save {
				precision = append(precision, *s.Save)
			}
			if *s.Save {
				saved, caught = append(saved, j.Verdict == Save), append(caught, j.Verdict != Skip)
			}
			if *s.Save && j.Verdict != Skip {
				complete = append(complete, !slices.ContainsFunc(s.Keep, func(keep string) bool { return !containsFold(j.Takeaway, keep) }))
				typed = append(typed, j.Type == s.Kind)
			}
		}
	}
	return Figures{shareOf(precision), shareOf(saved), shareOf(caught), shareOf(flagged), shareOf(complete), shareOf(typed)}
}

func shareOf(flags []bool) float64 {
	n := 0.0
	for _, on := range flags {
		n += flag(on)
	}
	return rounded(n / float64(max(1, len(flags))))
}
