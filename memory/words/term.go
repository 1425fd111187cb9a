package words

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// MaxTermBytes is the length at which a keyword is cut.
const MaxTermBytes = 64

// recent remembers the keywords of words seen lately, since stemming costs ten times a look-up.
var recent [1 << 13]atomic.Pointer[struct{ word, term string }]

// Term returns the keyword for one word, or "" for a stop word.
func Term(word string) string {
	if len(word) > MaxTermBytes {
		return makeTerm(word)
	}
	hash := uint32(2166136261) // FNV-1a
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	slot := &recent[(hash^hash>>16)%uint32(len(recent))]
	if known := slot.Load(); known != nil && known.word == word {
		return known.term
	}
	word = strings.Clone(word) // or the table would keep the whole text alive
	term := makeTerm(word)
	slot.Store(&struct{ word, term string }{word, term})
	return term
}

func makeTerm(word string) string {
	folded := Fold(word)
	if isStopWord(folded) {
		return ""
	}
	// Every English suffix ends in one of these letters.
	if len(folded) < 3 || !strings.ContainsAny(folded[len(folded)-1:], "cdegilmnrsty") {
		return folded
	}
	env := snowballstem.NewEnv(folded)
	english.Stem(env)
	return env.Current()
}

// Fold returns a word in lower case, without accents, underscores or apostrophes, and not stemmed.
func Fold(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		word = norm.NFC.String(strings.Map(dropAccent, norm.NFKD.String(word)))
		word = strings.ReplaceAll(strings.ToLower(word), "ß", "ss")
		word = strings.ReplaceAll(word, "’", "'")
	}
	word = strings.ToLower(word)
	for _, clitic := range [...]string{"'s", "'ll", "'re", "'ve", "'d", "'m"} {
		word = strings.TrimSuffix(word, clitic)
	}
	word = strings.Map(keepInTerm, word)
	if len(word) > MaxTermBytes {
		word = strings.ToValidUTF8(word[:MaxTermBytes], "")
	}
	return word
}

// dropAccent also maps the letters whose stroke or shape Unicode does not count as an accent.
func dropAccent(r rune) rune {
	switch unicode.ToLower(r) {
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ı':
		return 'i'
	case 'ς':
		return 'σ'
	}
	if 0x300 <= r && r <= 0x36f || unicode.Is(unicode.Variation_Selector, r) {
		return -1
	}
	return r
}

func keepInTerm(r rune) rune {
	if r == '.' || classify(r) != other {
		return r
	}
	return -1
}
