// Package words turns text into the keywords that stores index and the engine matches.
//
// A keyword is in lower case, without accents, and stemmed. It holds only letters, digits, the marks
// that some scripts need, and dots between digits, and is at most MaxTermBytes long.
package words

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Word is a keyword and the bytes of the text that it came from.
type Word struct {
	Term       string
	Start, End int
}

// Scan yields the keywords of a text in order, without stop words. An identifier such as maxConns or
// max_conns yields itself, then its parts. Scripts without spaces yield each character and each pair.
func Scan(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) { scanner{text: text, yield: yield, singles: true}.scan() }
}

// Terms returns the keywords of a text, with repeats. It is what a store indexes.
func Terms(text string) []string {
	terms := make([]string, 0, len(text)/6)
	for word := range Scan(text) {
		terms = append(terms, word.Term)
	}
	return terms
}

// Query returns the distinct keywords to look for, each where it first occurs. Unlike Scan, it
// takes a character of a script without spaces only when it stands alone, since pairs say more.
func Query(text string) []Word {
	var distinct []Word
	seen := map[string]bool{}
	scanner{text: text, yield: func(word Word) bool {
		if !seen[word.Term] {
			seen[word.Term] = true
			distinct = append(distinct, word)
		}
		return true
	}}.scan()
	return distinct
}

// Unfinished returns the folded word at the very end of a text, which someone may still be typing.
func Unfinished(text string) string {
	start := len(text)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if class := classify(r); class == other || class == unspaced {
			break
		}
		start -= size
	}
	return Fold(text[start:])
}

type class uint8

const (
	other class = iota
	lower       // also letters that have no case
	upper
	digit
	mark     // belongs to the character before it
	unspaced // of a script that does not separate words
)

func classify(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case 'A' <= r && r <= 'Z':
		return upper
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf:
		return other
	case unicode.IsMark(r), r == 'ﾞ', r == 'ﾟ':
		return mark
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r):
		return other
	case Unspaced(r):
		return unspaced
	case unicode.IsUpper(r):
		return upper
	}
	return lower
}

// Unspaced reports whether a letter is of a script that is indexed by characters and pairs.
func Unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}
