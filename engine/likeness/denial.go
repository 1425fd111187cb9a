package likeness

// stance is whether a text affirms a word, denies it, or does both.
type stance uint8

const (
	affirms stance = 1 << iota
	denies
)

func (t *token) stance() stance {
	switch {
	case t.unsure:
		return affirms | denies
	case t.negated:
		return denies
	}
	return affirms
}

// denial is what one text denies and the other affirms.
type denial struct {
	word    *token
	words   int
	clause  float64 // the largest share of one clause that is turned round
	opening bool    // it is in the first sentence
}

func (d *difference) denial() denial {
	if x, y := d.middles(); len(x)+len(y) == 0 {
		// Word for word the same, so each place can be compared, whatever is said of that word elsewhere.
		found := denial{clause: 1}
		for i := range d.a.tokens {
			if x, y := &d.a.tokens[i], &d.b.tokens[i]; x.stance()&y.stance() == 0 {
				found.word, found.words, found.opening = x, found.words+1, found.opening || x.sentence == 0
			}
		}
		if found.words > 0 {
			return found
		}
	}
	reworded := !d.editedOnce()
	x, y := d.a.denial(reworded), d.b.denial(reworded)
	if y.words > x.words {
		x.word = y.word
	}
	return denial{x.word, x.words + y.words, max(x.clause, y.clause), x.opening || y.opening}
}

// denial gathers the words that this text only denies and the other only affirms.
func (s *side) denial(reworded bool) (found denial) {
	for start, end := 0, 0; start < len(s.tokens); start = end {
		var last *token
		turned, agreed := 0, false
		for end = start; end < len(s.tokens) && s.tokens[end].clause == s.tokens[start].clause; end++ {
			t := &s.tokens[end]
			if s.bag[t.term].stance == denies && s.other[t.term] == affirms {
				last, turned = t, turned+1
			}
			agreed = agreed || t.negated && s.other[t.term] == denies
		}
		// A rewording moves words into and out of a denial that both texts make.
		if turned > 0 && (!agreed || !reworded) {
			found = denial{last, found.words + turned, max(found.clause, float64(turned)/float64(end-start)), found.opening || last.sentence == 0}
		}
	}
	return found
}

// switched finds a tool that one text only says to use, and that the other only says to give up for a rival.
func (d *difference) switched() (old, next *token) {
	if old, next = d.a.givesUp(&d.b); old == nil {
		return d.b.givesUp(&d.a)
	}
	return old, next
}

func (s *side) givesUp(other *side) (old, next *token) {
	const shortRule = 4
	if len(other.tokens) > shortRule || s.ownWeight() != 1 {
		return nil, nil
	}
	next = s.first((*token).hasWeight)
	for i := range other.tokens {
		old = &other.tokens[i]
		if other.other[old.term] == denies && !old.negated && !next.negated && areRivals(old, next) && old.follows("use", "uses", "using", "with", "on") {
			return old, next
		}
	}
	return nil, nil
}
