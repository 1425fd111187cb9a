package words

import (
	"strings"
	"unicode/utf8"
)

// scanner's methods return false once yield has asked to stop.
type scanner struct {
	text    string
	yield   func(Word) bool
	singles bool // yield each character of an unspaced run, besides its pairs
}

func (s scanner) scan() {
	for i, more := 0, true; more && i < len(s.text); {
		class, next := s.at(i)
		switch class {
		case other, mark:
		case unspaced:
			next, more = s.run(i)
		default:
			next, more = s.word(i)
		}
		i = next
	}
}

// at returns the class of the character at i and where the next starts. Marks go with their letter.
func (s scanner) at(i int) (class, int) {
	if i >= len(s.text) {
		return other, i
	}
	r, size := utf8.DecodeRuneInString(s.text[i:])
	next := i + size
	for next < len(s.text) && s.text[next] >= utf8.RuneSelf {
		following, size := utf8.DecodeRuneInString(s.text[next:])
		if classify(following) != mark {
			break
		}
		next += size
	}
	return classify(r), next
}

func (s scanner) emit(start, end int) bool {
	term := Term(s.text[start:end])
	return term == "" || s.yield(Word{Term: term, Start: start, End: end})
}

// run yields the characters and overlapping pairs of text written without spaces.
func (s scanner) run(start int) (end int, more bool) {
	previous := -1
	for end = start; ; {
		class, next := s.at(end)
		if class != unspaced {
			return end, s.singles || previous != start || s.emit(start, end)
		}
		if previous >= 0 && !s.emit(previous, next) || s.singles && !s.emit(end, next) {
			return next, false
		}
		previous, end = end, next
	}
}

// word yields a word or identifier, and then its parts if it has several.
func (s scanner) word(start int) (end int, more bool) {
	end, plain := s.wordEnd(start)
	if !s.emit(start, end) {
		return end, false
	}
	if plain {
		return end, true
	}
	for from := start; from < end; {
		to := s.partEnd(from, end)
		if to-from < end-start && !s.emit(from, to) || !s.splitNumber(from, to) {
			return end, false
		}
		from = end - len(strings.TrimLeft(s.text[to:end], "_"))
	}
	return end, true
}

// wordEnd finds the end of a word. A plain one is letters with at most a leading capital.
func (s scanner) wordEnd(start int) (end int, plain bool) {
	last, end := s.at(start)
	plain = last != digit
	for end < len(s.text) {
		if c := s.text[end]; 'a' <= c && c <= 'z' && (end+1 == len(s.text) || s.text[end+1] < utf8.RuneSelf) {
			last = lower
			end++
			continue
		}
		joint := s.joint(end, last)
		class, next := s.at(end + joint)
		if class == other || class == unspaced || class == mark {
			break
		}
		plain = plain && class == lower && s.text[end] != '_'
		last, end = class, next
	}
	return end, plain
}

// joint returns the length of the punctuation at i that may lie inside a word: a_b, don't, 1.5.
func (s scanner) joint(i int, before class) int {
	switch rest := s.text[i:]; {
	case rest[0] == '_':
		return len(rest) - len(strings.TrimLeft(rest, "_"))
	case rest[0] == '.':
		if after, _ := s.at(i + 1); before == digit && after == digit {
			return 1
		}
	case rest[0] == '\'' || strings.HasPrefix(rest, "’"):
		_, size := utf8.DecodeRuneInString(rest)
		if after, _ := s.at(i + size); before != digit && (after == lower || after == upper) {
			return size
		}
	}
	return 0
}

// partEnd finds the next underscore or hump: max|Conns, HTTP|Server, but not URLs.
func (s scanner) partEnd(from, end int) int {
	last, i := s.at(from)
	for i < end && s.text[i] != '_' {
		class, next := s.at(i)
		if class == upper {
			after, afterEnd := s.at(next)
			following, _ := s.at(afterEnd)
			startsWord := after == lower && (s.text[next] != 's' || following == lower)
			if last == lower || startsWord && last != other {
				return i
			}
		}
		last, i = class, next
	}
	return i
}

// splitNumber yields both halves of sha256 or 30ms. A hash, which changes more often, stays whole.
func (s scanner) splitNumber(from, to int) bool {
	cut := 0
	last, i := s.at(from)
	for i < to {
		class, next := s.at(i)
		if class != other {
			if (class == digit) != (last == digit) {
				if cut > 0 {
					return true
				}
				cut = i
			}
			last = class
		}
		i = next
	}
	return cut == 0 || s.emit(from, cut) && s.emit(cut, to)
}
