package judge

import (
	"math"
	"strings"
	"sync"
)

// kinds are the types of memory that the score chooses between. A preference is known by rule, from the user's words.
var kinds = []string{"decision", "fix", "config", "architecture"}

// kindOf names the type of memory that a turn makes.
func (m *Model) kindOf(r *reading) string {
	best, most := "", math.Inf(-1)
	for _, kind := range kinds {
		if votes := score(m.Kind[kind], kindFeatures(), r); votes > most {
			best, most = kind, votes
		}
	}
	return best
}

var kindFeatures = sync.OnceValue(func() []feature[*reading] {
	// A reply says early what it is about, so each sentence counts less than the one before.
	counts := func(name string, test func(*sentence) bool) feature[*reading] {
		return feature[*reading]{name: name, measure: func(r *reading) float64 {
			sum := 0.0
			for i, s := range r.firm {
				sum += flag(test(s)) / (1 + float64(i)/4)
			}
			return math.Sqrt(sum)
		}}
	}
	states := func(name string, cue cues) feature[*reading] {
		return counts(name, func(s *sentence) bool { return s.cues.has(cue) })
	}
	asked := func(name string, cue cues) feature[*reading] {
		return feature[*reading]{name: name, measure: func(r *reading) float64 { return flag(r.userCues.has(cue)) }}
	}
	return []feature[*reading]{
		states("cause", cause|fault), states("past", past), states("remedy", remedy|status), states("reason", reason), states("choice", choice|gist),
		states("setting", setting), states("structure", structure),
		counts("code", func(s *sentence) bool { return namesCode(s.text) }),
		asked("user trouble", trouble), asked("user inquiry", inquiry), asked("user choice", choice|wish), asked("user setting", setting),
	}
})

// namesCode reports whether a text has a call or a name in camel case, which settings seldom have.
func namesCode(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i-1] >= 'a' && text[i-1] <= 'z' && text[i] >= 'A' && text[i] <= 'Z' {
			return true
		}
	}
	return strings.Contains(text, "()")
}
