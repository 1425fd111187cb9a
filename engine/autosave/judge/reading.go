package judge

import (
	"math"
	"slices"
	"strings"
	"sync"
)

// A reading is a turn in sentences.
type reading struct {
	user, reply []sentence
	firm        []*sentence // of the reply
	userCues    cues
	userLength  int
	firmLength  int
}

func read(user, reply []sentence) *reading {
	r := &reading{user: user, reply: reply}
	for i := range user {
		r.userCues |= user[i].cues
		r.userLength += len(user[i].text)
	}
	for i := range reply {
		if reply[i].firm() {
			r.firm = append(r.firm, &reply[i])
			r.firmLength += len(reply[i].text)
		}
	}
	return r
}

// longestFitted is the length of the longest replies that the weights were fitted on.
// Counts in a longer one are scaled down to it, or length alone would save it.
const longestFitted = 3000

// count measures how many of the reply's statements pass a test.
func (r *reading) count(test func(*sentence) bool) float64 {
	n := 0.0
	for _, s := range r.firm {
		n += flag(test(s))
	}
	return math.Log1p(n * longestFitted / float64(max(longestFitted, r.firmLength)))
}

// share measures what part of the reply's sentences pass a test.
func (r *reading) share(test func(*sentence) bool) float64 {
	n := 0.0
	for i := range r.reply {
		n += flag(test(&r.reply[i]))
	}
	return math.Sqrt(n / float64(len(r.reply)+2))
}

func flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// A feature is one thing that can be measured of a T. Fitting finds how much it counts, never which way.
type feature[T any] struct {
	name    string
	against bool
	says    string // how a reason puts it, or "" if it is too slight to name
	measure func(T) float64
}

var turnFeatures = sync.OnceValue(func() []feature[*reading] {
	states := func(name string, cue cues, says string) feature[*reading] {
		return feature[*reading]{name, false, says, func(r *reading) float64 { return r.count(func(s *sentence) bool { return s.cues.has(cue) }) }}
	}
	mostly := func(name string, cue cues, says string) feature[*reading] {
		return feature[*reading]{name, true, says, func(r *reading) float64 { return r.share(func(s *sentence) bool { return s.cues.has(cue) }) }}
	}
	asked := func(name string, cue cues, against bool, says string) feature[*reading] {
		return feature[*reading]{name, against, says, func(r *reading) float64 { return flag(r.userCues.has(cue)) }}
	}
	return []feature[*reading]{
		states("cause", cause, "names a cause"),
		states("reason", reason, "gives a reason"),
		states("effect", effect, "explains a consequence"),
		states("fault", fault, "says what went wrong"),
		states("remedy", remedy, "gives a fix"),
		states("constraint", constraint, "states a constraint"),
		states("past", past, ""),
		states("contrast", contrast, "weighs one thing against another"),
		states("choice", choice, "records a decision"),
		states("structure", structure, "describes how parts fit"),
		states("setting", setting, "is about configuration"),
		states("condition", condition, "says when something holds"),
		mostly("edit", edit, "lists edits"),
		mostly("git", git, "reports on commits"),
		mostly("tally", tally, "reports test results"),
		mostly("narration", narration, "narrates work in progress"),
		mostly("plan", plan, "is about plans or progress"),
		mostly("pleasantry", pleasantry, "is chatter"),
		asked("user standing", standing, false, "follows a rule that you gave"),
		asked("user trouble", trouble, false, "answers a problem"),
		asked("user inquiry", inquiry, false, "answers a question"),
		asked("user choice", choice, false, "follows your decision"),
		asked("user git", git, true, "answers a git request"),
		asked("user pleasantry", pleasantry, true, ""),
		{"user asks", false, "", func(r *reading) float64 {
			return flag(slices.ContainsFunc(r.user, func(s sentence) bool { return s.asks() }))
		}},
		{"length", false, "", func(r *reading) float64 { return math.Log(50 + float64(min(longestFitted, r.firmLength))) }},
		{"sentence length", false, "", func(r *reading) float64 { return math.Log1p(float64(r.firmLength) / 6 / float64(len(r.firm)+1)) }},
		{"identifiers", false, "", func(r *reading) float64 { return r.count((*sentence).quotesCode) }},
		{"questions", true, "asks questions", func(r *reading) float64 { return r.share((*sentence).asks) }},
		{"table", true, "is a table of results", func(r *reading) float64 {
			return math.Pow(r.share(func(s *sentence) bool { return s.shape == row }), 2)
		}},
	}
})

func (s *sentence) quotesCode() bool { return strings.Contains(s.text, "`") }

func measure[T any](features []feature[T], of T) []float64 {
	values := make([]float64, len(features))
	for i, f := range features {
		values[i] = f.measure(of)
	}
	return values
}
