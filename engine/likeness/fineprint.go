package likeness

import (
	"slices"
	"strings"
)

// finePrint has a bit for each sort of small word or sign that a text holds. They are no tokens,
// yet "only admins may" does not say what "admins must" does.
type finePrint uint32

var signs = [...]string{"$", "€", "£", "¥", "==", "===", "!=", ">=", "<=", "&&", "||"}

const (
	negativeNumber finePrint = 1 << (len(signs) + iota)
	limiting
	excepting
	permitting
	partial
	out
	up
	down
	adding   // "too", "also"
	changing // it tells of a change, which a repeat may do too

	allSigns  = limiting - 1
	particles = out | up | down // they come and go when "set up" or "time out" is reworded
)

func readFinePrint(text string, pieces []piece) (found finePrint) {
	for i, sign := range signs {
		if strings.Contains(text, sign) {
			found |= 1 << i
		}
	}
	for _, rest, more := strings.Cut(text, " -"); more; _, rest, more = strings.Cut(rest, " -") {
		if startsWithDigit(rest) {
			found |= negativeNumber
		}
	}
	for i := range pieces {
		switch pieces[i].folded {
		case "only", "solely", "exclusively":
			found |= limiting
		case "except", "unless":
			found |= excepting
		case "may", "can", "allowed", "permitted", "okay", "fine":
			if !slices.ContainsFunc([]int{i - 1, i + 1}, func(beside int) bool { return isDenying(pieceAt(pieces, beside).folded) }) {
				found |= permitting
			}
		case "some", "sometimes":
			found |= partial
		case "now", "longer", "anymore", "switched", "replaced", "raised", "lowered":
			found |= changing
		case "too", "also", "well":
			if pieces[i].folded == "also" || isStop(pieceAt(pieces, i+1).folded) {
				found |= adding
			}
		case "out":
			found |= out
		case "up":
			found |= up
		case "down":
			found |= down
		}
	}
	return found
}

func isDenying(word string) bool { return word == "not" || word == "never" }

func (d *difference) finePrintDiffers() bool {
	differs := (d.a.finePrint ^ d.b.finePrint) &^ (changing | adding)
	isACopy := d.ownWords() <= 2 || d.editedOnce()
	return differs&allSigns != 0 || differs != 0 && isACopy && (differs&^particles != 0 || d.ownWords() == 0) ||
		d.a.startsWhere(&d.b) || d.b.startsWhere(&d.a)
}

// startsWhere reports whether this text goes from something that the other only goes to.
func (s *side) startsWhere(other *side) bool {
	return slices.ContainsFunc(s.tokens[:min(len(s.tokens), mostPaired)], func(t token) bool {
		comes := func(frames ...string) bool {
			return slices.ContainsFunc(other.tokens, func(o token) bool { return o.key == t.key && o.follows(frames...) })
		}
		return t.follows("from") && comes("to", "into") && !comes("from")
	})
}
