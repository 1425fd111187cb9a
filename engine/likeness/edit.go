package likeness

import (
	"slices"
	"strings"
)

// editedOnce reports whether the texts are the same but for one stretch, which is short beside the rest.
func (d *difference) editedOnce() bool {
	x, y := d.middles()
	return d.head+d.tail >= max(4, len(x)+len(y))
}

// swapped finds words that have changed places in a sentence that is otherwise the same. In a list, only numbers count.
func (d *difference) swapped() (x, y *token) {
	a, b := d.a.tokens, d.b.tokens
	if len(a) != len(b) || d.ownWords() > 0 {
		return nil, nil
	}
	var moved, movedNumbers []int
	for i := range a {
		switch {
		case a[i].key != b[i].key && a[i].kind == number && b[i].kind == number:
			movedNumbers = append(movedNumbers, i)
		case a[i].key != b[i].key:
			moved = append(moved, i)
		case a[i].frame != b[i].frame:
			return nil, nil
		}
	}
	if len(moved) == 0 && len(movedNumbers) > 0 {
		return &a[movedNumbers[0]], &b[movedNumbers[0]]
	}
	if len(moved) != 2 || len(movedNumbers) > 0 {
		return nil, nil
	}
	i, j := moved[0], moved[1]
	apart, inAList := j > i+1 || a[j].frame != 0, a[i].listed && a[j].follows("and", "or", ",")
	if !apart || inAList || a[i].frame != b[i].frame || a[j].frame != b[j].frame {
		return nil, nil
	}
	return &a[i], &a[j]
}

// replacedOnce reports whether a text was copied with one stretch of words replaced, and not just added, dropped or reordered.
func (d *difference) replacedOnce() bool {
	x, y := d.middles()
	if !d.editedOnce() || !lacksSome(x, y) && !lacksSome(y, x) {
		return false
	}
	a, b := unalikeMiddles(d.a.source, d.b.source)
	return a != "" && b != "" && 2*(len(a)+len(b)) <= len(d.a.source)+len(d.b.source)
}

// unalikeMiddles drops the words with which both texts begin and end. It sees the stop words too: "the most" and "the least".
func unalikeMiddles(a, b string) (x, y string) {
	const marks = " .,;:\n"
	as, bs := strings.Fields(a), strings.Fields(b)
	same := func(x, y string) bool { return strings.EqualFold(strings.Trim(x, marks), strings.Trim(y, marks)) }
	for len(as) > 0 && len(bs) > 0 && same(as[0], bs[0]) {
		as, bs = as[1:], bs[1:]
	}
	for len(as) > 0 && len(bs) > 0 && same(as[len(as)-1], bs[len(bs)-1]) {
		as, bs = as[:len(as)-1], bs[:len(bs)-1]
	}
	return strings.Join(as, " "), strings.Join(bs, " ")
}

func lacksSome(some, others []token) bool {
	return slices.ContainsFunc(some[:min(len(some), mostPaired)], func(t token) bool {
		return !slices.ContainsFunc(others, func(other token) bool { return other.key == t.key })
	})
}

func (d *difference) middleIsSpecific() bool {
	x, y := d.middles()
	return slices.ContainsFunc(slices.Concat(x, y), func(t token) bool { return t.kind != plain })
}
