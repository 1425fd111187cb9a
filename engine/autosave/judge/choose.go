package judge

import (
	"cmp"
	"math/bits"
	"slices"
)

// A takeaway reads well where it keeps the reply's own flow, so each break in that flow has a price.
// The unit is the worth of a sentence that surely belongs.
const (
	gapCost      = 0.12   // leaving anything out between two sentences
	strayCost    = 0.15   // moving on to another matter
	startCost    = 0.3    // passing over the answer that the reply opens with
	orphanCost   = 0.15   // a list item without its lead-in
	midwayCost   = 0.3    // entering a paragraph after its first sentence, or stopping where more is promised
	danglingCost = 1.0    // a "this" without its antecedent, a fragment without its lead-in, or a label of nothing
	paddingCost  = 0.0002 // each character
	followGain   = 0.1    // going on with a paragraph
	roleGain     = 0.5    // the first sentence to give the subject, the cause, the fix or the conclusion
)

// A draft is a choice of sentences: its last one, and the draft before that.
type draft struct {
	last   *candidate
	before *draft
	length int
	value  float64
	said   termSet
	roles  cues
}

// drafts holds the most valuable draft for each last sentence and each length, to the nearest lengthStep.
type drafts []*draft

const lengthStep = 20

// draftsOf tries each sentence after each draft of those before it.
func draftsOf(all []candidate) drafts {
	found := drafts{{}}
	for _, c := range contenders(all) {
		var best [MaxTakeaway/lengthStep + 1]draft
		var last *candidate
		size, price := min(length(c.wording), longestSentence)+len(". "), c.breakAfter(nil)
		for _, d := range found {
			if d.length+size > MaxTakeaway {
				continue
			}
			if d.last != last {
				last, price = d.last, c.breakAfter(d.last)
			}
			news := float64(c.says.beyond(&d.said)+1) / float64(len(c.terms)+1)
			value := d.value + (c.worth+followGain*flag(c.follows(d.last)))*news + roleGain*(0.5+c.worth)*flag(c.roles&^d.roles != 0) - price - paddingCost*float64(size)
			if rival := &best[(d.length+size)/lengthStep]; rival.last == nil || value > rival.value {
				*rival = draft{c, d, d.length + size, value, d.said.with(&c.says), d.roles | c.roles}
			}
		}
		for i := range best {
			if best[i].last != nil {
				found = append(found, &best[i])
			}
		}
	}
	return found[1:]
}

// contenders returns the usable sentences in their order, and of very many only the best.
func contenders(all []candidate) (some []*candidate) {
	const most = 80
	for i := range all {
		if all[i].usable {
			some = append(some, &all[i])
		}
	}
	slices.SortStableFunc(some, func(a, b *candidate) int { return cmp.Compare(b.worth, a.worth) })
	some = some[:min(most, len(some))]
	slices.SortFunc(some, func(a, b *candidate) int { return a.index - b.index })
	return some
}

// within returns the sentences of the best draft that fits a budget.
func (all drafts) within(budget int) (chosen []*candidate) {
	var best *draft
	for _, d := range all {
		if d.length <= budget && (best == nil || d.value-d.last.unfinished() > best.value-best.last.unfinished()) {
			best = d
		}
	}
	for d := best; d != nil && d.last != nil; d = d.before {
		chosen = append(chosen, d.last)
	}
	slices.Reverse(chosen)
	return chosen
}

func (c *candidate) follows(previous *candidate) bool {
	return previous != nil && c.block == previous.block && c.rank == previous.rank+1
}

// breakAfter prices reading a sentence straight after another, or first of all.
func (c *candidate) breakAfter(previous *candidate) (price float64) {
	at := -1
	if previous != nil {
		at = previous.index
		if c.parent != previous && (c.block != previous.block || c.index != previous.index+1) {
			price += previous.unfinished()
		}
		if c.rank > previous.rank+1 {
			price += gapCost
		}
		if c.section != previous.section && c.roles == 0 && c.shared(previous) < 2 {
			price += strayCost
		}
	}
	if previous == nil && c.afterAnswer {
		price += startCost
	}
	if c.leans && at != c.index-1 {
		price += danglingCost
	}
	if !c.opens && (previous == nil || previous.block != c.block) {
		price += midwayCost
	}
	if c.parent != nil && at < c.parent.index {
		switch {
		case c.isFragment():
			price += danglingCost
		case c.shape != prose || c.parent.shape != heading:
			price += orphanCost
		}
	}
	return price
}

// unfinished prices stopping at a sentence, without what stands under it.
func (c *candidate) unfinished() float64 {
	switch {
	case c.isLabel(), c.introduces() && c.words < 12:
		return danglingCost
	case c.introduces(), c.titles:
		return midwayCost
	}
	return 0
}

// isFragment is true of what says nothing without the line that it stands under.
func (c *candidate) isFragment() bool {
	short := c.words < 9 && !c.bold && !c.quotesCode() || c.words < 4
	return c.shape == code || c.shape == row || c.shape == item && c.opens && (short || c.parent.shape == item && c.words < 14)
}

func (c *candidate) shared(other *candidate) int { return len(c.terms) - c.says.beyond(&other.says) }

// A termSet is a set of a reply's keywords, by their numbers. In a very long reply, some share a place.
type termSet [8]uint64

func (s *termSet) add(number int) { s[number/64%len(s)] |= 1 << (number % 64) }

func (s *termSet) with(other *termSet) (both termSet) {
	for i := range s {
		both[i] = s[i] | other[i]
	}
	return both
}

// beyond counts the terms that another set lacks.
func (s *termSet) beyond(other *termSet) (n int) {
	for i := range s {
		n += bits.OnesCount64(s[i] &^ other[i])
	}
	return n
}
