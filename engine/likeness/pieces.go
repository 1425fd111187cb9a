package likeness

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilik/memory/words"
)

// piece is a word or a mark of punctuation.
type piece struct {
	word, folded, stem string
	code               bool // between backticks
	empty              bool // it is a stop word or a mark, and means little by itself
}

func newPiece(word string, code bool) piece {
	// Paths and numbers keep their punctuation, which tells 1.5 from 15.
	if strings.ContainsAny(word, "./@+-:,") {
		folded := strings.ReplaceAll(strings.ToLower(word), ",", "")
		return piece{word: word, folded: folded, stem: folded, code: code}
	}
	folded := word
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		folded = words.Fold(word)
	}
	term := words.Term(folded)
	return piece{word: word, folded: folded, stem: cmp.Or(term, folded), code: code, empty: term == ""}
}

func stem(word string) string { return newPiece(word, false).stem }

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
		case strings.HasPrefix(text, "--no-"): // a flag, which denies nothing
			size = len("--no-") + wordLength(text[len("--no-"):])
			pieces = append(pieces, newPiece(text[:size], true))
		case words.Unspaced(r), strings.ContainsRune(".,;:=!?()#%<>\n。，；：、", r):
			mark := text[:size]
			pieces = append(pieces, piece{word: mark, folded: mark, stem: mark, code: code, empty: !words.Unspaced(r)})
		case inWord(r), r == '/' && len(text) > 1 && 'a' <= text[1] && text[1] <= 'z':
			size = wordLength(text)
			pieces = append(pieces, newPiece(text[:size], code))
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
		case r == '-' && isRange(text, i):
			return end
		case r == '-' && inWord(next) && (unicode.IsDigit(next) || strings.ContainsAny(text[i:min(len(text), i+8)], "0123456789") && !unicode.IsDigit(last)):
		default:
			return end
		}
		last = r
	}
	return end
}

// isRange reports whether the hyphen at i joins just two numbers, as in "128-512" but not in a date.
func isRange(text string, i int) bool {
	const digits = "0123456789"
	return strings.Trim(text[:i], digits) == "" && !strings.HasPrefix(strings.TrimLeft(text[i+1:], digits), "-")
}
