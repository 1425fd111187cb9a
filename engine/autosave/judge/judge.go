// Package judge decides from its words alone whether a turn is worth remembering, and condenses it.
// It reads no store and needs no embedding model, so every machine gives the same verdict.
package judge

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tilik/engine/block"
	"tilik/engine/secrets"
)

// Verdict is what becomes of a turn.
type Verdict string

// The three verdicts.
const (
	Save Verdict = "save"
	Hold Verdict = "hold" // unsure: it waits for review
	Skip Verdict = "skip"
)

// Span is a range of bytes.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Passage is one side of a turn, with the sentences that the takeaway was made from.
type Passage struct {
	Text   string `json:"text"`
	Chosen []Span `json:"chosen,omitempty"`
}

// Judgement is a verdict and what would be saved. A skipped turn has a takeaway too, unless it says nothing at all.
type Judgement struct {
	Verdict  Verdict `json:"verdict"`
	Takeaway string  `json:"takeaway"`
	Type     string  `json:"type"`
	Reason   string  `json:"reason"`

	User      Passage `json:"-"`
	Assistant Passage `json:"-"`
}

// Judge judges a prompt and its final reply. Injected holds the memories that the agent was given, which it may only be repeating.
func Judge(user, assistant string, injected []string) Judgement {
	return fitted().judge(user, assistant, injected, true)
}

// Sift is Judge for a caller that discards skipped turns, and so need not wait for their takeaways.
func Sift(user, assistant string) Judgement { return fitted().judge(user, assistant, nil, false) }

// Note takes text that another tool has already condensed. It is held whole, unless it is junk.
func Note(text string) Judgement {
	text = Clean(text)
	if reason, isJunk := Junk(text); isJunk {
		return Judgement{Verdict: Skip, Reason: reason}
	}
	return Judgement{
		Verdict: Hold, Takeaway: text, Type: fitted().kindOf(read(nil, split(text))), Reason: "It is one of the agent's own memory notes.",
		Assistant: Passage{Text: text, Chosen: []Span{{0, len(text)}}},
	}
}

func (m *Model) judge(user, assistant string, injected []string, condenseSkipped bool) Judgement {
	user, blocks := block.Strip(user)
	for _, held := range blocks {
		injected = append(slices.Clip(injected), strings.Split(held, "\n- ")...)
	}
	j := Judgement{User: Passage{Text: Clean(user)}, Assistant: Passage{Text: Clean(assistant)}}
	r := read(split(j.User.Text), split(j.Assistant.Text))
	echoes := r.dropEchoes(injected)
	j.Verdict, j.Reason = m.decide(r)
	if echoes && (j.Verdict == Skip || r.firmLength < shortestNews) {
		j.Verdict, j.Reason = Skip, "It only repeats memories that were injected."
	}
	told, worthyReply := m.told(r), j.Verdict == Save
	if told.verdict == Hold && j.Verdict != Skip {
		told = telling{} // the reply has more to say
	}
	if told.verdict == "" && j.Verdict == Skip {
		told = r.abroad()
	}
	j.Verdict, j.Reason = cmp.Or(told.verdict, j.Verdict), cmp.Or(told.reason, j.Reason)
	if j.Verdict == Skip && !condenseSkipped {
		return j
	}
	t := m.condense(r, told.sentences, worthyReply)
	if hide := revealed(t.text, j.User.Text+j.Assistant.Text); hide != nil {
		return m.judge(hide.Replace(j.User.Text), hide.Replace(j.Assistant.Text), injected, condenseSkipped)
	}
	t.text = clip(secrets.Mask(t.text), MaxTakeaway)
	j.Takeaway, j.Type, j.User.Chosen, j.Assistant.Chosen = t.text, cmp.Or(told.kind, m.kindOf(r)), spans(t.user), spans(t.reply)
	switch byTheReply := j.Verdict == Save && told.verdict == ""; {
	case j.Verdict != Skip && !t.substantial:
		j.Verdict, j.Reason = Skip, "No sentence in it would stand on its own."
	case byTheReply && r.leansOnConversation(t.reply):
		j.Verdict, j.Reason = Hold, "Unsure: it seems worth keeping, but may not make sense without the conversation."
	case byTheReply && onlyGuesses(t.reply):
		j.Verdict, j.Reason = Hold, "Unsure: it seems worth keeping, but is worded as a guess."
	}
	return j
}

func onlyGuesses(chosen []*sentence) bool {
	return len(chosen) > 0 && !slices.ContainsFunc(chosen, func(s *sentence) bool { return !s.cues.has(doubt) })
}

// revealed returns what masks, in the turn, the secrets that only its takeaway shows to be such:
// without its Markdown, a value can end up right beside its name.
func revealed(takeaway, turn string) *strings.Replacer {
	var pairs []string
	for _, span := range secrets.Find(takeaway) {
		if secret := takeaway[span.Start:span.End]; strings.Contains(turn, secret) && !strings.Contains(span.Marker(), secret) {
			pairs = append(pairs, secret, span.Marker())
		}
	}
	if pairs == nil {
		return nil
	}
	return strings.NewReplacer(pairs...)
}

func spans(sentences []*sentence) []Span {
	var all []Span
	for _, s := range sentences {
		all = append(all, s.Span)
	}
	return all
}

func (m *Model) decide(r *reading) (Verdict, string) {
	if len(r.reply) == 0 {
		return Skip, "There is no reply."
	}
	worth, brief := score(m.Turn, turnFeatures(), r), m.briefly(r)
	pro, contra := grounds(m.Turn, turnFeatures(), r, false), grounds(m.Turn, turnFeatures(), r, true)
	if brief != Skip {
		pro = grounds(m.Brief, briefFeatures(), r, false)
	}
	switch {
	case worth >= m.Save || brief == Save:
		return Save, "It " + cmp.Or(pro, "states something specific") + "."
	case worth < m.Hold && brief != Hold:
		return Skip, "It " + cmp.Or(contra, "explains too little to be of use later") + "."
	case pro != "" && contra != "":
		return Hold, "Unsure: it " + pro + ", but also " + contra + "."
	default:
		return Hold, "Unsure: it " + cmp.Or(pro, "states something specific") + ", but may not matter later."
	}
}

// grounds names the two features that count most for a turn, or against it.
func grounds(weights Weights, features []feature[*reading], r *reading, against bool) string {
	const slight = 0.12
	type ground struct {
		says   string
		weight float64
	}
	var all []ground
	for _, f := range features {
		if f.says == "" || f.against != against {
			continue
		}
		if weight := math.Abs(weights[f.name] * f.measure(r)); weight > slight {
			all = append(all, ground{f.says, weight})
		}
	}
	slices.SortStableFunc(all, func(a, b ground) int { return cmp.Compare(b.weight, a.weight) })
	var says []string
	for _, g := range all[:min(2, len(all))] {
		says = append(says, g.says)
	}
	return strings.Join(says, " and ")
}
