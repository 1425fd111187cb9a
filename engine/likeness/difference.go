package likeness

import (
	"fmt"
	"slices"
	"strings"
)

// difference is what two texts do not share.
type difference struct {
	a, b         *Text
	onlyA, onlyB []token // words that the other text lacks
	slots        []slot
}

// slot is a place where the texts have different words between the same neighbours.
type slot struct{ a, b []token }

// longestSlot is the most words that count as one value, such as "GitHub Actions".
const longestSlot = 2

func differ(a, b *Text) difference {
	d := difference{a: a, b: b, onlyA: lacking(a, b), onlyB: lacking(b, a)}
	if x, y := unalikeMiddles(a.tokens, b.tokens); len(x) == 1 && len(y) == 1 {
		d.onlyA, d.onlyB, d.slots = x, y, []slot{{x, y}} // even if these words occur elsewhere too
		return d
	}
	inB := gaps(b, a)
	for neighbours, x := range gaps(a, b) {
		if y := inB[neighbours]; y != nil {
			d.slots = append(d.slots, slot{x, y})
		}
	}
	slices.SortFunc(d.slots, func(x, y slot) int { return slices.Index(a.tokens, x.a[0]) - slices.Index(a.tokens, y.a[0]) })
	return d
}

func lacking(t, other *Text) []token {
	return filter(t.tokens, func(w token) bool { return !other.has(w.key) })
}

