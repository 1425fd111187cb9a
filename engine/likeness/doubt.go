package likeness

import (
	"slices"
	"strings"
)

// mayDiffer reports whether texts that seem the same show a sign of conflict that is too strong to pass over unseen.
func (e *evidence) mayDiffer() bool {
	const half = 0.5
	otherValue := e.numbers.found() || e.names.fit >= half || e.rivals.fit >= half || e.rivals.found() && e.rivals.x.kind == name
	denied := e.denial.words > 0 && e.editedOnce() || e.denial.opening && e.denial.clause > half
	return otherValue || denied || e.onlyOneSlot() || e.replaced || e.partEarly() && e.subjectX != nil ||
		e.finePrintDiffers() || e.a.mayAdd(&e.b) || e.b.mayAdd(&e.a) || e.otherActor() || e.otherOrder()
}

// otherActor spots "billing calls the ledger" beside "the ledger calls the mailer", where a subject has become an object.
func (d *difference) otherActor() bool {
	acts := func(s *side) bool { return s.own[0] == 0 && s.tokens[0].leading && s.tokens[0].hasWeight() }
	return len(d.a.own) == 1 && len(d.b.own) == 1 && acts(&d.a) != acts(&d.b)
}

// otherOrder spots "migrate before deploying" beside "deploy before migrating".
func (d *difference) otherOrder() bool {
	following := func(s *side, order string) *token {
		if i := slices.IndexFunc(s.tokens, meaning(order)); i >= 0 && i+1 < len(s.tokens) && !s.isOwn(&s.tokens[i+1]) {
			return &s.tokens[i+1]
		}
		return nil
	}
	return d.ownWords() <= 2 && slices.ContainsFunc([]string{"before", "after", "then"}, func(order string) bool {
		x, y := following(&d.a, order), following(&d.b, order)
		return x != nil && y != nil && x.key != y.key
	})
}

// plainlyDiffer reports whether a conflict rests on more than an ordinary word, which may be a synonym that the thesaurus lacks,
// or a denial in a free rewording, where "wrapping it is slow" becomes "never wrap it".
func (e *evidence) plainlyDiffer() bool {
	if e.besideAValue() || e.subjectAndValue() || e.subjectX != nil && !areRivals(e.subjectX, e.subjectY) || e.mayBeSiblings() || e.mayBeAnException() {
		return false
	}
	denied := e.denial.words > 0 && (e.editedOnce() || !e.isLong() && 2*e.denial.words >= e.ownWords())
	return denied || e.onlyTheValueDiffers() || e.valuesShareAPlace() && (e.unexplained() <= longestSlot || e.isLong() && !e.partEarly())
}

func (e *evidence) onlyTheValueDiffers() bool {
	if !e.onlyOneSlot() {
		return false
	}
	s := e.slots[0]
	return s.a[0].kind != plain && s.b[0].kind != plain && (e.shared > 1 || !e.names.found() || s.framedAlike())
}

// valuesShareAPlace asks the most of names, since any two texts have some of their own.
func (e *evidence) valuesShareAPlace() bool {
	return e.numbers.fit > 0 || e.rivals.fit > 0 || e.names.fit == 1 && e.shared > 2 || e.names.found() && e.editedOnce()
}

// besideAValue reports whether a second place differs as well as a value, as in two fillings of a template.
func (e *evidence) besideAValue() bool {
	best := e.likeliest()
	return best.found() && e.onlySlots() && (!e.onlyOneSlot() || best.x.kind != plain && e.both(is(plain))) && !e.onlyMoved()
}

// onlyMoved spots "listens on 5432" beside "moved to 5433", where the second difference is just the news of the first.
func (d *difference) onlyMoved() bool {
	return d.ownWords() == 4 && slices.ContainsFunc(d.slots, func(s slot) bool { return slices.ContainsFunc([]token{s.a[0], s.b[0]}, meaning("move")) })
}

// mayBeSiblings reports whether two names in one place may well both apply: "tests run with Jest" and "with Docker",
// or "the client uses SQLite" and "uses Tauri", which do not say what for.
func (d *difference) mayBeSiblings() bool {
	if !d.onlyOneSlot() {
		return false
	}
	x, y := &d.slots[0].a[0], &d.slots[0].b[0]
	oneOfSeveral := slices.ContainsFunc(d.a.tokens, meaning("support")) ||
		d.head > 1 && meaning("accept", "open", "expose")(d.a.tokens[d.head-2]) && d.comesAfter("port")
	switch {
	case x.kind == number && y.kind == number:
		isADay := func(t *token) bool { return t.follows("on") && strings.Count(t.word, "-") == 2 }
		return oneOfSeveral || isADay(x) && isADay(y) || d.head == 1 && d.comesAfter("version", "release") && d.tail > 1
	case areRivals(x, y) || arePeers(x, y):
		return oneOfSeveral || x.follows("for") && y.follows("for")
	}
	// A thing is one thing, and is kept in one place.
	isTheValue := func(t *token) bool { return t.follows("is", "are", "be", "=", ":", "at") }
	exclusive := isTheValue(x) && isTheValue(y) || d.slots[0].framedAlike() && d.comesAfter("keep", "read", "go", "deploy", "host")
	return d.slots[0].unrelated() || (x.kind == name || y.kind == name) && !exclusive
}

// mayBeAnException reports whether both texts can hold because one is about a narrower case: "admin sessions expire
// sooner", "the cache is off in tests", or "never retry on 400" beside "never retry on 404".
func (e *evidence) mayBeAnException() bool {
	best := e.likeliest()
	if (e.a.finePrint^e.b.finePrint)&adding != 0 || e.onlyOneSlot() && best.found() && (best.x.negated || best.y.negated) {
		return true
	}
	if e.onlyOneSlot() {
		return false
	}
	narrows := func(value *token) func(*token) bool {
		return func(t *token) bool {
			inItsClause := value == nil && t.sentence == 0 || value != nil && t.clause == value.clause
			// "... and metrics are on 9090" is a fact of its own.
			secondFact := t.kind == number && value != nil && t.clause != value.clause && !t.negated && !e.isLong()
			return secondFact || inItsClause && t != value && t.kind != number && t.hasWeight() && (t.subject || t.follows("in", "during"))
		}
	}
	return e.a.first(narrows(best.x)) != nil || e.b.first(narrows(best.y)) != nil
}

// adds reports whether folding this text into the other would lose a number, a label, words that were put in, or most of it.
func (s *side) adds(other *side) bool {
	// One more ordinary word may come of rewording.
	putIn := s.ownWeight() > 1 || s.first(func(t *token) bool {
		return t.kind == name || t.hasWeight() && (t.listed || t.negated || t.follows("and", "or", "in", "for"))
	}) != nil
	return s.first(func(t *token) bool { return t.kind == number || t.kind == label }) != nil ||
		putIn && other.ownWeight() == 0 || float64(len(other.bag)) < minSizeRatio*float64(len(s.bag))
}

// mayAdd reports whether a text that is not known to say more has a name of its own, or more words than rewording explains.
func (s *side) mayAdd(other *side) bool {
	const surplus = 3
	return !s.adds(other) && len(other.own) <= 2 && (s.ownWeight() >= other.ownWeight()+surplus || s.first(is(name)) != nil && other.first(is(name)) == nil)
}

// ownWeight counts a text's own words, as far as it takes to tell few from many.
func (s *side) ownWeight() (count int) {
	for _, i := range s.own[:min(len(s.own), mostPaired)] {
		if s.tokens[i].hasWeight() {
			count++
		}
	}
	return count
}
