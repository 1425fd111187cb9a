package judge

import "slices"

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
// It gives the figures of the real turns and of the written ones apart.
func CrossValidate(examples []Example) (found, written Figures) {
	outcomes := map[bool][]outcome{}
	for seen, unseen := range folds(samplesOf(examples)) {
		model := fit(seen)
		for _, s := range unseen {
			outcomes[s.Written] = append(outcomes[s.Written], outcome{s.Example, model.judge(s.User, s.Assistant, nil, false)})
		}
	}
	return figuresOf(outcomes[false]), figuresOf(outcomes[true])
}

type outcome struct {
	*Example
	Judgement
}

func figuresOf(outcomes []outcome) Figures {
	var precision, saved, caught, flagged, complete, typed []bool
	for _, o := range outcomes {
		if !o.Extra {
			flagged = append(flagged, o.Verdict != Skip)
		}
		if !o.Extra && o.Verdict == Save {
			precision = append(precision, *o.Save)
		}
		if *o.Save {
			saved, caught = append(saved, o.Verdict == Save), append(caught, o.Verdict != Skip)
		}
		if *o.Save && o.Verdict != Skip {
			complete = append(complete, !slices.ContainsFunc(o.Keep, func(keep string) bool { return !containsFold(o.Takeaway, keep) }))
			typed = append(typed, o.Type == o.Kind)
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
