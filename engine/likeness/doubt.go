package likeness

// mayDiffer reports whether texts that seem the same show a sign of conflict that is too strong to pass over unseen.
func (e *evidence) mayDiffer() bool {
	const half = 0.5
	otherValue := e.numbers.found() || e.names.fit >= half || e.rivals.fit >= half || e.rivals.found() && e.rivals.x.kind == name
	denied := e.denial.words > 0 && e.editedOnce() || e.denial.opening && e.denial.clause > half
	return otherValue || denied || e.onlyOneSlot() || e.replaced || e.partEarly() && e.subjectX != nil
}

// plainlyDiffer reports whether a conflict rests on more than an ordinary word, which may be a synonym that the thesaurus lacks,
// or a denial in a free rewording, where "wrapping it is slow" becomes "never wrap it".
func (e *evidence) plainlyDiffer() bool {
	if e.besideAValue() || e.subjectAndValue() || e.subjectX != nil && !areRivals(e.subjectX, e.subjectY) || e.mayBeSiblings() {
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
	return best.found() && e.onlySlots() && (!e.onlyOneSlot() || best.x.kind != plain && e.both(is(plain)))
}

// mayBeSiblings reports whether two names in one place may well both apply: "tests run with Jest" and "with Docker",
// or "the client uses SQLite" and "uses Tauri", which do not say what for.
func (d *difference) mayBeSiblings() bool {
	if !d.onlyOneSlot() {
		return false
	}
	x, y := &d.slots[0].a[0], &d.slots[0].b[0]
	return d.slots[0].unrelated() || x.kind == name && d.tail == 0 && (x.follows("use", "uses") || y.follows("use", "uses")) && !areRivals(x, y) && !arePeers(x, y)
}

// adds reports whether folding this text into the other would lose a number, a label, a name that was put in, or most of it.
func (s *side) adds(other *side) bool {
	specific := func(t *token) bool {
		return t.kind == number || t.kind == label || t.kind == name && len(other.own) == 0
	}
	return s.first(specific) != nil || float64(len(other.bag)) < minSizeRatio*float64(len(s.bag))
}
