package likeness

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilik/memory/words"
)

// Text is an analysed text. It never changes, so many goroutines may compare it.
type Text struct {
	source string
	tokens []token  // the words that carry meaning, in order
	bag    []string // their distinct keys, sorted
}

type token struct {
	word     string // as written
	key      string // equal for words that mean the same
	kind     tokenKind
	negated  bool
	unsure   bool // a denial near it may or may not reach it
	sentence int
	clause   int    // the place of its clause's first word
	frame    string // the word before it, if that carries no meaning itself
	listed   bool   // it stands beside an "and", an "or" or a comma
	chore    bool   // it is what an order is about: the "tests" of "run the tests first"
	subject  bool   // it names what the statement is about, rather than what is said of it
	leading  bool   // it is in the subject with which the text begins
}

type tokenKind uint8

const (
	plain  tokenKind = iota
	name             // an identifier, a proper noun, or one of a closed set such as weekdays
	number           // with its unit
	label            // tells one thing from its siblings: staging, Windows, the 7 of "shard 7"
)

// Analyse prepares a text for comparing.
func Analyse(text string) *Text {
	r := reader{inSubject: true, opening: true}
	pieces := split(text)
	for i := 0; i < len(pieces); i++ {
		i += r.read(pieces, i)
	}
	r.endClause()
	t := &Text{source: text, tokens: r.tokens, bag: make([]string, len(r.tokens))}
	for i, token := range t.tokens {
		t.bag[i] = token.key
	}
	slices.Sort(t.bag)
	t.bag = slices.Compact(t.bag)
	return t
}

// piece is a word or a mark of punctuation.
type piece struct {
	word, folded string
	code         bool // between backticks
}

// split keeps paths, flags and versions whole, and takes unspaced scripts a character at a time.
func split(text string) []piece {
	pieces := make([]piece, 0, len(text)/5)
	code := false
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '`':
			code = !code && strings.Contains(text[size:], "`")
		case strings.HasPrefix(text, "()"): // a call, and no aside
			size = len("()")
		case words.Unspaced(r), strings.ContainsRune(".,;:=!?()#%<>\n。，；：、", r):
			pieces = append(pieces, piece{text[:size], text[:size], code})
		case inWord(r), r == '/' && len(text) > 1 && 'a' <= text[1] && text[1] <= 'z':
			size = wordLength(text)
			pieces = append(pieces, piece{text[:size], foldWord(text[:size]), code})
		}
		text = text[size:]
	}
	return pieces
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !words.Unspaced(r)
}

func wordLength(text string) int {
	end, last := 0, rune(0)
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[min(len(text), i+utf8.RuneLen(r)):])
		switch {
		case inWord(r), r == '+' && !unicode.IsDigit(next):
			end = i + utf8.RuneLen(r)
		case strings.ContainsRune("._/@'’", r) && inWord(next):
		case (r == ',' || r == ':') && unicode.IsDigit(last) && unicode.IsDigit(next):
		case r == '-' && inWord(next) && (unicode.IsDigit(next) || strings.ContainsAny(text[i:min(len(text), i+8)], "0123456789") && !unicode.IsDigit(last)):
		default:
			return end
		}
		last = r
	}
	return end
}

// foldWord leaves paths and numbers their punctuation, which tells 1.5 from 15.
func foldWord(word string) string {
	if strings.ContainsAny(word, "./@+-:,") {
		return strings.ReplaceAll(strings.ToLower(word), ",", "")
	}
	return words.Fold(word)
}

// reader follows a text clause by clause, noting what is negated and what is the subject.
type reader struct {
	tokens    []token
	clause    int // where the clause began in tokens
	sentence  int
	negative  bool
	unsure    bool // of this clause's stance
	inSubject bool
	choosing  bool // this sentence has said "prefer" or the like
	begun     bool // the first subject has ended
	opening   bool // no word of this sentence has been read
}

func (r *reader) endClause() {
	for i := r.clause; i < len(r.tokens); i++ {
		r.tokens[i].negated, r.tokens[i].clause = r.tokens[i].negated != r.negative, r.clause
		r.tokens[i].unsure = r.unsure
	}
	r.clause, r.negative, r.unsure = len(r.tokens), false, false
}

