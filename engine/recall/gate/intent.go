package gate

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Lexicon is a sorted list of lines such as "overnight 21", each a word and its weight in tenths.
// It is searched where it lies, so it costs nothing at start-up.
type Lexicon string

// Fitted is the lexicon that engine/recall/refit wrote.
//
//go:embed intent.txt
var Fitted Lexicon

// Intent is above 0 for a prompt that sounds as if it turned on what a project has learnt, such as a symptom,
// a policy or a change with consequences, and below for chatter, a textbook question or a mechanical edit.
func (l Lexicon) Intent(prompt string) float64 {
	words, tenths := PlainWords(prompt), 0
	for _, word := range words {
		tenths += l.weight(word)
	}
	return float64(tenths) / 10 / math.Sqrt(float64(max(len(words), 1)))
}

// PlainWords returns the distinct words of a text in lower case. Unlike keywords, they keep
// their endings and include "we", "still" and "why", which is where intent shows.
func PlainWords(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "'", ""), "’", "")
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(words)
	return slices.Compact(words)
}

func (l Lexicon) weight(word string) int {
	for rest := string(l); rest != ""; {
		start := strings.LastIndexByte(rest[:len(rest)/2], '\n') + 1
		line, after, _ := strings.Cut(rest[start:], "\n")
		switch entry, number, _ := strings.Cut(line, " "); {
		case entry < word:
			rest = after
		case entry > word:
			rest = rest[:start]
		default:
			weight, _ := strconv.Atoi(strings.TrimSpace(number))
			return weight
		}
	}
	return 0
}
