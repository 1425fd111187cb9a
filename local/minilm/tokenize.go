package minilm

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A longer word is one unknown token.
const maxWordRunes = 100

// tokenize is BERT's uncased WordPiece. It stops reading when it has limit tokens, markers included.
// A marker's name in the text, such as [SEP], is ordinary text.
func (v *vocabulary) tokenize(text string, limit int) []int32 {
	room := max(limit-1, 1)
	tokens := append(make([]int32, 0, 64), v.first)
	for word := range splitWords(text) {
		if tokens = v.appendPieces(tokens, word); len(tokens) >= room {
			tokens = tokens[:room]
			break
		}
	}
	return append(tokens, v.last)
}

// appendPieces takes the longest known piece again and again.
func (v *vocabulary) appendPieces(tokens []int32, word []rune) []int32 {
	if len(word) > maxWordRunes {
		return append(tokens, v.unknown)
	}
	before := len(tokens)
	piece := make([]byte, 0, 2+utf8.UTFMax*maxWordRunes)
	for len(word) > 0 {
		for _, r := range word {
			piece = utf8.AppendRune(piece, r)
		}
		taken, id := len(word), v.find(piece)
		for id < 0 {
			if taken--; taken == 0 {
				return append(tokens[:before], v.unknown)
			}
			piece = piece[:len(piece)-utf8.RuneLen(word[taken])]
			id = v.find(piece)
		}
		tokens, word, piece = append(tokens, id), word[taken:], append(piece[:0], "##"...)
	}
	return tokens
}

// splitWords yields words, and each punctuation mark and ideograph by itself. The slice is reused.
func splitWords(text string) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		word := make([]rune, 0, maxWordRunes+1)
		flush := func() bool {
			more := len(word) == 0 || yield(word)
			word = word[:0]
			return more
		}
		for r := range fold(text) {
			more := true
			switch {
			case unicode.IsSpace(r):
				more = flush()
			case standsAlone(r):
				more = flush() && yield(append(word, r))
			case len(word) <= maxWordRunes:
				word = append(word, r)
			}
			if !more {
				return
			}
		}
		flush()
	}
}

// fold yields the text in lower case, without accents and invisible characters.
func fold(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		var parts []byte
		for at, r := range text {
			if invisible(r) {
				continue
			}
			if r < utf8.RuneSelf {
				if !yield(unicode.ToLower(r)) {
					return
				}
				continue
			}
			parts = norm.NFD.AppendString(parts[:0], text[at:at+utf8.RuneLen(r)])
			for _, part := range string(parts) {
				if !unicode.Is(unicode.Mn, part) && !yield(unicode.ToLower(part)) {
					return
				}
			}
		}
	}
}

func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return unicode.IsPunct(r) || unicode.Is(unicode.Unified_Ideograph, r)
}
