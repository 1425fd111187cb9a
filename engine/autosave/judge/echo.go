package judge

import (
	"slices"
	"strings"
)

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
			if isEcho(terms, known[i]) && !s.findsMoreThan(injected[i], terms, known[i]) && Contradiction(Statements(injected[i]), Statements(s.text)) == "" {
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

// findsMoreThan reports whether a sentence gives a cause or a fix that a memory on its topic does not.
func (s *sentence) findsMoreThan(memory string, terms, known []string) bool {
	const finding, fewestNew = cause | remedy | reason, 2
	if !s.cues.has(finding) {
		return false
	}
	said, _ := cuesOf(memory)
	fresh := slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return slices.Contains(known, term) })
	return !said.has(finding) && len(fresh) >= fewestNew
}
