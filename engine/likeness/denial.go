package likeness

import "slices"

// denied finds a word that one text only affirms and the other only denies.
func (d *difference) denied() (word string, found bool) {
	if slices.EqualFunc(d.a.tokens, d.b.tokens, func(x, y token) bool { return x.key == y.key }) {
		// Word for word the same, so each place can be compared, whatever is said of that word elsewhere.
		for i, x := range slices.Backward(d.a.tokens) {
			if y := d.b.tokens[i]; x.negated != y.negated && !x.unsure && !y.unsure {
				return x.word, true
			}
		}
	}
	inA, inB := d.a.stances(), d.b.stances()
	// A rewording often turns a side remark round, so among many other changes one word is not enough.
	flipped := filter(d.a.tokens, func(t token) bool { return inA[t.key]^inB[t.key] == affirms|denies })
	if len(flipped) > 0 && !d.inOrder() {
		// It also moves words into and out of a denial that both texts make.
		agreed := slices.Concat(d.a.deniedWith(inB), d.b.deniedWith(inA))
		flipped = filter(flipped, func(t token) bool { return !slices.Contains(agreed, t.key) })
	}
	excerpt := len(d.onlyA) == 0 || len(d.onlyB) == 0
	decisive := excerpt || slices.ContainsFunc(flipped, is(number)) || slices.ContainsFunc(flipped, is(name)) && d.retold()
	if len(flipped) == 0 || 2*len(flipped) < len(d.onlyA)+len(d.onlyB) && !decisive {
		return "", false
	}
	return flipped[len(flipped)-1].word, true
}

// deniedWith returns the keys of each negative clause of which the other text also denies some word.
func (t *Text) deniedWith(other map[string]uint8) (keys []string) {
	agreed := map[int]bool{}
	for _, w := range t.tokens {
		agreed[w.clause] = agreed[w.clause] || w.negated && other[w.key]&denies != 0
	}
	for _, w := range t.tokens {
		if agreed[w.clause] {
			keys = append(keys, w.key)
		}
	}
	return keys
}

const (
	mentions = 4
	affirms  = 1
	denies   = 2
)

func (t *Text) stances() map[string]uint8 {
	stances := make(map[string]uint8, len(t.bag))
	for _, w := range t.tokens {
		switch {
		case w.unsure:
			stances[w.key] |= mentions | affirms | denies
		case w.negated:
			stances[w.key] |= mentions | denies
		default:
			stances[w.key] |= mentions | affirms
		}
	}
	return stances
}
