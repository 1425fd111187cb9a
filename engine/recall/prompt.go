package recall

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilik/engine/block"
	"tilik/engine/recall/gate"
	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/memory"
)

const (
	readBytes   = 128 << 10 // of a prompt, at most
	keptBytes   = 6 << 10   // of those, in the log and for keywords
	gistTokens  = 64        // of those, for the model, whose time grows with each
	maxKeywords = 64
)

// prompt is what recall makes of one. Reading its text again gives the same, so the log can replay it.
type prompt struct {
	text     string  // masked and shortened
	gist     string  // what is embedded
	intent   float64 // see gate.Lexicon
	keywords *search.Keywords
	triggers search.Triggers
	pairs    map[[2]int]bool // the keywords that follow each other, by their places
}

func readPrompt(raw string) *prompt {
	whole, _ := block.Strip(safe.Text(block.Head(raw, readBytes)))
	p := &prompt{text: strings.TrimSpace(whole), triggers: search.NewTriggers(whole)}
	if len(p.text) > keptBytes {
		p.text = inOrder(fill(rankLines(p.text), keptBytes, func(text string) int { return len(text) + 1 }))
	}
	p.gist = p.text
	ranked := p.text
	if tokenCount(p.text) > gistTokens {
		lines := rankLines(p.text)
		for i := range lines {
			lines[i].text = withoutNoise(lines[i].text)
		}
		p.gist, ranked = inOrder(fill(lines, gistTokens, tokenCount)), join(lines)
	}
	p.intent = gate.Fitted.Intent(p.gist)
	p.keywords = search.NewKeywords(ranked, false, maxKeywords)
	p.pairs = map[[2]int]bool{}
	found := p.keywords.Tally(&memory.Memory{Content: p.text}, keptBytes).Found
	for i := 1; i < len(found); i++ {
		p.pairs[[2]int{found[i-1].Term, found[i].Term}] = true
	}
	return p
}

// line is a line of a long prompt, or a sentence of a long line.
type line struct {
	text  string
	place int
	worth int
}

// rankLines puts first what says most about a long prompt: the user's own words, then errors. Repeats go.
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
