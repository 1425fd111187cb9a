package judge

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// The weights know English alone. A few phrases tell that a turn in another language may matter, which is enough to hold it.

//go:embed foreign.txt
var foreignList string

var foreignPhrases = sync.OnceValue(func() (all []phrase) {
	for text, cue := range listed(foreignList) {
		all = append(all, phrase{strings.ReplaceAll(text, "_", " "), cue})
	}
	return all
})

// readForeign adds the cues of other languages to sentences that are not English, and returns all that it found.
func readForeign(sentences []sentence) (all cues) {
	const mostRead = 60
	sentences = sentences[:min(len(sentences), mostRead)]
	english := 0
	for i := range sentences {
		english += int(flag(strings.Contains(sentences[i].text, " the ") || strings.HasPrefix(sentences[i].text, "The ")))
	}
	if english*5 > len(sentences) {
		return 0
	}
	for i := range sentences {
		s := &sentences[i]
		if s.asks() || s.echo || s.shape == code {
			continue
		}
		text := " " + strings.ToLower(s.text) + " "
		for _, p := range foreignPhrases() {
			if strings.Contains(text, p.text) {
				s.cues, all = s.cues|p.cue, all|p.cue
			}
		}
		// Only ASCII words have been counted.
		s.words += (len(s.text) - utf8.RuneCountInString(s.text)) / 4
	}
	return all
}

// abroad holds a turn in another language whose prompt has a rule or a decision, or whose reply explains a cause,
// a decision or a fix. It adds cues that the weights were not fitted on, so it comes after the score.
func (r *reading) abroad() telling {
	held := func(sentences []*sentence, kind, what string) telling {
		return telling{sentences, Hold, kind, "Unsure: it looks like " + what + ", in a language that is only roughly understood."}
	}
	var said cues
	if r.userLength <= longestPrompt {
		said = readForeign(r.user)
	}
	if rules := r.statements(func(s *sentence) bool { return (said & s.cues).has(standing) }); rules != nil {
		return held(rules, "preference", "a standing preference")
	}
	switch found := readForeign(r.reply); {
	case found.has(cause) && slices.ContainsFunc(r.firm, (*sentence).quotesCode), found.has(cause|remedy) && found.has(reason), found.has(cause) && found.has(remedy):
		return held(nil, "fix", "a fix")
	case found.has(choice) && found.has(reason):
		return held(nil, "decision", "a decision")
	}
	if choices := r.statements(func(s *sentence) bool { return (said & s.cues).has(choice) }); choices != nil && said.has(reason) {
		return held(choices, "decision", "a decision")
	}
	return telling{}
}
