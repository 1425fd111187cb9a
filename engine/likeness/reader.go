package likeness

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// reader follows a text clause by clause, noting what is negated and what is the subject.
type reader struct {
	thesaurus  *thesaurus
	tokens     []token
	clause     int // where the clause began in tokens
	sentence   int32
	negative   bool
	unsure     bool // of this clause's stance
	inSubject  bool
	choosing   bool // this sentence has said "prefer" or the like
	preferring bool // and it was that very word
	leaving    bool // this clause began with "moved from", and ends at "to"
	frame      key  // for the next token
	begun      bool // the first subject has ended
	opening    bool // no word of this sentence has been read
}

func (r *reader) endClause() {
	for i := r.clause; i < len(r.tokens); i++ {
		r.tokens[i].negated, r.tokens[i].clause = r.tokens[i].negated != r.negative, int32(r.clause)
		r.tokens[i].unsure = r.unsure
	}
	r.clause, r.negative, r.unsure, r.leaving = len(r.tokens), false, false, false
}

// roleAt refines a piece's role by what has been read.
func (r *reader) roleAt(before, p, after *piece) role {
	role := roleOf(before, p, after.folded)
	r.preferring = p.stem == "prefer" || r.preferring && role != sentenceEnd
	r.choosing = isChoosing(p) || r.choosing && role != sentenceEnd
	switch {
	case isLetterLabel(p.word, r.opening), p.code && (role == negation || role == contrast):
		return content
	case r.opening && after.word == "." && len(p.word) == 1 && startsWithDigit(p.word): // the number of a list's item
		return filler
	case r.choosing && p.folded == "over" && role != content:
		return contrast
	}
	return role
}

// read takes the piece at i, and returns how many more it used.
func (r *reader) read(pieces []piece, i int) (extra int) {
	before, p, after := pieceAt(pieces, i-1), &pieces[i], pieceAt(pieces, i+1)
	role := r.roleAt(before, p, after)
	phrase := r.thesaurus.phrase(p, after)
	if phrase.sense != nil {
		role = content
	}
	opening := r.opening
	r.begun = r.begun || !r.inSubject || role == sentenceEnd && len(r.tokens) > 0
	r.opening = role == sentenceEnd || opening && role == filler
	if role != content {
		r.follow(role, before, p)
		if !isArticle(p.folded) || r.frame == 0 {
			r.frame = keyOf(p.folded)
		}
		return 0
	}
	t := token{word: p.word, frame: r.frame, sentence: r.sentence, listed: isJoiner(before.folded) || isJoiner(after.folded)}
	if phrase.sense != nil {
		r.know(&t, phrase)
	}
	if phrase.sense != nil || r.readWord(&t, before.folded, p, after.folded, opening) {
		t.word, extra = p.word+" "+after.word, 1
	}
	if opening && t.kind == plain && after.folded == "is" && isDefinite(pieceAt(pieces, i+2).folded) {
		t.kind, r.inSubject = name, false // "Lena is the owner" says what "the owner is Lena" does
	}
	t.subject, t.leading = r.inSubject, r.inSubject && !r.begun
	r.tokens, r.frame = append(r.tokens, t), 0
	return extra
}

// follow takes a piece that shapes the sentence, and is no token itself.
func (r *reader) follow(role role, before, p *piece) {
	switch role {
	case sentenceEnd:
		r.endClause()
		r.inSubject = true
		r.sentence++
	case clauseEnd:
		if len(r.tokens) > r.clause { // "not when it is built" goes on
			// "Avoid a and b" denies both, and "avoid a and use b" one.
			carried := (r.negative || r.unsure) && isJoiner(p.folded)
			r.endClause()
			r.unsure = carried
		}
	case contrast:
		twice := r.negative && p.folded == "without" // "never merge without a review" asks for one
		r.endClause()
		r.negative, r.unsure, r.inSubject, r.leaving = true, twice, false, p.folded == "from"
	case negation:
		r.negative, r.inSubject = !r.negative, false
		r.unsure = before.folded == "that" // "a job that isn't claimed expires"
	case predicate:
		if p.word == ":" && len(r.tokens) > r.clause { // "Forbidden: tabs" goes on
			r.endClause()
		}
		r.inSubject = false
	case scoping:
		r.inSubject = true
	case filler:
		if r.leaving && p.folded == "to" {
			r.endClause()
		}
		if r.preferring && p.folded == "to" && !isChoosing(before) { // "prefers tabs to spaces", or "prefers tests to be short"
			r.endClause()
			r.unsure = true
		}
	case content:
	}
}

// readWord finds a token's key and kind, and reports whether the next word is its unit.
func (r *reader) readWord(t *token, before string, p *piece, after string, opening bool) (usesNext bool) {
	if isLetterLabel(p.word, opening) {
		t.key, t.kind = keyOf(p.word), name
		return false
	}
	if q, isNumber := readQuantity(before, p.folded, after); isNumber {
		t.key, t.unit, t.kind = keyOf(q.key), keyOf(q.unit), number
		if !q.usesNext && (isCounted(before) || before == "http" && r.tokens[len(r.tokens)-1].follows("on", "for")) {
			t.key, t.kind = keyOf(before+" "+q.key), label // "shard 2" is not "queue 2"
		}
		return q.usesNext
	}
	switch known := r.thesaurus.word(p); {
	case known.sense != nil:
		r.know(t, known)
	case looksLikeAName(p, opening):
		t.key, t.kind = keyOf(p.stem), name
	default:
		t.key = keyOf(p.stem)
	}
	if t.kind == plain {
		t.chore = before == "the" && len(r.tokens) == r.clause+1 && !r.tokens[r.clause].subject
		r.inSubject = r.inSubject && !isVerb(p.folded, before, after, opening)
	}
	return false
}

func (r *reader) know(t *token, known *entry) {
	t.key, t.sense, t.kind = known.key, known.sense, known.kind
	// "disabled" denies its whole clause, as "not enabled" does.
	r.negative = r.negative != known.denies
}

func isArticle(word string) bool { return word == "a" || word == "an" || isDefinite(word) }

func isDefinite(word string) bool { return word == "the" || word == "our" }

func isJoiner(word string) bool { return word == "and" || word == "or" || word == "," }

var noPiece = piece{empty: true}

func pieceAt(pieces []piece, i int) *piece {
	if i < 0 || i >= len(pieces) {
		return &noPiece
	}
	return &pieces[i]
}

// isLetterLabel spots the A of "service A" and the US of "US cluster", which would otherwise be stop words.
func isLetterLabel(word string, opening bool) bool {
	return word == "US" || !opening && len(word) == 1 && 'A' <= word[0] && word[0] <= 'Z' && word != "I"
}

func looksLikeAName(p *piece, opening bool) bool {
	first, size := utf8.DecodeRuneInString(p.word)
	return p.code || !opening && unicode.IsUpper(first) ||
		strings.ContainsFunc(p.word[size:], unicode.IsUpper) || strings.ContainsAny(p.word, "_./@+0123456789")
}
