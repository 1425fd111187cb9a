package secrets

import (
	"slices"
	"strings"
)

// A charset is a union of the byte classes below.
type charset uint16

const (
	digit charset = 1 << iota
	hexLetter
	upper
	lower
	underscore
	dash
	dot
	plus
	slash
	equals
	blank // space and tab

	base64Mark   = plus | slash | equals
	letter       = upper | lower
	hex          = digit | hexLetter
	alphanumeric = digit | letter
	identifier   = alphanumeric | underscore
	base64URL    = identifier | dash
	dotted       = base64URL | dot
	base64       = alphanumeric | base64Mark
	kindName     = lower | digit | dash
)

func (set charset) has(c byte) bool {
	if folded := c | 0x20; folded >= 'a' && folded <= 'z' {
		return c == folded && set&lower != 0 || c != folded && set&upper != 0 || folded <= 'f' && set&hexLetter != 0
	}
	return set&nonLetters[c] != 0
}

var nonLetters = [256]charset{
	'0': digit, '1': digit, '2': digit, '3': digit, '4': digit, '5': digit, '6': digit, '7': digit, '8': digit, '9': digit,
	'_': underscore, '-': dash, '.': dot, '+': plus, '/': slash, '=': equals, ' ': blank, '\t': blank,
}

// run counts the leading bytes of text that are in the set.
func (set charset) run(text string) int {
	for i := range len(text) {
		if !set.has(text[i]) {
			return i
		}
	}
	return len(text)
}

// runBack counts the trailing bytes of text that are in the set.
func (set charset) runBack(text string) int {
	n := 0
	for n < len(text) && set.has(text[len(text)-1-n]) {
		n++
	}
	return n
}

func (set charset) all(text string) bool { return set.run(text) == len(text) }

func (set charset) any(text string) bool {
	for i := range len(text) {
		if set.has(text[i]) {
			return true
		}
	}
	return false
}

// reach bounds how far a rule looks before it decides.
const reach = 200

// after returns the text within reach from a position.
func after(text string, at int) string { return text[at:min(len(text), at+reach)] }

// before returns the text within reach up to a position, on the same line.
func before(text string, at int) string {
	near := text[max(0, at-reach):at]
	return near[strings.LastIndexByte(near, '\n')+1:]
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// wordsOf splits text into its words in lower case, also where a capital starts one.
func wordsOf(text string) (words []string) {
	for at := 0; at < len(text); {
		size := upper.run(text[at:])
		if small := lower.run(text[at+size:]); size <= 1 {
			size += small
		} else if small > 1 {
			size--
		}
		if size > 0 {
			words = append(words, strings.ToLower(text[at:at+size]))
		}
		at += max(size, 1)
	}
	return words
}
