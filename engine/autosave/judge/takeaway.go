package judge

import (
	"cmp"
	"maps"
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

type takeaway struct {
	text, kind  string
	user, reply []*sentence
	substantial bool
}

func (m *Model) condense(r *reading, rules []*sentence) takeaway {
	all := r.candidates()
	features := sentenceFeatures()
	for i := range all {
		if c := &all[i]; c.usable {
			c.worth = logistic(score(m.Sentence, features, c)) * c.emphasis()
		}
	}
	if len(rules) > 0 {
		return condenseTold(r, rules, all)
	}
	asked, context := r.subject(all), ""
	if len(asked) > 0 {
		context = askedLabel + clip(joinSentences(asked), longestSubject)
	}
	budget := MaxTakeaway - length(context)
	chosen := choose(all, budget)
	if covers(chosen, strings.TrimPrefix(context, askedLabel)) || r.firmLength <= veryBrief && len(chosen) > 0 && chosen[0].asked > 0 {
		asked, context, budget = nil, "", MaxTakeaway
		chosen = choose(all, budget)
	}
	if pointers(all, compose(chosen), pointerRoom) != "" {
		chosen = choose(all, budget-pointerRoom)
	}
	t := takeaway{text: compose(chosen), user: asked, reply: sentencesOf(chosen), kind: kindOf(r, chosen)}
	if t.substantial = len(distinctTerms(t.text)) >= 3; !t.substantial {
		// Nothing was concluded, but someone may still want to rescue the turn.
		t.reply = r.firm[:min(3, len(r.firm))]
		t.text = joinSentences(t.reply)
	}
	if t.text = clip(t.text, budget); t.text != "" {
		t.text += context + pointers(all, t.text+context, budget-length(t.text))
	}
	return t
}

// leansOnConversation reports whether a text is much about its speaker, or about options that were listed elsewhere.
func leansOnConversation(text string) bool {
	spaced, mentions := spacedWords(text), 0
	for _, word := range []string{" i ", " i'd ", " i'm ", " my ", " option 0 "} {
		mentions += strings.Count(spaced, word)
	}
	return mentions >= 3
}

// pointers names the identifiers that matter most in the sentences left out, so that a search for one still finds the memory.
func pointers(all []candidate, text string, room int) string {
	const most, longest, slight = 3, 40, 0.15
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
		if longer := line + joint + "`" + name + "`"; worth[name] >= slight && length(longer) <= room && !strings.Contains(line, name) {
			line, joint = longer, ", "
		}
	}
	return line
}

// isIdentifier tells a name in the code from a plain word, a string or a commit hash.
func isIdentifier(name string) bool {
	return strings.Trim(name, "0123456789abcdefghijklmnopqrstuvwxyz") != "" && !strings.ContainsAny(name, `"<`)
}

// condenseTold keeps the user's own words, and what the reply adds to them if that is much.
func condenseTold(r *reading, rules []*sentence, all []candidate) takeaway {
	const longestRule, richReply = 400, 600
	t := takeaway{substantial: true}
	for i := range r.user {
		s := &r.user[i]
		// A rule's reason or details follow it, and one that says "that" needs what came before.
		follows := len(t.user) > 0 && !s.asks() && (s.cues.has(explaining|wish|backref) || s.shape != prose || t.user[len(t.user)-1].introduces())
		precedes := i+1 < len(r.user) && len(t.user) == 0 && rules[0] == &r.user[i+1] && len(distinctTerms(s.text)) >= 4 && length(s.text) < longestRule/2
		if slices.Contains(rules, s) || follows || precedes {
			t.user = append(t.user, s)
		}
	}
	t.text = clip(joinSentences(t.user), longestRule)
	if r.firmLength > richReply || len(distinctTerms(t.text)) < 3 {
		for i := range all {
			all[i].worth *= flag(all[i].asked >= 2 && !all[i].cues.has(chat|plan) || all[i].cues.has(cause|constraint))
		}
		chosen := choose(all, MaxTakeaway-length(t.text)-1)
		t.reply = sentencesOf(chosen)
		t.text = clip(strings.TrimSpace(t.text+"\n"+compose(chosen)), MaxTakeaway)
	}
	return t
}

// subject returns a short prompt whole, or the sentence of a long one that best says what the reply is about, if any does.
func (r *reading) subject(all []candidate) []*sentence {
	inReply := map[string]bool{}
	for i := range all {
		for _, term := range all[i].terms {
			inReply[term] = true
		}
	}
	var best []*sentence
	bestScore := 1.0
	for i := range r.user[:min(len(r.user), 30)] {
		s := &r.user[i]
		terms := distinctTerms(clip(s.text, longestSubject))
		if len(terms) < 3 || s.shape > heading || s.cues.has(git) && len(terms) < 7 {
			continue
		}
		shared := len(slices.DeleteFunc(terms, func(term string) bool { return !inReply[term] }))
		if score := float64(shared) + flag(s.cues.has(wish|trouble|inquiry|choice)) - 0.4*math.Sqrt(float64(i)); score >= bestScore {
			best, bestScore = []*sentence{s}, score
		}
	}
	if len(best) > 0 && r.userLength+2*len(r.user) <= longestSubject {
		best = nil
		for i := range r.user {
			if len(distinctTerms(r.user[i].text)) >= 2 {
				best = append(best, &r.user[i])
			}
		}
	}
	return best
}

// covers reports whether the chosen sentences already say what the prompt was about.
func covers(chosen []*candidate, prompt string) bool {
	terms := distinctTerms(prompt)
	shared := 0
	for _, term := range terms {
		shared += int(flag(slices.ContainsFunc(chosen, func(c *candidate) bool { return slices.Contains(c.terms, term) })))
	}
	return shared*10 >= len(terms)*7
}

func sentencesOf(chosen []*candidate) []*sentence {
	var sentences []*sentence
	for _, c := range chosen {
		sentences = append(sentences, c.sentence)
	}
	return sentences
}

func length(text string) int { return utf8.RuneCountInString(text) }