// read takes the piece at i, and returns how many more it used.
func (r *reader) read(pieces []piece, i int) (extra int) {
	p, before, after := pieces[i], foldedAt(pieces, i-1), foldedAt(pieces, i+1)
	role := roleOf(before, p.folded, after)
	if isLetterLabel(p.word, r.opening) || p.code && (role == negation || role == contrast) {
		role = content
	}
	if r.choosing = isChoosing(p.folded) || r.choosing && role != sentenceEnd; r.choosing && p.folded == "over" {
		role = contrast
	}
	opening := r.opening
	r.begun = r.begun || !r.inSubject || role == sentenceEnd && len(r.tokens) > 0
	r.opening = role == sentenceEnd || opening && role == filler
	switch role {
	case sentenceEnd:
		r.endClause()
		r.inSubject = true
		r.sentence++
	case clauseEnd:
		// "Avoid a and b" denies both, and "avoid a and use b" one.
		carried := (r.negative || r.unsure) && (p.folded == "and" || p.folded == "or")
		r.endClause()
		r.unsure = carried
	case contrast:
		r.endClause()
		r.negative, r.inSubject = true, false
	case negation:
		r.negative, r.inSubject = !r.negative, false
		r.unsure = before == "that" // "a job that isn't claimed expires"
	case predicate:
		if p.word == ":" && len(r.tokens) > r.clause { // "Forbidden: tabs" goes on
			r.endClause()
		}
		r.inSubject = false
	case scoping:
		r.inSubject = true
	case filler:
	case content:
		return r.readContent(p, before, after, opening)
	}
	return 0
}

func (r *reader) readContent(p piece, before, after string, opening bool) (extra int) {
	t := token{word: p.word, sentence: r.sentence, listed: isJoiner(before) || isJoiner(after)}
	if words.Term(before) == "" {
		t.frame = before
	}
	if after == "out" && words.Term(p.folded) == "time" {
		p.folded, extra = "timeout", 1
	}
	if key, usesUnit, isNumber := quantity(p.folded, after); isNumber {
		t.key, t.kind = key, number
		if usesUnit {
			t.word, extra = p.word+" "+after, 1
		} else if isCounted(before) {
			t.key, t.kind = r.lastKey()+" "+key, label // "shard 2" is not "queue 2"
		}
	} else {
		t.key, t.negated = keyOf(p.folded)
		t.kind = kindOf(p, t.key, opening)
		if isLetterLabel(p.word, opening) {
			t.key, t.kind = p.word, name
		}
		t.chore = t.kind == plain && before == "the" && len(r.tokens) == r.clause+1 && !r.tokens[r.clause].subject
		if t.kind == plain && isVerb(p.folded, before, after, opening) {
			r.inSubject = false
		}
		// "disabled" denies its whole clause, as "not enabled" does.
		r.negative, t.negated = r.negative != t.negated, false
	}
	if t.key != "" {
		t.subject = r.inSubject
		t.leading = t.subject && !r.begun
		r.tokens = append(r.tokens, t)
	}
	return extra
}

func (r *reader) lastKey() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[len(r.tokens)-1].key
}

func isJoiner(word string) bool { return word == "and" || word == "or" || word == "," }

func foldedAt(pieces []piece, i int) string {
	if i < 0 || i >= len(pieces) {
		return ""
	}
	return pieces[i].folded
}

// isLetterLabel spots the A of "service A" and the US of "US cluster", which would otherwise be stop words.
func isLetterLabel(word string, opening bool) bool {
	return word == "US" || !opening && len(word) == 1 && 'A' <= word[0] && word[0] <= 'Z' && word != "I"
}

func kindOf(p piece, key string, opening bool) tokenKind {
	first, size := utf8.DecodeRuneInString(p.word)
	switch {
	case isEnvironment(key):
		return label
	case isAbbreviated(key):
		return plain
	case isChoice(p.folded), !opening && unicode.IsUpper(first),
		strings.ContainsFunc(p.word[size:], unicode.IsUpper), strings.ContainsAny(p.word, "_./@+0123456789"):
		return name
	}
	return plain
}

// quantity reads a number with its unit, attached or in the next word, so that 60s equals 1 minute.
func quantity(word, next string) (key string, usesNext, ok bool) {
	word = strings.TrimPrefix(spelledNumber(word, next), "v")
	unit := strings.TrimLeft(word, "0123456789.:-")
	digits := word[:len(word)-len(unit)]
	if !startsWithDigit(digits) {
		return "", false, false
	}
	scale, base := unitOf(unit)
	if unit == "" {
		scale, base = unitOf(next)
		usesNext = scale != 0
	}
	value, err := strconv.ParseFloat(digits, 64)
	if scale == 0 || err != nil {
		return word, false, unit == ""
	}
	return strconv.FormatFloat(value*scale, 'f', -1, 64) + base, usesNext, true
}
