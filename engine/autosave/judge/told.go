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

// told finds the rule, decision or fact in a prompt.
func (r *reading) told() telling {
	if r.userLength > longestPrompt {
		return telling{}
	}
	// After a long reply, a remark was only the start of the work.
	remark := r.userLength <= longestRemark && r.replyLength() <= veryBrief
	promised := remark && slices.ContainsFunc(r.reply, func(s sentence) bool { return s.cues.has(standing) && s.cues.has(narration|pleasantry) })
	for _, t := range []struct {
		verdict      Verdict
		kind, reason string
		test         func(*sentence) bool
	}{
		{Save, "preference", "You stated a standing preference.", func(s *sentence) bool {
			return laysDown(s) && r.namesItsMatter(s) || remark && s.cues.has(habit) && (isScoped(s) || promised)
		}},
		{Save, "decision", "You stated a decision and its reason.", func(s *sentence) bool {
			return remark && s.cues.has(choice) && s.cues.has(reason) && !s.cues.has(doubt|backref|git) && len(distinctTerms(s.text)) >= 4
		}},
		{Hold, "preference", "Unsure: it may be a standing preference, or only meant for this task.", func(s *sentence) bool {
			// These mostly open an order for now, unless it rules something else out.
			order := hasAnyPrefix(strings.ToLower(s.text), "use ", "please use ", "i like ", "don't add ", "do not add ") && !strings.Contains(s.text, ", not ")
			return laysDown(s) || remark && s.cues.has(habit) && !order && !s.cues.has(trouble)
		}},
		{Hold, "fact", "Unsure: you stated a fact, which may not matter later.", func(s *sentence) bool {
			return remark && s.words >= 5 && (s.cues.has(notice) || s.cues.has(choice) && !s.cues.has(doubt|git) && len(distinctTerms(s.text)) >= 4)
		}},
	} {
		if found := r.statements(t.test); found != nil {
			return telling{found, t.verdict, t.kind, t.reason}
		}
	}
	return telling{}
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
	return s.cues.has(standing) && !isReport(folded) && !complains && !guesses
}

// namesItsMatter is false for a rule such as "Never do that again", if the prompt says no more.
func (r *reading) namesItsMatter(s *sentence) bool {
	spaced := spacedWords(s.text)
	points := slices.ContainsFunc([]string{" do that ", " do this ", " do it "}, func(phrase string) bool { return strings.Contains(spaced, phrase) })
	return !points || len(r.user) > 1 || len(distinctTerms(s.text)) >= 4
}

// isScoped tells "Use pnpm in this repo" from "Use the logger in this repo to print it".
func isScoped(s *sentence) bool {
	said := strings.Fields(s.text)
	end, _ := cuesOf(strings.Join(said[max(0, len(said)-4):], " "))
	return end.has(scope) && !strings.Contains(s.text, " the ")
}

// isQuestion also knows one that was typed without its mark.
func isQuestion(s *sentence) bool {
	return s.asks() || hasAnyPrefix(strings.ToLower(s.text), "can you ", "could you ", "why ", "what ", "how ", "should ", "did ", "do we ", "is it ")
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
