package judge

import (
	"slices"
	"strings"

	"tilik/engine/likeness"
)

// Statements returns what each sentence of a text asserts, without its label, its reasons or what it rules out:
// "Correction: the port is 5433, not 5432, because ..." gives "the port is 5433".
func Statements(text string) []string {
	var all []string
	for _, s := range split(text) {
		statement := s.text
		if label, rest, found := strings.Cut(statement, ": "); found && strings.Count(label, " ") < 2 {
			statement = rest
		}
		for _, opener := range []string{"from now on", "going forward", "please", "always"} {
			if len(statement) > len(opener) && strings.EqualFold(statement[:len(opener)], opener) && strings.ContainsAny(statement[len(opener):][:1], ", ") {
				statement = capitalised(strings.TrimLeft(statement[len(opener):], ", "))
			}
		}
		for _, word := range []string{" because ", " since ", ", so ", ", which ", ", as ", ", not ", " (not ", " instead of ", " rather than ", "; ", " — ", ": "} {
			if head, _, found := strings.Cut(statement, word); found && strings.Count(head, " ") >= 2 {
				statement = head
			}
		}
		all = append(all, statement)
	}
	return all
}

// Contradiction says how one of the fresh statements plainly overturns one of the known, or returns "".
// Plainly means that little differs but a number, or a choice that excludes the other: to run the
// tests before a commit is no reason to stop running the linter, but to use pnpm is not to use npm.
func Contradiction(known, fresh []string) string {
	for _, old := range known {
		analysed := likeness.Analyse(old)
		for _, statement := range fresh {
			verdict := likeness.Compare(analysed, likeness.Analyse(statement), likeness.NoCosine)
			if verdict.Kind == likeness.Conflict && isPlain(old, statement) {
				return verdict.Reason
			}
		}
	}
	return ""
}

func isPlain(old, fresh string) bool {
	said := distinctTerms(fresh)
	dropped := slices.DeleteFunc(strings.Fields(old), func(word string) bool {
		return !slices.ContainsFunc(distinctTerms(word), func(term string) bool { return !slices.Contains(said, term) })
	})
	if len(dropped) == 0 || strings.Contains(fresh, " instead of ") || strings.Contains(fresh, " moved from ") || slices.ContainsFunc(dropped, func(word string) bool { return strings.ContainsAny(word, "0123456789") }) {
		return true
	}
	found, _ := cuesOf(old)
	return len(dropped) == 1 && found.has(exclusive|choice|structure)
}

// HoldsMore reports whether a known text has a sentence that stands by itself, on a matter that the fresh one does not touch.
func HoldsMore(known, fresh string) bool {
	said, sentences := distinctTerms(fresh), split(known)
	return len(sentences) > 1 && slices.ContainsFunc(sentences, func(s sentence) bool {
		touched := slices.ContainsFunc(distinctTerms(s.text), func(term string) bool { return slices.Contains(said, term) && !isRuleWord(term) })
		return !touched && !s.cues.has(backref|reason|cause) && s.cues.has(standing|constraint|choice|setting)
	})
}

func isRuleWord(term string) bool { return term == "alway" || term == "never" || term == "use" }
