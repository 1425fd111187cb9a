package judge

import (
	"math"
	"slices"
	"strings"

	"tilik/memory/words"
)

// A candidate is a sentence of the reply, as the takeaway sees it.
type candidate struct {
	*sentence
	index   int
	wording string   // its text, without an opening pleasantry
	terms   []string // distinct keywords
	worth   float64  // what the fitted score makes of it, or 0 if it is not usable
	usable  bool
	opens   bool      // it is the first of its paragraph or item
	rank    int       // among the usable ones, from 0
	asked   int       // how many of its terms the prompt has
	central float64   // how much of the reply's subject it holds
	weights []float64 // how much each term matters to the reply
	above   cues      // of its heading or lead-in
}

func (r *reading) candidates() []candidate {
	asked, spread := map[string]bool{}, map[string]int{}
	for i := range r.user {
		for word := range words.Scan(r.user[i].text) {
			asked[word.Term] = true
		}
	}
	all := make([]candidate, len(r.reply))
	for i := range r.reply {
		s := &r.reply[i]
		all[i] = candidate{sentence: s, index: i, wording: withoutAsides(withoutOpener(s.text)), terms: distinctTerms(s.text)}
		for _, term := range all[i].terms {
			spread[term]++
		}
	}
	rank := 0
	for i := range all {
		c := &all[i]
		if c.under >= 0 {
			c.above = r.reply[c.under].cues
		}
		c.opens = i == 0 || all[i-1].block != c.block || all[i-1].opens && !all[i-1].usable
		for _, term := range c.terms {
			c.asked += int(flag(asked[term]))
			c.central += math.Log(float64(spread[term]))
			c.weights = append(c.weights, 1+math.Log(float64(spread[term])))
		}
		if c.rank, c.usable = rank, c.isUsable(); c.usable {
			rank++
		}
	}
	return all
}

func distinctTerms(text string) []string {
	terms := words.Terms(text)
	slices.Sort(terms)
	return slices.Compact(terms)
}

// isUsable turns away what is addressed to the moment: questions, offers, narration, tallies and pleasantries.
func (c *candidate) isUsable() bool {
	found := c.cues
	if c.wording != c.text {
		found, _ = cuesOf(c.wording)
	}
	explains := found.has(cause|reason|remedy|choice) && c.words > 12
	switch {
	case c.echo || c.asks() || c.shape == heading && (c.words < 6 || found.has(aside|pleasantry|plan)) || c.wording == "":
		return false
	case found.has(offer|narration|tally) || c.above.has(tally|offer):
		return explains && !found.has(offer) && !hasAnyPrefix(c.wording, "Let", "Now ") && !strings.Contains(c.wording, "let me")
	case found.has(pleasantry | aside):
		return c.words > 14 && !c.introduces()
	case strings.HasSuffix(c.wording, "!") && !found.has(cause|reason|constraint), found.has(chat) && !found.has(explaining|condition|structure|setting):
		return false
	case found.has(git) && !found.has(explaining|condition):
		return c.words > 14
	case c.shape == prose && c.words < 5 && !c.introduces() && !c.quotesCode() && !found.has(explaining|setting):
		return false
	}
	return len(c.terms) >= 2 || c.quotesCode() || c.shape == item && len(c.terms) > 0
}

// withoutOpener drops a leading "You're right, " or "Done — ".
func withoutOpener(text string) string {
	for _, opener := range []string{"I can see that ", "I see that ", "I found that ", "I noticed that ", "Note that ", "Also, ", "Also: ", "Additionally, "} {
		if rest, found := strings.CutPrefix(text, opener); found {
			return capitalised(rest)
		}
	}
	for _, separator := range []string{" — ", " - ", ", ", ": ", "—"} {
		opener, rest, found := strings.Cut(text, separator)
		if !found || len(opener) > 45 || strings.Contains(opener, "`") {
			continue
		}
		if said, count := cuesOf(opener); said.has(pleasantry) && count <= 5 || said.has(aside|tally) && count <= 7 && separator != ", " || opener == "Yes" || opener == "Right" {
			return withoutOpener(capitalised(strings.TrimPrefix(strings.TrimPrefix(rest, "and "), "but ")))
		}
	}
	return text
}

// withoutAsides drops the remarks in brackets that hold no identifier or value, from a sentence that is long.
func withoutAsides(text string) string {
	const long = 110
	var kept strings.Builder
	for rest := text; len(text) > long; {
		head, tail, _ := strings.Cut(rest, " (")
		remark, after, closed := strings.Cut(tail, ")")
		if !closed {
			return kept.String() + rest
		}
		kept.WriteString(head)
		if said, count := cuesOf(remark); count < 3 || said.has(explaining) || strings.ContainsAny(remark, "`(_/0123456789") || strings.Count(kept.String(), "`")%2 == 1 {
			kept.WriteString(" (" + remark + ")")
		}
		rest = after
	}
	return text
}

// capitalised leaves alone a first word that may be an identifier.
func capitalised(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.Trim(first, "abcdefghijklmnopqrstuvwxyz',") != "" || len(first) > 3 && words.Term(first) != "" {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func sentenceFeatures() []feature[*candidate] {
	has := func(name string, cue cues, against bool) feature[*candidate] {
		return feature[*candidate]{name: name, against: against, measure: func(c *candidate) float64 { return flag(c.cues.has(cue)) }}
	}
	is := func(name string, kind shape) feature[*candidate] {
		return feature[*candidate]{name: name, against: true, measure: func(c *candidate) float64 { return flag(c.shape == kind) }}
	}
	return []feature[*candidate]{
		has("cause", cause|remedy, false), has("choice", choice, false), has("reason", reason|effect, false),
		has("fault", fault|denial, false), has("constraint", constraint|condition, false), has("contrast", contrast, false),
		has("backref", backref, true),
		is("item", item), is("row", row),
		{name: "heading", measure: func(c *candidate) float64 { return flag(c.shape == heading) }},
		{name: "under a finding", measure: func(c *candidate) float64 { return flag(c.above.has(cause | remedy | choice)) }},
		{name: "bold", measure: func(c *candidate) float64 { return flag(c.bold) }},
		{name: "identifiers", measure: func(c *candidate) float64 { return flag(c.quotesCode()) }},
		{name: "late", against: true, measure: func(c *candidate) float64 { return math.Log1p(float64(c.rank)) }},
		{name: "asked", measure: func(c *candidate) float64 { return math.Log1p(float64(c.asked)) }},
		{name: "central", measure: func(c *candidate) float64 { return c.central / float64(len(c.terms)+3) }},
		{name: "length", measure: func(c *candidate) float64 { return math.Log1p(float64(len(c.terms))) }},
	}
}
