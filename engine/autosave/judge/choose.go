package judge

import (
	"math"
	"slices"
)

// What makes one sentence a better choice than another, beyond its fitted score.
const (
	explainBonus = 0.3 // for saying why
	passingCut   = 0.7 // for being about the conversation
	followBonus  = 1.25
	midCut       = 0.75
	fragmentCut  = 0.2
	strayCut     = 0.4
	costPower    = 0.4  // how much its length counts against it
	weakest      = 0.04 // of the best sentence's gain, below which a sentence is padding
)

// choose picks sentences that fit a budget: the best for their length first, each with those that it leans on.
func choose(all []candidate, budget int) []*candidate {
	s := selection{all: all, taken: make([]bool, len(all)), said: map[string]bool{}, budget: budget}
	// A reply that opens with a title has said there what it is about.
	if i := slices.IndexFunc(all, func(c candidate) bool { return c.shape == heading }); i >= 0 {
		if title := &all[i]; title.usable && title.rank <= 1 && !title.cues.has(chat) && length(title.wording) < budget/4 {
			s.taken[i], s.budget = true, budget-s.cost([]int{i})
		}
	}
	for highest := 0.0; ; {
		group, gain := s.best(highest * weakest)
		if group == nil {
			break
		}
		highest, s.budget = max(highest, gain), s.budget-s.cost(group)
		for _, i := range group {
			s.taken[i] = true
			for _, term := range all[i].terms {
				s.said[term] = true
			}
		}
	}
	var chosen []*candidate
	for i := range all {
		if s.taken[i] {
			chosen = append(chosen, &all[i])
		}
	}
	return chosen
}

// A selection is a takeaway in the making.
type selection struct {
	all    []candidate
	taken  []bool
	said   map[string]bool
	budget int
}

// separator is what joins two sentences: at most a full stop and a space.
const separator = 2

func (s *selection) cost(group []int) (cost int) {
	for _, i := range group {
		cost += min(length(s.all[i].wording), longestSentence) + separator
	}
	return cost
}

// best returns the group of sentences that fits and gains most, if it gains more than least.
func (s *selection) best(least float64) (best []int, gain float64) {
	gain = least
	for i := range s.all {
		c := &s.all[i]
		if s.taken[i] || c.worth == 0 {
			continue
		}
		group := slices.DeleteFunc(support(s.all, i), func(k int) bool { return s.taken[k] })
		cost := s.cost(group)
		if len(group) == 0 || cost > s.budget+separator {
			continue
		}
		value := c.worth * c.novelty(s.said) * flow(s.all, s.taken, slices.Min(group)) * cohesion(s.all, s.taken, i)
		if value /= math.Pow(float64(cost+40), costPower); value > gain {
			best, gain = group, value
		}
	}
	return best, gain
}

// emphasis corrects the fitted score, which only knows whether a sentence names the subject.
func (c *candidate) emphasis() float64 {
	concludes := c.cues.has(cause|remedy|choice|reason) || c.above.has(cause|remedy)
	passing := c.cues.has(chat)
	return (1 + explainBonus*flag(concludes)) * (1 - passingCut*flag(passing))
}

// cohesion disfavours a sentence that has nothing to do with the prompt or with those chosen, since a long reply covers several matters.
func cohesion(all []candidate, taken []bool, i int) float64 {
	c := &all[i]
	if c.asked >= 2 || !slices.Contains(taken, true) {
		return 1
	}
	for k := range all {
		if taken[k] && (max(k-i, i-k) <= 2 || c.shared(&all[k]) >= 2) {
			return 1
		}
	}
	return strayCut
}

func (c *candidate) shared(other *candidate) (n int) {
	for _, term := range c.terms {
		if _, found := slices.BinarySearch(other.terms, term); found {
			n++
		}
	}
	return n
}

// flow favours a sentence that starts a paragraph or continues a chosen one, as it is read in its context.
func flow(all []candidate, taken []bool, i int) float64 {
	switch {
	case i > 0 && taken[i-1]:
		return followBonus
	case all[i].words < 8 && !all[i].introduces() && all[i].rank > 0:
		return fragmentCut
	case all[i].opens:
		return 1
	}
	return midCut
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// novelty is how much of what the sentence holds has not been said yet.
func (c *candidate) novelty(said map[string]bool) float64 {
	fresh := 0.0
	for i, term := range c.terms {
		fresh += c.weights[i] * flag(!said[term])
	}
	return fresh / float64(len(c.terms)+1)
}

// support returns a sentence with those that it cannot be read without, or nothing if one of those is unusable.
func support(all []candidate, i int) []int {
	group := []int{i}
	for at := i; all[at].introduces(); {
		if at++; at == len(all) || !all[at].usable || all[at].under != at-1 || len(group) > 2 {
			if all[i].words < 9 || len(group) > 1 {
				return nil
			}
			break
		}
		group = append(group, at)
	}
	for at := i; at > 0; at-- {
		c := &all[at]
		leans := c.cues.has(backref) || c.shape == code
		fragment := c.shape != prose && c.words < 9 && (c.shape == row || !c.quotesCode() || c.words < 5)
		switch {
		case (fragment || leans && c.under == at-1 || c.shape == code) && c.under >= 0 && all[c.under].labels():
			return append(group, c.under)
		case !leans:
			return group
		case !all[at-1].usable || len(group) > 2:
			if c.shape == code || c.words < 22 && (c.rank > 0 || len(all) > 4) {
				return nil
			}
			return group
		}
		group = append(group, at-1)
	}
	return group
}

// labels reports whether a heading or lead-in says what the lines under it are about.
func (c *candidate) labels() bool {
	return c.usable || c.shape == heading && !c.asks() && !c.cues.has(aside|tally|pleasantry|narration) && len(c.terms) > 0
}
