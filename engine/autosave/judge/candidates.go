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
	index       int
	parent      *candidate // the heading, lead-in or outer item above it
	section     *candidate // the heading above it, or itself if it is one
	above       cues       // of all that it stands under
	roles       cues       // what it does for a reader; see rolesAfter
	wording     string     // its text, without an opening pleasantry
	terms       []string   // distinct keywords
	says        termSet    // the same
	worth       float64    // what the fitted score makes of it, or 0 if it is not usable
	usable      bool
	opens       bool    // it is the first of its paragraph or item
	titles      bool    // it is a few bold words that the rest of its paragraph explains
	afterAnswer bool    // the reply opened with its answer, before this
	leans       bool    // it points back at the sentence before it
	rank        int     // among the usable ones, from 0
	asked       int     // how many of its terms the prompt has
	central     float64 // how much of the reply's subject it holds
}

func (r *reading) candidates() []candidate {
	asked, spread, numbers := map[string]bool{}, map[string]int{}, map[string]int{}
	for i := range r.user {
		for word := range words.Scan(r.user[i].text) {
			asked[word.Term] = true
		}
	}
	all := make([]candidate, len(r.reply))
	for i := range all {
		c := &all[i]
		*c = candidate{sentence: &r.reply[i], index: i, wording: withoutAsides(withoutOpener(r.reply[i].text))}
		c.terms = distinctTerms(c.wording)
		for _, term := range c.terms {
			if spread[term]++; spread[term] == 1 {
				numbers[term] = len(numbers)
			}
			c.says.add(numbers[term])
		}
	}
	rank, answered := 0, false
	for i := range all {
		c := &all[i]
		for _, term := range c.terms {
			c.asked += int(flag(asked[term]))
			c.central += math.Log(float64(spread[term]))
		}
		c.place(all)
		own := c.cues
		if alone := withoutConnective(c.wording); alone != c.text {
			own, _ = cuesOf(alone)
		}
		c.leans, c.usable, c.rank = own.has(backref), c.isUsable(own), rank
		c.roles = c.rolesAfter(all[:i])
		c.afterAnswer, answered = answered, answered || c.answers()
		rank += int(flag(c.usable))
	}
	return all
}

// place finds where a sentence stands in the reply. Those before it have been placed.
func (c *candidate) place(all []candidate) {
	if c.under >= 0 {
		c.parent = &all[c.under]
		c.above, c.section = c.parent.above&^tally, c.parent.section
		if c.parent.introduces() && c.parent.words < 12 {
			c.above |= c.parent.cues
		}
		if c.above.has(gist) {
			c.above &^= plan // a recommendation is a conclusion
		}
	}
	if c.shape == heading {
		c.section = c
	}
	c.opens = true
	if c.index > 0 && all[c.index-1].block == c.block {
		previous := &all[c.index-1]
		c.opens = previous.opens && !previous.usable
		if !previous.usable {
			c.above |= (previous.cues | previous.above) & tally
		}
	}
	c.titles = c.opens && c.bold && c.words < 10 && c.index+1 < len(all) && all[c.index+1].block == c.block
}

// isLabel is true of a few words that only announce what follows.
func (c *candidate) isLabel() bool {
	return c.shape == heading || c.introduces() && c.words < 8 || c.titles && c.words < 6
}

// answers reports whether a sentence opens the reply with a statement, which is mostly the answer itself.
func (c *candidate) answers() bool {
	return c.usable && c.rank == 0 && c.shape == prose && c.under < 0 && !c.isLabel() && !c.cues.has(edit|git|chat|moment|elsewhere|report)
}

// rolesAfter finds whether a sentence takes up the prompt (inquiry), or gives the cause, the fix or the conclusion (gist):
// by its own words, or by the labels just before it.
func (c *candidate) rolesAfter(before []candidate) (roles cues) {
	if c.asked >= 3 && c.opens && c.shape != code && !c.leans || c.answers() {
		roles = inquiry
	}
	if c.isLabel() || c.above.has(plan) {
		return roles
	}
	found := c.cues
	for i := len(before) - 1; i >= 0 && before[i].isLabel(); i-- {
		found |= before[i].cues
	}
	if found.has(edit) && slices.ContainsFunc(before, func(c candidate) bool { return c.roles.has(cause) }) {
		found |= remedy
	}
	if found.has(choice) {
		found |= gist
	}
	if found.has(reason) && found.has(trouble|fault) {
		found |= cause
	}
	return roles | found&(cause|remedy|gist)
}

func distinctTerms(text string) []string {
	terms := words.Terms(text)
	slices.Sort(terms)
	return slices.Compact(terms)
}

// isUsable turns away what is addressed to the moment: questions, offers, narration, tallies and pleasantries.
func (c *candidate) isUsable(found cues) bool {
	explains := found.has(cause|reason|remedy) && c.words > 12
	switch {
	case c.echo || c.asks() || c.wording == "":
		return false
	case c.shape == heading:
		return !found.has(aside|pleasantry|plan|tally|chat|narration|git|offer) && !strings.HasSuffix(c.wording, "!") && len(c.terms) > 0
	case found.has(offer|narration|tally) || c.above.has(tally|offer) && !c.above.has(cause|remedy|gist) && !found.has(cause|constraint):
		return explains && !found.has(offer) && !hasAnyPrefix(c.wording, "Let", "Now ") && !strings.Contains(c.wording, "let me")
	case found.has(pleasantry | aside):
		return c.words > 14 && !c.introduces()
	case (found.has(status) || strings.HasSuffix(c.wording, "!")) && !explains:
		return false
	case found.has(chat) && !found.has(cause|reason|remedy|choice|constraint|structure) && (!c.quotesCode() || hasAnyPrefix(c.wording, "You", "I'")):
		return false
	case found.has(git) && !found.has(explaining|condition):
		return c.words > 14
	case c.shape == prose && c.words < 5 && (c.opens || c.words < 4) && !c.bold && !c.introduces() && !c.quotesCode() && !found.has(explaining|setting):
		return false
	}
	return len(c.terms) >= 2 || c.introduces() && len(c.terms) > 0 || c.quotesCode() || c.shape == item && len(c.terms) > 0
}

func sentenceFeatures() []feature[*candidate] {
	has := func(name string, cue cues, against bool) feature[*candidate] {
		return feature[*candidate]{name: name, against: against, measure: func(c *candidate) float64 { return flag(c.cues.has(cue)) }}
	}
	is := func(name string, kind shape) feature[*candidate] {
		return feature[*candidate]{name: name, against: true, measure: func(c *candidate) float64 { return flag(c.shape == kind) }}
	}
	return []feature[*candidate]{
		has("cause", cause|remedy, false), has("reason", reason|effect, false),
		has("fault", fault|denial, false), has("constraint", constraint|condition, false), has("contrast", contrast, false),
		has("backref", backref, true),
		is("item", item), is("row", row),
		{name: "finding", measure: func(c *candidate) float64 { return flag(c.roles != 0) }},
		{name: "bold", measure: func(c *candidate) float64 { return flag(c.bold) }},
		{name: "identifiers", measure: func(c *candidate) float64 { return flag(c.quotesCode()) }},
		{name: "late", against: true, measure: func(c *candidate) float64 { return math.Log1p(float64(c.rank)) }},
		{name: "asked", measure: func(c *candidate) float64 { return math.Log1p(float64(c.asked)) }},
		{name: "central", measure: func(c *candidate) float64 { return c.central / float64(len(c.terms)+3) }},
		{name: "length", measure: func(c *candidate) float64 { return math.Log1p(float64(len(c.terms))) }},
	}
}
