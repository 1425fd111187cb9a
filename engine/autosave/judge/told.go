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
			return s.cues.has(standing) && !isReport(s.text) || remark && s.cues.has(habit) && (s.cues.has(scope) || promised)
		}},
		{Save, "decision", "You stated a decision and its reason.", func(s *sentence) bool {
			return remark && s.cues.has(choice) && s.cues.has(reason) && !s.cues.has(doubt|backref|git)
		}},
		{Hold, "preference", "Unsure: it may be a standing preference, or only meant for this task.", func(s *sentence) bool {
			// These mostly open an order for now, unless it rules something else out.
			order := hasAnyPrefix(strings.ToLower(s.text), "use ", "please use ", "i like ", "don't add ", "do not add ") && !strings.Contains(s.text, ", not ")
			return remark && s.cues.has(habit) && !order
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
		if s := &r.user[i]; s.shape <= item && !s.cues.has(dismissal) && (!s.asks() || isRequest(s)) && (s.words >= 3 || s.introduces()) && test(s) {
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

// isRequest tells "Could you use tabs from now on?" from a real question.
func isRequest(s *sentence) bool {
	return s.cues.has(standing) && hasAnyPrefix(strings.ToLower(s.text), "can you ", "could you ", "would you ", "can we ", "could we ", "please ")
}

// isReport tells "Always fails on CI" and "Never worked for me" from orders, by the form of the verb.
func isReport(text string) bool {
	said := strings.Fields(strings.ToLower(text))
	if len(said) < 2 || said[0] != "always" && said[0] != "never" {
		return false
	}
	verb := said[1]
	return strings.HasSuffix(verb, "s") && !hasAnySuffix(verb, "ss", "us", "as") || strings.HasSuffix(verb, "ed") && !hasAnySuffix(verb, "eed", "embed")
}
