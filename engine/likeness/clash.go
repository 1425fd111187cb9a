package likeness

import "strings"

// clash is a word of each text that may be two values for one thing.
type clash struct {
	x, y *token
	fit  float64 // from 0 to 1: how alike their surroundings are
}

func (c *clash) found() bool { return c.x != nil }

// clashes holds the likeliest clash of each sort.
type clashes struct {
	numbers, rivals, names clash
	// undone is true if one text denies the opposite of what the other says: "not safe" and "unsafe".
	undone bool
}

func (d *difference) clashes() (c clashes) {
	for _, i := range d.a.own[:min(len(d.a.own), mostPaired)] {
		for _, j := range d.b.own[:min(len(d.b.own), mostPaired)] {
			x, y := &d.a.tokens[i], &d.b.tokens[j]
			if best := c.sortOf(x, y); best != nil {
				if fit := d.fit(i, j); !best.found() || fit > best.fit {
					*best = clash{x, y, fit}
				}
			}
		}
	}
	return c
}

// sortOf returns the clash that two words would be, or nil.
func (c *clashes) sortOf(x, y *token) *clash {
	agree := x.negated == y.negated || x.unsure || y.unsure
	switch {
	case x.kind == number || y.kind == number:
		if x.kind == y.kind && !isPart(x.word, y.word) {
			return &c.numbers
		}
	case areRivals(x, y) || arePeers(x, y):
		if agree {
			return &c.rivals
		}
		c.undone = c.undone || x.kind == plain
	case x.kind == name && y.kind == name && agree && !isPart(x.word, y.word):
		return &c.names
	}
	return nil
}

// isPart reports whether one word is only the start or the end of the other, as with "3" and "3.12", or a file and its path.
func isPart(x, y string) bool {
	if len(x) > len(y) {
		x, y = y, x
	}
	const joints = "./-_:"
	return len(x) < len(y) && (strings.HasPrefix(y, x) && strings.IndexByte(joints, y[len(x)]) >= 0 ||
		strings.HasSuffix(y, x) && strings.IndexByte(joints, y[len(y)-len(x)-1]) >= 0)
}

// fit is 1 for words between the same neighbours, and less as fewer of the words near them are the same.
func (d *difference) fit(i, j int) float64 {
	const reach, adjacent, nearby, sameUnit = 3, 0.5, 0.2, 0.3
	fit := 0.0
	if x, y := &d.a.tokens[i], &d.b.tokens[j]; x.kind == number && x.unit == y.unit && x.unit != keyOf("") {
		fit = sameUnit
	}
	for p := -reach; p <= reach; p++ {
		for q := -reach; q <= reach; q++ {
			switch k := d.a.keyAt(i + p); {
			case p == 0 || q == 0 || k != d.b.keyAt(j+q):
			case p == q && p*p == 1:
				fit += adjacent
			case k != 0:
				fit += nearby
			}
		}
	}
	return min(fit, 1)
}

// likeliest returns the clash that best explains a conflict.
func (c *clashes) likeliest() (best clash) {
	for _, next := range []clash{c.numbers, c.rivals, c.names} {
		if next.found() && (!best.found() || next.fit > best.fit) {
			best = next
		}
	}
	return best
}

// unrelated reports whether the fillings are names that the thesaurus knows, and not as alternatives: "with Jest" and "with Docker".
func (s slot) unrelated() bool {
	x, y := &s.a[0], &s.b[0]
	return x.kind == name && y.kind == name && x.sense != nil && y.sense != nil && !areRivals(x, y) && !arePeers(x, y)
}

// framedAlike reports whether both fillings follow one sort of preposition, as values do: "with tsup" and "with unbuild".
func (s slot) framedAlike() bool {
	x, y := &s.a[0], &s.b[0]
	return x.frame == y.frame && x.follows("by", "to", "as", "from", "uses") ||
		x.follows("in", "on", "at") && y.follows("in", "on", "at") || x.follows("with", "via", "using") && y.follows("with", "via", "using")
}
