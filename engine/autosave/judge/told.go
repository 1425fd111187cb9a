package judge

import (
	"slices"
	"strings"
)

// A telling is what the user said that is worth keeping whatever the reply, which is often no more than "OK".
type telling struct {
	sentences []*sentence
	verdict   Verdict
	kind      string
	reason    string
}

const (
	// A longer prompt is usually a pasted plan or skill, whose "never" and "always" are not the user's own.
	longestPrompt = 700
	longestRemark = 200
)

const onlyThisTask = "Unsure: it may be a standing preference, or only meant for this task."

// told finds the rule, decision or fact in a prompt.
func (m *Model) told(r *reading) telling {
	if r.userLength > longestPrompt {
		return telling{}
	}
	// After a long reply, a remark was only the start of the work.
	remark := r.userLength <= longestRemark && r.replyLength() <= veryBrief
	promised := slices.ContainsFunc(r.reply, func(s sentence) bool { return s.cues.has(standing) && s.cues.has(narration|pleasantry) })
	rules := r.statements(func(s *sentence) bool {
		return laysDown(s) && r.namesItsMatter(s) || remark && (s.cues.has(taste) && len(distinctTerms(s.text)) >= 3 || s.cues.has(habit) && (isScoped(s) || promised))
	})
	if rules != nil && slices.ContainsFunc(r.user, isForNow) {
		return telling{rules, Hold, "preference", onlyThisTask}
	}
	if rules != nil {
		return telling{rules, Save, "preference", "You stated a standing preference."}
	}
	if fact := m.toldFact(r.statements(func(s *sentence) bool { return s.cues.has(notice) || remark && declares(s) })); fact.verdict != "" {
		return fact
	}
	rules = r.statements(func(s *sentence) bool {
		// These mostly open an order for now, unless it rules something else out.
		order := hasAnyPrefix(strings.ToLower(s.text), "use ", "please use ", "make sure ", "remember to ", "don't add ", "do not add ") && !strings.Contains(s.text, ", not ")
		return laysDown(s) || remark && s.cues.has(habit) && !order && !s.cues.has(trouble)
	})
	if rules != nil {
		return telling{rules, Hold, "preference", onlyThisTask}
	}
	return telling{}
}

// toldFact judges what the user states as a brief reply would be, but a step more kindly, since they took the trouble to say it.
func (m *Model) toldFact(facts []*sentence) telling {
	if facts == nil {
		return telling{}
	}
	said := &reading{firm: facts}
	for _, s := range facts {
		said.reply = append(said.reply, *s)
	}
	noted := facts[0].cues.has(notice) && said.news() >= 3
	switch {
	case m.briefly(said) != Skip, noted && !facts[0].cues.has(moment) && facts[0].holdsValue():
		return telling{facts, Save, m.kindOf(said), "You stated a decision or a fact."}
	case noted:
		return telling{facts, Hold, m.kindOf(said), "Unsure: you stated a fact, which may not matter later."}
	}
	return telling{}
}

// declares tells a statement about the project from an order or a complaint.
func declares(s *sentence) bool {
	return (s.cues.has(choice) || hasAnyPrefix(spacedWords(withoutCorrecting(s.text)), "^ our ", "^ we ", "^ the ")) && !s.cues.has(trouble|doubt|backref|elsewhere|moment|git) && !strings.Contains(s.text, " should ")
}

// withoutCorrecting drops the "No," or "Actually" with which a correction begins.
func withoutCorrecting(text string) string {
	for _, opener := range []string{"no, ", "nope, ", "wait, ", "oops, ", "sorry, ", "actually, ", "actually ", "correction: ", "update: "} {
		if len(text) > len(opener) && strings.EqualFold(text[:len(opener)], opener) {
			return withoutCorrecting(capitalised(text[len(opener):]))
		}
	}
	return text
}

// limits reports whether a sentence makes an exception to the one before.
func (s *sentence) limits() bool {
	return hasAnyPrefix(strings.ToLower(s.text), "except ", "unless ", "but ", "only ", "just for ", "apart from ", "other than ")
}

func isForNow(s sentence) bool {
	return hasAnyPrefix(strings.ToLower(s.text), "just for ", "only for this ", "only for now", "just this ", "only this ")
}

// statements returns the user's own sentences that pass a test.
func (r *reading) statements(test func(*sentence) bool) (found []*sentence) {
	for i := range r.user {
		if s := &r.user[i]; s.shape <= item && !s.cues.has(dismissal) && !s.quoted && (!isQuestion(s) || isRequest(s)) && (s.words >= 3 || s.introduces()) && test(s) {
			found = append(found, s)
		}
	}
	return found
}

func (r *reading) replyLength() (n int) {
	for i := range r.reply {
		n += len(r.reply[i].text)
	}
	return n
}

// laysDown reports whether a sentence with the words of a rule is one, and not a guess or a complaint.
func laysDown(s *sentence) bool {
	folded := strings.ToLower(s.text)
	complains := hasAnyPrefix(folded, "every time", "whenever") && s.cues.has(trouble)
	guesses := hasAnyPrefix(folded, "in future", "in the future") && s.cues.has(doubt)
	return (s.cues.has(standing) || strings.HasPrefix(folded, "remember: ")) && !isReport(folded) && !complains && !guesses
}

// namesItsMatter is false for a rule such as "Never do that again", if the prompt says no more.
func (r *reading) namesItsMatter(s *sentence) bool {
	spaced := spacedWords(s.text)
	points := slices.ContainsFunc([]string{" do that ", " do this ", " do it "}, func(phrase string) bool { return strings.Contains(spaced, phrase) })
	return !points || len(r.user) > 1 || len(distinctTerms(s.text)) >= 4
}

// isScoped tells "Use pnpm in this repo" and "Avoid it in every handler" from "Use the logger in this repo to print it".
func isScoped(s *sentence) bool {
	said := strings.Fields(s.text)
	ends, _ := cuesOf(strings.Join(slices.Concat(said[:min(3, len(said))], said[max(0, len(said)-4):]), " "))
	return ends.has(scope)
}

// isQuestion also knows one that was typed without its mark.
func isQuestion(s *sentence) bool {
	return s.asks() || hasAnyPrefix(strings.ToLower(s.text), "can you ", "could you ", "why ", "what ", "what's ", "how ", "where", "which ", "who ", "should ", "did ", "do we ", "is it ")
}

// isRequest tells "Could you use tabs from now on?" from a real question.
func isRequest(s *sentence) bool {
	return s.cues.has(standing) && hasAnyPrefix(strings.ToLower(s.text), "can you ", "could you ", "would you ", "can we ", "could we ", "please ")
}

// isReport tells "Always fails on CI" and "Never worked for me" from orders, by the form of the verb.
func isReport(folded string) bool {
	said := strings.Fields(folded)
	if len(said) < 2 || said[0] != "always" && said[0] != "never" {
		return false
	}
	verb := said[1]
	return strings.HasSuffix(verb, "s") && !hasAnySuffix(verb, "ss", "us", "as") || strings.HasSuffix(verb, "ed") && !hasAnySuffix(verb, "eed", "embed")
}
