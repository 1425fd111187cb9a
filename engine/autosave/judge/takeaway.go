package judge

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxTakeaway is the length of the longest takeaway, in characters.
const MaxTakeaway = 600

// How many of those characters its parts may take.
const (
	longestSentence = 380
	longestSubject  = 150
	pointerRoom     = 30
)

type takeaway struct {
	text        string
	user, reply []*sentence
	substantial bool
}

func (m *Model) condense(r *reading, rules []*sentence, worthyReply bool) takeaway {
	all := r.candidates()
	m.weigh(all)
	if len(rules) > 0 {
		return condenseTold(r, rules, all, worthyReply)
	}
	options, budget, context := draftsOf(all), MaxTakeaway, ""
	chosen := options.within(budget)
	asked := r.subject(chosen)
	if asked != nil {
		context = askedLabel + clip(joinSentences(asked), longestSubject)
		budget -= length(context)
		chosen = options.within(budget)
	}
	if pointers(all, compose(chosen), pointerRoom) != "" {
		chosen = options.within(budget - pointerRoom)
	}
	t := takeaway{text: compose(chosen), user: asked, reply: sentencesOf(chosen)}
	if t.substantial = len(distinctTerms(t.text)) >= 3; !t.substantial {
		// Nothing was concluded, but someone may still want to rescue the turn.
		if t.reply = r.firm; len(r.firm) == 0 {
			t.reply = slices.DeleteFunc(pointersTo(r.reply), func(s *sentence) bool { return !s.echo })
		}
		t.reply = t.reply[:min(3, len(t.reply))]
		t.text = joinSentences(t.reply)
	}
	if t.text = clip(t.text, budget); t.text != "" {
		t.text += context + pointers(all, t.text+context, budget-length(t.text))
	}
	return t
}

// leansOnConversation reports whether a takeaway points at what was listed elsewhere, or comes from a reply that is much about its speaker.
func (r *reading) leansOnConversation(chosen []*sentence) bool {
	personal := func(sentences []*sentence) (n int) {
		for _, s := range sentences {
			spaced := spacedWords(s.text)
			speaker := slices.ContainsFunc([]string{" i ", " i'd ", " i'm ", " i've ", " my "}, func(word string) bool { return strings.Contains(spaced, word) })
			n += int(flag(s.cues.has(elsewhere) || speaker && !s.cues.has(edit|remedy|choice)))
		}
		return n
	}
	return personal(chosen) >= 3 || personal(r.firm) >= 4 && personal(r.firm)*4 >= len(r.firm)
}

// condenseTold keeps the user's own words, and what the reply adds to them if that is much.
func condenseTold(r *reading, rules []*sentence, all []candidate, worthyReply bool) takeaway {
	const longestRule, richReply = 400, 600
	t := takeaway{substantial: true}
	for i := range r.user {
		s := &r.user[i]
		// A rule's reason or details follow it, and one that says "that" needs what came before.
		follows := len(t.user) > 0 && !s.asks() && (s.cues.has(explaining|wish|backref) || s.limits() || s.shape != prose || t.user[len(t.user)-1].introduces())
		precedes := i+1 < len(r.user) && len(t.user) == 0 && rules[0] == &r.user[i+1] && len(distinctTerms(s.text)) >= 4 && length(s.text) < longestRule/2
		if slices.Contains(rules, s) || follows || precedes {
			t.user = append(t.user, s)
		}
	}
	t.text = clip(withoutCorrecting(joinSentences(t.user)), longestRule)
	// A reply that only says the rule back is worthy too, but names no cause.
	finds := worthyReply && r.asserts(func(s *sentence) bool { return s.cues.has(cause | remedy) })
	if finds || r.firmLength > richReply || len(distinctTerms(t.text)) < 3 {
		for i := range all {
			c := &all[i]
			adds := c.asked >= 3 || c.asked == 2 && c.cues.has(explaining) || c.cues.has(cause|constraint) || finds && c.cues.has(remedy)
			c.usable = c.usable && adds && !c.leans && !c.cues.has(chat|plan|elsewhere)
		}
		chosen := draftsOf(all).within(MaxTakeaway - length(t.text) - 1)
		t.reply = sentencesOf(chosen)
		t.text = clip(strings.TrimSpace(t.text+"\n"+compose(chosen)), MaxTakeaway)
	}
	return t
}

// weigh sets each sentence's worth. The fitted score only knows whether a sentence names the subject,
// so labels and what belongs to the conversation are marked down.
func (m *Model) weigh(all []candidate) {
	const usualLength, lowestBest = 120, 0.25
	features, best := sentenceFeatures(), 0.01
	for i := range all {
		c := &all[i]
		if !c.usable || c.isLabel() && c.asked < 2 {
			continue
		}
		c.worth = logistic(score(m.Sentence, features, c)) * math.Pow(float64(length(c.wording))/usualLength, 0.3)
		if c.cues.has(chat|elsewhere) || c.above.has(plan|elsewhere) {
			c.worth *= 0.4
		}
		best = max(best, c.worth)
	}
	// Where no sentence scores well, the price of any break would leave only the first.
	for i := range all {
		all[i].worth *= max(1, lowestBest/best)
	}
}

func sentencesOf(chosen []*candidate) []*sentence {
	var sentences []*sentence
	for _, c := range chosen {
		sentences = append(sentences, c.sentence)
	}
	return sentences
}

func length(text string) int { return utf8.RuneCountInString(text) }
