// Package gist finds what says most in a long prompt or query, such as a pasted log with a question under it.
package gist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilik/engine/block"
)

const (
	// ReadBytes is how much of a text is worth reading.
	ReadBytes = 128 << 10
	keptBytes = 6 << 10
)

// Gist is a text in three lengths. For a short text they are all the same.
type Gist struct {
	Text   string // its most telling 6 KB; the gist of this is the same again
	Ranked string // those without noise and with the most telling lines first, for keywords
	Core   string // as much of that as fits the tokens, in its first order, for a model
}

// Of condenses a text, so that its core has about that many tokens at most.
func Of(text string, tokens int) Gist {
	if text = strings.TrimSpace(text); len(text) > keptBytes {
		text = inOrder(fill(rankLines(text), keptBytes, func(text string) int { return len(text) + 1 }))
	}
	if tokenCount(text) <= tokens {
		return Gist{text, text, text}
	}
	lines := rankLines(text)
	for i := range lines {
		lines[i].text = withoutNoise(lines[i].text)
	}
	return Gist{Text: text, Ranked: join(lines), Core: inOrder(fill(lines, tokens, tokenCount))}
}

// line is a line of a long text, or a sentence of a long line.
type line struct {
	text  string
	place int
	worth int
}

// rankLines puts first what says most about a long text: the user's own words, then errors. Repeats go.
func rankLines(text string) []line {
	var lines []line
	seen := map[string]bool{}
	for piece := range pieces(text) {
		shape := strings.Map(keepLetters, piece)
		if shape != "" && !seen[shape] {
			seen[shape] = true
			lines = append(lines, line{text: piece, place: len(lines), worth: worth(piece, shape)})
		}
	}
	if last := len(lines) - 1; last >= 0 {
		lines[0].worth++
		lines[last].worth++
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.worth, a.worth) })
	return lines
}

// pieces yields lines, and cuts a long one at its sentences.
func pieces(text string) func(func(string) bool) {
	const longest = 300
	return func(yield func(string) bool) {
		for rest := range strings.Lines(text) {
			for rest = strings.TrimSpace(rest); rest != ""; {
				piece := block.Head(rest, longest)
				if stop := strings.LastIndex(piece, ". "); stop > 0 && len(piece) < len(rest) {
					piece = piece[:stop+1]
				}
				if !yield(piece) {
					return
				}
				rest = strings.TrimSpace(rest[len(piece):])
			}
		}
	}
}

func keepLetters(r rune) rune {
	if unicode.IsLetter(r) {
		return unicode.ToLower(r)
	}
	return -1
}

// worth takes a line and its letters alone, in lower case.
func worth(text, letters string) int {
	points := 0
	if spaces := strings.Count(text, " "); spaces >= 2 && 100*(len(letters)+spaces) >= 93*len(text) && !strings.Contains(text, "  ") {
		points += 2 // prose
	}
	for _, sign := range [...]string{"error", "fail", "panic", "fatal", "exception", "denied", "refused", "cannot", "unable", "invalid", "timeout", "killed", "notfound"} {
		if strings.Contains(letters, sign) {
			return points + 3
		}
	}
	return points
}

// withoutNoise drops timestamps, hashes and addresses, and the folders of a path.
func withoutNoise(text string) string {
	var kept []string
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"`=,()[]{}<>|*", r) }) {
		if strings.Count(field, "/") > 1 {
			field = field[strings.LastIndex(field, "/")+1:]
		}
		letters := len(strings.Map(keepLetters, field))
		if digits := len(field) - len(strings.Map(dropDigits, field)); letters > 2*digits || digits > 0 && len(field) <= 5 && len(field) >= 3 && digits+letters == len(field) {
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, " ")
}

func dropDigits(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// fill takes lines from the front until the budget is spent, cutting the last to fit.
func fill(lines []line, budget int, cost func(string) int) (taken []line) {
	for _, l := range lines {
		if price := cost(l.text); price > budget {
			l.text = block.Head(l.text, max(0, len(l.text)*budget/price-1))
			return append(taken, l)
		}
		taken, budget = append(taken, l), budget-cost(l.text)
	}
	return taken
}

func inOrder(lines []line) string {
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.place, b.place) })
	return strings.TrimSpace(join(lines))
}

func join(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		if l.text != "" {
			text.WriteString(l.text + "\n")
		}
	}
	return text.String()
}

// tokenCount estimates what a model makes of a text: a token for each sign, pair of digits, and seven letters of a word.
func tokenCount(text string) (tokens int) {
	room := 0
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			room = 0
		case r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r):
			tokens, room = tokens+1, 0
		case room <= 0:
			tokens, room = tokens+1, 6
		case unicode.IsDigit(r):
			room -= 6
		default:
			room--
		}
	}
	return tokens
}
