package judge

import "math"

// kindOf names the type of memory that the chosen sentences make.
func kindOf(r *reading, chosen []*candidate) string {
	count := func(cue cues) (n float64) {
		for _, c := range chosen {
			n += flag(c.cues.has(cue) || c.above.has(cue&(cause|remedy|choice)))
		}
		return math.Sqrt(n)
	}
	troubled := flag(r.userCues.has(trouble))
	kind, most := "fact", 0.0
	for _, option := range []struct {
		kind  string
		votes float64
	}{
		{"fix", 2*count(cause) + 1.5*count(remedy) + 0.7*count(fault) + 0.6*count(trouble) + troubled*(0.7+0.5*count(reason))},
		{"decision", 2*count(choice) + 0.5*count(contrast) + 0.4*count(reason) + 0.5*count(wish) + 0.6*flag(r.userCues.has(wish|choice))},
		{"config", 1.4*count(setting) + 0.6*count(constraint)},
		{"architecture", 1.1*count(structure) + 0.8*flag(r.userCues.has(inquiry))},
	} {
		if option.votes > most {
			kind, most = option.kind, option.votes
		}
	}
	return kind
}
