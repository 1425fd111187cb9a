package likeness

// evidence is all that is weighed about two texts.
type evidence struct {
	difference
	clashes
	denial             denial
	subjectX, subjectY *token
	replaced           bool
	cosine             float64
}

func (e *evidence) gather() {
	e.clashes, e.denial = e.difference.clashes(), e.difference.denial()
	e.subjectX, e.subjectY = e.subjectSlot()
	e.replaced = e.replacedOnce()
	if e.undone {
		e.denial = denial{}
	}
}

func (d *difference) overlap() float64 { return ratio(2*d.shared, len(d.a.bag)+len(d.b.bag)) }

// containment is the share of the shorter text that the longer has. Two values for one thing make texts no less alike.
func (e *evidence) containment() float64 {
	shared, shorter := e.shared, min(len(e.a.bag), len(e.b.bag))
	if best := e.likeliest(); best.found() {
		shared++
	}
	return min(1, ratio(shared, shorter))
}

// unexplained is how many words of its own each text has at least, apart from a value.
func (e *evidence) unexplained() int {
	own := min(len(e.a.own), len(e.b.own))
	if best := e.likeliest(); best.found() || e.onlyOneSlot() {
		own--
	}
	return own
}

// specifics counts the names, numbers and labels that are a text's own, or else those that it shares.
func (s *side) specifics(own bool) (count int) {
	for i, t := range s.bag {
		if t.specific && (s.other[i] == 0) == own {
			count++
		}
	}
	return count
}

// shorter returns the text that has at most half the other's words, or nil.
func (d *difference) shorter() *side {
	switch a, b := len(d.a.bag), len(d.b.bag); {
	case 2*a <= b:
		return &d.a
	case 2*b <= a:
		return &d.b
	}
	return nil
}

func (d *difference) ofShorter(measure func(*side) float64) float64 {
	if s := d.shorter(); s != nil {
		return measure(s)
	}
	return 0
}
