package judge

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The turn's score adds up evidence over a reply, so one or two plain sentences never reach it. They have a score of their own.

// veryBrief is the length of a reply of one or two sentences.
const veryBrief = 260

// isBrief reports whether the reply is short, and states something.
func (r *reading) isBrief() bool {
	const longest = 500
	return len(r.firm) > 0 && r.firmLength <= longest && r.replyLength() <= 2*longest
}

// briefly judges a brief reply by its chance of being worth keeping.
func (m *Model) briefly(r *reading) Verdict {
	const sure, save, hold, fewestTerms = 0.85, 0.55, 0.38, 3
	// Names and numbers alone would save a reply in any language.
	understood := r.userCues.has(inquiry|trouble) || r.asserts(func(s *sentence) bool { return s.cues.has(explaining | condition | structure | setting) })
	if !r.isBrief() || !understood || r.news() < fewestTerms && !r.asserts((*sentence).holdsValue) {
		return Skip
	}
	switch chance := logistic(score(m.Brief, briefFeatures(), r)); {
	case chance >= save && r.isBare() || chance >= sure:
		return Save
	case chance >= hold:
		return Hold
	}
	return Skip
}

// asserts reports whether a sentence of the reply that is neither a guess nor a tally passes a test.
func (r *reading) asserts(test func(*sentence) bool) bool {
	return slices.ContainsFunc(r.firm, func(s *sentence) bool { return !s.cues.has(doubt|tally) && test(s) })
}

// news counts the keywords that the reply adds to the prompt.
func (r *reading) news() int {
	asked := distinctTerms(joinSentences(pointersTo(r.user)))
	return len(slices.DeleteFunc(distinctTerms(joinSentences(r.firm)), func(term string) bool { return slices.Contains(asked, term) }))
}

func pointersTo(sentences []sentence) (all []*sentence) {
	for i := range sentences {
		all = append(all, &sentences[i])
	}
	return all
}

var briefFeatures = sync.OnceValue(func() []feature[*reading] {
	when := func(name string, against bool, says string, test func(*reading) bool) feature[*reading] {
		return feature[*reading]{name, against, says, func(r *reading) float64 { return flag(test(r)) }}
	}
	asserts := func(name, says string, test func(*sentence) bool) feature[*reading] {
		return when(name, false, says, func(r *reading) bool { return r.asserts(test) })
	}
	states := func(name string, cue cues, says string) feature[*reading] {
		return asserts(name, says, func(s *sentence) bool { return s.cues.has(cue) })
	}
	// A tally or a pleasantry takes nothing away from a finding.
	mentions := func(name string, cue cues) feature[*reading] {
		return feature[*reading]{name, true, "", func(r *reading) float64 {
			return r.share(func(s *sentence) bool { return s.cues.has(cue) }) * flag(!r.asserts((*sentence).isFinding))
		}}
	}
	return []feature[*reading]{
		states("cause", cause, "names a cause"),
		states("remedy", remedy, "gives a fix"),
		states("reason", reason|effect, "gives a reason"),
		states("choice", choice, "records a decision"),
		states("constraint", constraint|condition, "says what must hold, or when"),
		states("structure", structure, "describes how parts fit"),
		asserts("finding", "", (*sentence).isFinding),
		asserts("value", "", (*sentence).holdsValue),
		asserts("name", "", (*sentence).holdsName),
		when("setting", false, "gives a setting with its value", func(r *reading) bool {
			return r.replyLength() <= veryBrief && r.asserts(func(s *sentence) bool {
				return (s.cues.has(setting) && s.holdsValue() || s.cues.has(constraint) && s.quotesCode()) && !s.cues.has(moment|edit|past|git|plan) && s.shape == prose
			})
		}),
		when("diagnosis", false, "explains a problem", func(r *reading) bool {
			return r.userCues.has(trouble) && r.asserts(func(s *sentence) bool { return s.cues.has(explaining|past) && !s.cues.has(moment) })
		}),
		when("user asks", false, "answers a question", func(r *reading) bool { return slices.ContainsFunc(pointersTo(r.user), isQuestion) }),
		{"news", false, "", func(r *reading) float64 { return float64(min(r.news(), 8)) }},
		mentions("edit", edit), mentions("git", git), mentions("tally", tally|status), mentions("narration", narration|offer),
		mentions("plan", plan), mentions("pleasantry", pleasantry), mentions("chat", chat), mentions("moment", moment),
		when("user git", true, "", func(r *reading) bool { return r.userCues.has(git) }),
		when("textbook", true, "", (*reading).isTextbook),
		{"sentences", true, "", func(r *reading) float64 { return math.Log(float64(max(2, len(r.reply)))) }},
	}
})

// isFinding reports whether a sentence names a cause, or says why something happened or was chosen.
func (s *sentence) isFinding() bool {
	explains := s.cues.has(cause) || s.cues.has(choice|past|trouble) && s.cues.has(reason) || s.cues.has(past) && s.cues.has(effect)
	return explains && s.words >= 8 && !s.cues.has(moment|git)
}

// isBare reports whether a reply is a statement and no more. A fact within a report of work done is seldom worth keeping.
func (r *reading) isBare() bool {
	return r.firmLength <= veryBrief && r.userLength <= longestRemark && !slices.ContainsFunc(r.firm, func(s *sentence) bool {
		return s.cues.has(edit | git | tally | moment | report)
	})
}

// holdsValue reports whether a sentence has a number, an identifier, a path or a host.
func (s *sentence) holdsValue() bool {
	return strings.ContainsAny(s.text, "`_/=0123456789") || slices.ContainsFunc(strings.Fields(s.text), func(word string) bool {
		return strings.Contains(strings.TrimRight(word, `.")`), ".")
	})
}

// holdsName reports whether a sentence has a capital letter after its first word, as the names of tools and services have.
func (s *sentence) holdsName() bool {
	_, rest, _ := strings.Cut(strings.NewReplacer(" I ", " ", " I'", " ").Replace(s.text), " ")
	return strings.ContainsFunc(rest, unicode.IsUpper)
}

// isTextbook reports whether the reply only says what a word of the prompt means, which is true of no project in particular.
func (r *reading) isTextbook() bool {
	subject, rest, defines := strings.Cut(spacedWords(r.firm[0].text), " is a")
	defines = defines && hasAnyPrefix(rest, " ", "n ") && !strings.HasPrefix(subject, "^ the ")
	return r.userCues.has(inquiry) && (defines || hasAnyPrefix(subject, "^ a ", "^ an ")) || r.userCues.has(lookup)
}