func filter(tokens []token, keep func(token) bool) (kept []token) {
	for _, t := range tokens {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// unalikeMiddles drops the common beginning and end.
func unalikeMiddles(a, b []token) (x, y []token) {
	for len(a) > 0 && len(b) > 0 && a[0].key == b[0].key {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].key == b[len(b)-1].key {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// gaps maps the shared words on both sides to each short run of words that other lacks.
func gaps(t, other *Text) map[[2]string][]token {
	runs := map[[2]string][]token{}
	start, left := 0, ""
	for i := 0; i <= len(t.tokens); i++ {
		right := ""
		if i < len(t.tokens) {
			if right = t.tokens[i].key; !other.has(right) {
				continue
			}
		}
		if i > start && i-start <= longestSlot {
			runs[[2]string{left, right}] = t.tokens[start:i]
		}
		start, left = i+1, right
	}
	return runs
}

// onlyOneSlot reports whether the texts are word for word the same but for one value.
func (d *difference) onlyOneSlot() bool {
	return d.onlySlots() && !slices.ContainsFunc(d.slots, func(s slot) bool { return s.a[0].key != d.slots[0].a[0].key || s.b[0].key != d.slots[0].b[0].key })
}

// bothCanHold spots two prohibitions, two chores ("run the linter", "run the tests"),
// and a rule beside its exception for one environment.
func (d *difference) bothCanHold() bool {
	if d.onlyOneSlot() {
		x, y := d.onlyA[0], d.onlyB[0]
		if x.negated && y.negated && x.kind != number || x.chore && y.chore || d.namesNoMatter(x, y) {
			return true
		}
	}
	return narrowed(d.onlyA) || narrowed(d.onlyB)
}

// narrowed reports whether a text's own words hold a label. One that comes in a sentence after the text's own number says nothing of that.
func narrowed(own []token) bool {
	i, j := slices.IndexFunc(own, is(label)), slices.IndexFunc(own, is(number))
	return i >= 0 && (j < 0 || own[i].sentence <= own[j].sentence)
}

// namesNoMatter reports whether nothing shows two words to be rivals, as in "use pnpm" and "use TypeScript".
func (d *difference) namesNoMatter(x, y token) bool {
	choice := choiceOf(strings.ToLower(x.word))
	if x.kind == number && y.kind == number || choice != "" && choice == choiceOf(strings.ToLower(y.word)) {
		return false
	}
	return !slices.ContainsFunc(d.a.tokens, func(w token) bool { return d.b.has(w.key) && !isFraming(w.word) })
}

// onlySlots reports whether the texts fill in one template.
func (d *difference) onlySlots() bool {
	rest := len(d.onlyA) + len(d.onlyB)
	for _, s := range d.slots {
		rest -= len(s.a) + len(s.b)
	}
	return len(d.slots) > 0 && rest == 0
}

// pair returns a word that only the first text has and one that only the second has, both of which match.
func (d *difference) pair(match func(token) bool) (x, y token, found bool) {
	i, j := slices.IndexFunc(d.onlyA, match), slices.IndexFunc(d.onlyB, match)
	if i < 0 || j < 0 {
		return x, y, false
	}
	return d.onlyA[i], d.onlyB[j], true
}

func is(kind tokenKind) func(token) bool { return func(t token) bool { return t.kind == kind } }

// otherSubject finds the words by which the texts speak of different things.
func (d *difference) otherSubject() (x, y token, found bool) {
	if x, y, found = d.pair(is(label)); found {
		return x, y, true
	}
	if d.retold() {
		return d.pair(func(t token) bool {
			return t.leading && (t.kind == name || t.kind == plain && d.onlyOneSlot() && d.inOrder())
		})
	}
	_, _, numbersDiffer := d.pair(is(number))
	for _, s := range d.slots {
		x, y = s.a[0], s.b[0]
		lone := x.kind == number && y.kind == number && len(d.slots) == 1 // "Node 18 is required"
		if x.subject && y.subject && !lone && (d.onlySlots() || numbersDiffer || x.kind == name && y.kind == name) {
			return x, y, true
		}
	}
	return d.pair(func(t token) bool {
		return t.subject && (t.kind == name || t.kind == plain && numbersDiffer && d.a.opensLike(d.b))
	})
}

// retold reports whether the texts share too much to be two fillings of one short template.
// What they are about then stands at the very start, and a later sentence's subject is a detail like any other.
func (d *difference) retold() bool {
	const manyWords = 12
	return sharedCount(d.a.bag, d.b.bag) >= manyWords
}

// inOrder reports whether the shared words come in the same order, as they do when a text was edited and not rewritten.
func (d *difference) inOrder() bool {
	shared := func(t, other *Text) []token { return filter(t.tokens, func(w token) bool { return other.has(w.key) }) }
	x, y := unalikeMiddles(shared(d.a, d.b), shared(d.b, d.a))
	return len(x)+len(y) <= longestSlot
}

// isRewording reports whether a long text was rewritten with only ordinary words replaced.
func (d *difference) isRewording() bool {
	return d.retold() && !slices.ContainsFunc(slices.Concat(d.onlyA, d.onlyB), is(name)) && (!d.inOrder() || len(d.slots) > 1 && len(d.onlyA)+len(d.onlyB) > 2*longestSlot)
}

// mayBeMisread reports whether a long text was rewritten so freely that a denial in it is no sure sign:
// "wrapping it is slow" becomes "never wrap it".
func (d *difference) mayBeMisread() bool {
	_, _, numbersDiffer := d.pair(is(number))
	_, _, namesDiffer := d.pair(is(name))
	return d.retold() && !d.inOrder() && len(d.onlyA) > 0 && len(d.onlyB) > 0 && !numbersDiffer && !namesDiffer
}

// opensLike reports whether two texts are built alike, so that a word in one subject and not the other is no accident.
func (t *Text) opensLike(other *Text) bool {
	firstSaid := func(t *Text) string {
		if i := slices.IndexFunc(t.tokens, func(w token) bool { return !w.subject }); i >= 0 && t.tokens[i].kind != number {
			return t.tokens[i].key
		}
		return ""
	}
	return firstSaid(t) == firstSaid(other)
}

// contradiction says how the texts disagree, supposing that they are about the same thing.
func (d *difference) contradiction() string {
	x, y, found := d.pair(is(number))
	if !found {
		x, y, found = d.pair(is(name))
	}
	if !found && d.onlyOneSlot() && len(d.slots[0].a)+len(d.slots[0].b) < 2*longestSlot && !d.isRewording() {
		x, y, found = d.onlyA[0], d.onlyB[0], true
	}
	if found && x.negated == y.negated {
		return fmt.Sprintf("%q against %q", x.word, y.word)
	}
	if word, found := d.denied(); found {
		return fmt.Sprintf("one denies what the other says of %q", word)
	}
	if x, y, found := d.swapped(); found {
		return fmt.Sprintf("%q and %q have changed places", x.word, y.word)
	}
	return ""
}

// swapped finds words that have changed places in a sentence that is otherwise the same. In a list, only numbers count.
func (d *difference) swapped() (x, y token, found bool) {
	a, b := d.a.tokens, d.b.tokens
	if len(a) != len(b) || len(d.onlyA)+len(d.onlyB) > 0 {
		return x, y, false
	}
	var moved, movedNumbers []int
	for i := range a {
		switch {
		case a[i].key != b[i].key && a[i].kind == number && b[i].kind == number:
			movedNumbers = append(movedNumbers, i)
		case a[i].frame != b[i].frame:
			return x, y, false
		case a[i].key != b[i].key:
			moved = append(moved, i)
		}
	}
	switch {
	case len(moved) == 0 && len(movedNumbers) > 0:
		return a[movedNumbers[0]], b[movedNumbers[0]], true
	case len(moved) != 2 || len(movedNumbers) > 0:
		return x, y, false
	}
	x, y = a[moved[0]], a[moved[1]]
	apart := moved[1] > moved[0]+1 || y.frame != ""
	return x, y, apart && (!x.listed || !y.listed)
}

// corrects reports whether the shorter text repeats a part of the longer: in its very words, or with another number in the same place.
func (d *difference) corrects() bool {
	const fewestWords, leastShare = 3, 0.8
	shared, small := sharedCount(d.a.bag, d.b.bag), min(len(d.a.bag), len(d.b.bag))
	if shared < fewestWords || float64(shared) < leastShare*float64(small-1) {
		return false
	}
	if shared == small && shared > fewestWords {
		return true
	}
	inB := d.b.besideOwnNumbers(d.a)
	return slices.ContainsFunc(d.a.besideOwnNumbers(d.b), func(word string) bool { return slices.Contains(inB, word) })
}

// besideOwnNumbers returns the unit, the word before and the word after of each number that other lacks.
func (t *Text) besideOwnNumbers(other *Text) (places []string) {
	for i, w := range t.tokens {
		if w.kind != number || other.has(w.key) {
			continue
		}
		if unit := strings.TrimLeft(w.key, "0123456789.:-"); unit != "" {
			places = append(places, unit)
		}
		if i > 0 {
			places = append(places, t.tokens[i-1].key+" _")
		}
		if i+1 < len(t.tokens) {
			places = append(places, "_ "+t.tokens[i+1].key)
		}
	}
	return places
}

// addsDetail reports whether one text has a number, label or name that folding the two into one would lose.
func (d *difference) addsDetail() bool {
	specific := func(t token) bool {
		idiom := d.retold() && (t.word == "once" || strings.HasPrefix(t.word, "one ")) // "once per order", "one day late"
		return t.kind == number && !idiom || t.kind == label || t.kind == name && d.retold() && d.inOrder()
	}
	return slices.ContainsFunc(d.onlyA, specific) || slices.ContainsFunc(d.onlyB, specific)
}
