package judge

import (
	"slices"
	"strings"
)

// The fitted score adds up evidence over a reply, so a turn of one or two plain sentences
// never reaches it. The rules here judge those.

// veryBrief is the length of a reply of one or two sentences.
const veryBrief = 260

// outright judges a brief reply by how many kinds of explanation it gives. One keyword is never enough to save it.
func (r *reading) outright() Verdict {
	const brief, fewestWords = 500, 12
	if r.firmLength > brief || len(r.firm)*2 <= len(r.reply) {
		return Skip
	}
	var stated, all cues
	said, hasValue := 0, false
	for _, s := range r.firm {
		all |= s.cues
		if !s.cues.has(doubt | tally) {
			stated |= s.cues
			said += s.words
			hasValue = hasValue || s.quotesCode() || strings.ContainsAny(s.text, "0123456789_")
		}
	}
	solves := r.userCues.has(trouble) && stated.has(reason|remedy|effect)
	strength := 0.5*flag(hasValue) + flag(solves) - flag(r.firm[0].cues.has(edit|git|plan)) - flag(all.has(pleasantry)) -
		1.5*flag(r.firmLength > veryBrief) - flag(said < fewestWords)
	for weight, group := range [][]cues{{effect, fault, denial, setting, condition}, {constraint, contrast, structure}, {reason, remedy}, {cause, choice}} {
		for _, cue := range group {
			strength += float64(weight+1) / 2 * flag(stated.has(cue))
		}
	}
	switch {
	case strength >= 2.5:
		return Save
	case strength >= 1.5:
		return Hold
	}
	return Skip
}

// shortestNews is how much a reply must say beyond its echoes to be more than a frame around them.
const shortestNews = 60

// dropEchoes leaves out the reply's sentences that repeat an injected memory, and reports whether there were any.
func (r *reading) dropEchoes(injected []string) bool {
	if len(injected) == 0 {
		return false
	}
	known := make([][]string, len(injected))
	for i, text := range injected {
		known[i] = distinctTerms(text)
	}
	before := len(r.firm)
	r.firm = slices.DeleteFunc(r.firm, func(s *sentence) bool {
		terms := distinctTerms(s.text)
		for i := range known {
			if isEcho(terms, known[i]) && Contradiction(Statements(injected[i]), Statements(s.text)) == "" {
				s.echo = true
				r.firmLength -= len(s.text)
				break
			}
		}
		return s.echo
	})
	return len(r.firm) < before
}

// isEcho reports whether most of a sentence's keywords are known. A new number makes it news, as it may be a correction.
func isEcho(terms, known []string) bool {
	old := 0
	for _, term := range terms {
		if _, found := slices.BinarySearch(known, term); found {
			old++
		} else if strings.Trim(term, "0123456789.") == "" {
			return false
		}
	}
	return old >= 3 && old*2 >= len(terms)
}
