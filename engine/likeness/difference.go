package likeness

import "slices"

// side is one text, seen beside the other.
type side struct {
	*Text
	other []stance // by term, the other text's stance; 0 if it lacks the term
	own   []int    // the places of the words that the other lacks
}

// difference is what two texts do not share.
type difference struct {
	a, b   side
	shared int // terms
	copied int // shared terms after which both texts go on alike
	// head and tail count the words with which both begin and end.
	head, tail int
	slots      []slot
}

// slot is a place where the texts have different words between the same neighbours.
type slot struct{ a, b []token }

const (
	// longestSlot is the most words that count as one value, such as "GitHub Actions".
	longestSlot = 2
	// mostPaired bounds the words of one text that are each tried against those of the other.
	mostPaired = 48
)

func differ(a, b *Text) difference {
	stances := make([]stance, len(a.bag)+len(b.bag))
	d := difference{a: side{Text: a, other: stances[:len(a.bag)]}, b: side{Text: b, other: stances[len(a.bag):]}}
	for i, j := 0, 0; i < len(a.bag) && j < len(b.bag); {
		switch x, y := &a.bag[i], &b.bag[j]; {
		case x.key < y.key:
			i++
		case x.key > y.key:
			j++
		default:
			d.a.other[i], d.b.other[j] = y.stance, x.stance
			if d.shared++; x.next == y.next {
				d.copied++
			}
			i, j = i+1, j+1
		}
	}
	return d
}

// align finds where the texts differ.
func (d *difference) align() {
	a, b := d.a.tokens, d.b.tokens
	shorter := min(len(a), len(b))
	for d.head < shorter && a[d.head].key == b[d.head].key {
		d.head++
	}
	for d.head+d.tail < shorter && a[len(a)-1-d.tail].key == b[len(b)-1-d.tail].key {
		d.tail++
	}
	if x, y := d.middles(); len(x) == 1 && len(y) == 1 {
		d.a.own, d.b.own, d.slots = []int{d.head}, []int{d.head}, []slot{{x, y}} // even if these words occur elsewhere too
		return
	}
	d.a.findOwn()
	d.b.findOwn()
	inB := d.b.gaps()
	for _, x := range d.a.gaps() {
		if i := slices.IndexFunc(inB, func(y gap) bool { return y.left == x.left && y.right == x.right }); i >= 0 {
			d.slots = append(d.slots, slot{x.words, inB[i].words})
			inB = slices.Delete(inB, i, i+1)
		}
	}
}

// middles drops the common beginning and end.
func (d *difference) middles() (x, y []token) {
	return d.a.tokens[d.head : len(d.a.tokens)-d.tail], d.b.tokens[d.head : len(d.b.tokens)-d.tail]
}

func (s *side) isOwn(t *token) bool { return s.other[t.term] == 0 }

func (s *side) findOwn() {
	s.own = make([]int, 0, min(len(s.tokens), mostPaired))
	for i := range s.tokens {
		if s.isOwn(&s.tokens[i]) {
			s.own = append(s.own, i)
		}
	}
}

// keyAt returns 0 beyond the ends.
func (t *Text) keyAt(i int) key {
	if i < 0 || i >= len(t.tokens) {
		return 0
	}
	return t.tokens[i].key
}

// gap is a short run of a text's own words, between two shared ones.
type gap struct {
	left, right key
	words       []token
}

func (s *side) gaps() (found []gap) {
	for own := s.own; len(own) > 0 && len(found) < mostPaired; {
		start, length := own[0], 1
		for length < len(own) && own[length] == start+length {
			length++
		}
		if own = own[length:]; length <= longestSlot {
			found = append(found, gap{s.keyAt(start - 1), s.keyAt(start + length), s.tokens[start : start+length]})
		}
	}
	return found
}

// first returns the first of a text's own words that matches, or nil.
func (s *side) first(match func(*token) bool) *token {
	for _, i := range s.own {
		if match(&s.tokens[i]) {
			return &s.tokens[i]
		}
	}
	return nil
}

// both reports whether each text has a word of its own that matches.
func (d *difference) both(match func(*token) bool) bool {
	return d.a.first(match) != nil && d.b.first(match) != nil
}

func is(kind tokenKind) func(*token) bool { return func(t *token) bool { return t.kind == kind } }

func (d *difference) ownWords() int { return len(d.a.own) + len(d.b.own) }

// onlySlots reports whether the texts fill in one template.
func (d *difference) onlySlots() bool {
	rest := d.ownWords()
	for _, s := range d.slots {
		rest -= len(s.a) + len(s.b)
	}
	return len(d.slots) > 0 && rest == 0
}

// onlyOneSlot reports whether the texts are word for word the same but for one value.
func (d *difference) onlyOneSlot() bool {
	return d.onlySlots() && !slices.ContainsFunc(d.slots, func(s slot) bool {
		return s.a[0].key != d.slots[0].a[0].key || s.b[0].key != d.slots[0].b[0].key
	})
}
