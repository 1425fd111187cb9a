package judge

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// A takeaway may end with a line that quotes the prompt, to say what the rest is about, and one that lists identifiers.
const (
	askedLabel = "\nAsked: "
	seeLabel   = "\nSee: "
)

// Claim returns what a takeaway states, without those two lines.
func Claim(takeaway string) string {
	claim, _, _ := strings.Cut(takeaway, askedLabel)
	claim, _, _ = strings.Cut(claim, seeLabel)
	return claim
}

// subject returns the sentence of the prompt that best says what the chosen ones are about, unless they say it themselves.
func (r *reading) subject(chosen []*candidate) (best []*sentence) {
	if len(chosen) == 0 || r.firmLength <= veryBrief && chosen[0].asked > 0 && !chosen[0].leans {
		return nil
	}
	var said []string
	for _, c := range chosen {
		said = append(said, c.terms...)
	}
	replied := distinctTerms(joinSentences(r.firm))
	bestScore := 1 - 2*flag(chosen[0].leans)
	for i := range r.user[:min(len(r.user), 30)] {
		s := &r.user[i]
		terms := distinctTerms(clip(s.text, longestSubject))
		if len(terms) < 2 || s.shape > heading || s.introduces() || s.cues.has(elsewhere) || s.cues.has(git) && len(terms) < 7 {
			continue
		}
		shared, inReply := countIn(said, terms), countIn(replied, terms)
		score := min(4, (shared+inReply)/2) + flag(isQuestion(s) || s.cues.has(trouble|choice)) + flag(len(r.user) == 1 && r.isBrief())
		score -= 0.4*math.Sqrt(float64(i)) + 0.1*float64(min(10, len(terms)))
		if len(terms) < 3 && !s.cues.has(trouble) || score < bestScore {
			continue
		}
		if best, bestScore = []*sentence{s}, score; shared >= 0.75*float64(len(terms)) && !chosen[0].leans {
			best = nil
		}
	}
	return best
}

// countIn counts the terms that a text has too, but for those that any turn might have, such as "issue" and "fix".
func countIn(text, terms []string) (n float64) {
	for _, term := range terms {
		generic, _ := cuesOf(term)
		n += flag(slices.Contains(text, term) && !generic.has(trouble|remedy|plan))
	}
	return n
}

// pointers names the identifiers that matter most in the sentences left out, so that a search for one still finds the memory.
func pointers(all []candidate, text string, room int) string {
	const most, longest = 5, 40
	worth := map[string]float64{}
	for i := range all {
		for at, name := range strings.Split(all[i].text, "`") {
			if at%2 == 1 && len(name) > 3 && len(name) <= longest && strings.Count(name, " ") < 2 && isIdentifier(name) && !strings.Contains(text, name) {
				worth[name] += all[i].worth
			}
		}
	}
	names := slices.Sorted(maps.Keys(worth))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(worth[b], worth[a]) })
	line, joint := "", seeLabel
	for _, name := range names[:min(most, len(names))] {
		if longer := line + joint + "`" + name + "`"; worth[name] > 0 && length(longer) <= room && !strings.Contains(line, strings.TrimSuffix(name, "()")) {
			line, joint = longer, ", "
		}
	}
	return line
}

// isIdentifier tells a name in the code from a plain word, a string or a commit hash.
func isIdentifier(name string) bool {
	return strings.Trim(name, "0123456789abcdefghijklmnopqrstuvwxyz") != "" && !strings.ContainsAny(name, `"<…`) &&
		!hasAnyPrefix(name, ":", "//", "cd ") && strings.ContainsFunc(name, unicode.IsLetter)
}
