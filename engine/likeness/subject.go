package likeness

import (
	"fmt"
	"slices"
)

// apart says why both texts can hold, however alike they are, or returns "".
func (d *difference) apart() string {
	if x, y := d.a.first(is(label)), d.b.first(is(label)); x != nil && y != nil {
		return aboutDifferentThings(x, y)
	}
	// A summary leaves out labels along with the rest.
	if short := d.shorter(); !d.isLong() && (d.a.narrowed() && short != &d.b || d.b.narrowed() && short != &d.a) {
		return "one is about a special case"
	}
	if x, y := d.subjectSlot(); x != nil && d.fillOneTemplate(x, y) {
		return aboutDifferentThings(x, y)
	}
	if !d.onlyOneSlot() {
		return ""
	}
	x, y := &d.slots[0].a[0], &d.slots[0].b[0]
	switch {
	case x.kind == number && y.kind == number:
	case x.negated && y.negated && !d.isLong():
		return "two prohibitions"
	case d.comesAfter("support"), !areRivals(x, y) && !d.isLong() && d.comesAfter("need", "include", "install", "add", "dep", "import"):
		return "two of a list" // "needs Docker", "needs Java"
	case areRivals(x, y):
	case x.chore && y.chore && !d.isLong():
		return "two chores" // "run the linter", "run the tests"
	case !d.namesAMatter():
		return "two rules that do not say what they are for" // "use pnpm", "use TypeScript"
	}
	return ""
}

// comesAfter reports whether the first difference follows one of the verbs.
func (d *difference) comesAfter(verbs ...string) bool {
	return d.head > 0 && meaning(verbs...)(d.a.tokens[d.head-1])
}

func aboutDifferentThings(x, y *token) string {
	return fmt.Sprintf("about different things: %q and %q", x.word, y.word)
}

// isLong reports whether the texts share too much to be two fillings of one short template.
func (d *difference) isLong() bool {
	const manyWords = 10
	return d.shared >= manyWords
}

// namesAMatter reports whether the texts share more than the words that lay down any rule.
func (d *difference) namesAMatter() bool {
	return slices.ContainsFunc(d.a.tokens, func(t token) bool { return !d.a.isOwn(&t) && (t.hasWeight() || meaning("need", "run")(t)) })
}

// subjectSlot finds a slot in what both texts are about. In a long text that stands at the very start.
func (d *difference) subjectSlot() (x, y *token) {
	for i, s := range d.slots {
		x, y = &s.a[0], &s.b[0]
		// "Node 18 is required" and "answer in French" have a value where a subject might be.
		if len(d.slots) == 1 && (x.kind == number && y.kind == number || d.tail == 0 && d.onlySlots()) {
			break
		}
		if x.follows("with", "via", "using") && y.follows("with", "via", "using") {
			continue // a means is no subject
		}
		if x.leading && y.leading || x.subject && y.subject && !d.isLong() || i == 0 && d.opensWithASlot() {
			return x, y
		}
	}
	return nil, nil
}

// opensWithASlot reports whether a template differs in its first words and again further on.
func (d *difference) opensWithASlot() bool {
	return d.head <= 1 && len(d.slots) > 1 && d.onlySlots() && !d.onlyOneSlot() && !d.slots[0].a[0].follows("is", "are") && !d.slots[0].b[0].follows("is", "are")
}

// fillOneTemplate reports whether the texts say the same sort of thing about x and about y.
func (d *difference) fillOneTemplate(x, y *token) bool {
	if d.onlyOneSlot() {
		return x.leading && y.leading && (x.kind == plain || !areRivals(x, y))
	}
	return d.onlySlots() && (x.leading && y.leading || d.opensWithASlot()) && (!d.isLong() || len(d.slots) == 2 || d.both(is(number)) || d.both(is(name)))
}

// narrowed reports whether a text's own words hold a label, as an exception for one environment does.
// One that comes in a sentence after the text's own number says nothing of that.
func (s *side) narrowed() bool {
	setting, value := s.first(is(label)), s.first(is(number))
	return setting != nil && (value == nil || setting.sentence <= value.sentence)
}

// subjectKnown is the share of the opening subject that the other text mentions.
func (s *side) subjectKnown() float64 {
	known, all := 0.0, 0.0
	for i := 0; i < len(s.tokens) && s.tokens[i].leading; i++ {
		if all++; !s.isOwn(&s.tokens[i]) {
			known++
		}
	}
	if all == 0 {
		return 1
	}
	return known / all
}

// partEarly reports whether ordinary words fill a slot among the first few, and the texts differ elsewhere too.
func (d *difference) partEarly() bool {
	const firstFew = 4
	return len(d.slots) > 0 && !d.onlyOneSlot() && d.head <= firstFew && d.head < min(len(d.a.tokens), len(d.b.tokens)) &&
		&d.slots[0].a[0] == &d.a.tokens[d.head] && &d.slots[0].b[0] == &d.b.tokens[d.head] &&
		d.slots[0].a[0].kind == plain && d.slots[0].b[0].kind == plain
}

// subjectAndValue spots "the read timeout is 5 s" beside "the write timeout is 20 s".
func (e *evidence) subjectAndValue() bool {
	inSubject := func(t *token) bool { return t.kind != number && (t.leading || t.subject && !e.isLong()) }
	return e.both(inSubject) && (e.denial.words > 0 && !e.isLong() || e.both(func(t *token) bool { return t.kind != plain && !inSubject(t) }))
}
