// Package secrets finds credentials in text and masks them.
//
// A secret is known by its shape (a provider's prefix, a key block, a URL's password) or by what it
// is called (DB_PASSWORD=..., --token ..., "the password is ..."), or by being generated where nothing
// explains it. Hex alone never counts, so commit hashes and UUIDs stay. The text is read once, and no rule looks further than a bounded
// distance unless it then consumes what it saw, so time is linear and nothing is compiled.
package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Span is where a secret lies in a text, in bytes.
type Span struct {
	Start, End int
	Kind       string
}

const markerOpen = "[REDACTED:"

// Marker returns what stands in the secret's place.
func (s Span) Marker() string { return markerOpen + s.Kind + "]" }

// Find returns the secrets in text, in order and without overlaps.
func Find(text string) []Span {
	var s scan
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case len(s.ahead) > 0 && at >= s.ahead[0].Start:
			if s.ahead[0].End > at {
				s.add(s.ahead[0])
				at = s.ahead[0].End
			}
			s.ahead = s.ahead[1:]
		case alphanumeric.has(c):
			at = s.word(text, at, at+alphanumeric.run(text[at:]))
		case c >= utf8.RuneSelf && utf8.RuneStart(c):
			s.expect(byForeignName(text, at))
			at++
		default:
			at += punctuationWidth(text[at:])
		}
	}
	return s.found
}

// HasToken reports whether a name holds a secret that its shape alone gives away. A name is refused
// rather than masked, since it would then name something else, so a guess is not enough.
func HasToken(name string) bool {
	for at := 0; at < len(name); at++ {
		if end := at + alphanumeric.run(name[at:]); end > at {
			if _, found := byShape(name, at, end); found {
				return true
			}
			at = end
		}
	}
	return false
}

// A scan is one pass over a text.
type scan struct {
	found []Span
	// ahead holds, in order, the secrets found from a word before them; the words between are still to be read.
	ahead   []Span
	mention mention
	weighed int // where the last candidate ended
}

// word applies every rule to text[at:end], and returns where to go on.
func (s *scan) word(text string, at, end int) int {
	if span, ok := byShape(text, at, end); ok {
		s.add(span)
		if span.Kind == "aws-access-key" {
			s.expect(awsSecret(text, span.End))
		}
		return span.End
	}
	if at >= s.weighed && mayBeGenerated(text[at:end]) {
		c := candidateAround(text, s.settled(), at)
		if s.weighed = c.end; c.isSecret(text, s.mention) {
			s.add(Span{c.start, c.end, token.kind()})
			return c.end
		}
	}
	if span, ok := behind(text, at, end); ok && s.settled() <= span.Start {
		s.add(span)
	}
	name := nameEndingAt(text, at, end)
	if name.role != none {
		s.mention = mention{name.role, end}
	}
	if span, ok := byContext(text, at, end, name); ok {
		if span = namedByShape(text, span); span.Start < end { // joined to its flag, as in -pSECRET
			s.add(span)
			return span.End
		}
		s.expect(span, true)
	}
	if name.role >= token && strings.HasPrefix(text[end:], " |") {
		for _, span := range column(text, end, name.role) {
			s.expect(namedByShape(text, span), true)
		}
	}
	if word := text[at:end]; word == "data" || word == "stringData" {
		for _, span := range kubernetesSecret(text, at, end) {
			s.expect(namedByShape(text, span), true)
		}
	}
	return end
}

// settled is where the last secret ended.
func (s *scan) settled() int {
	if len(s.found) == 0 {
		return 0
	}
	return s.found[len(s.found)-1].End
}

// add joins a span to the one before if they overlap.
func (s *scan) add(span Span) {
	if last := len(s.found) - 1; last >= 0 && span.Start < s.found[last].End {
		s.found[last].End = max(s.found[last].End, span.End)
		return
	}
	s.found = append(s.found, span)
}

func (s *scan) expect(span Span, found bool) {
	if !found {
		return
	}
	if i, known := slices.BinarySearchFunc(s.ahead, span, func(a, b Span) int { return a.Start - b.Start }); !known {
		s.ahead = slices.Insert(s.ahead, i, span)
	}
}

// punctuationWidth steps over one of our markers, or an escape or a colour that would glue a letter to the next word.
func punctuationWidth(text string) int {
	switch {
	case text[0] == '[' && strings.HasPrefix(text, markerOpen):
		width := len(markerOpen) + kindName.run(text[len(markerOpen):])
		if strings.HasPrefix(text[width:], "]") {
			return width + 1
		}
	case text[0] == '\x1b' && strings.HasPrefix(text, "\x1b["):
		return len(text) - len(strings.TrimPrefix(strings.TrimLeft(text[len("\x1b["):], "0123456789;"), "m"))
	case text[0] == '\\' && len(text) > 1 && strings.IndexByte("nrt", text[1]) >= 0:
		return 2
	case text[0] == '%' && hasAnyPrefix(text, "%20", "%22", "%3D", "%3A"):
		return 3
	}
	return 1
}

// namedByShape gives a secret that was found by its context the provider's name, if it has one.
func namedByShape(text string, span Span) Span {
	if shaped, ok := byShape(text, span.Start, span.Start+alphanumeric.run(text[span.Start:])); ok {
		span.Kind, span.End = shaped.Kind, max(span.End, shaped.End)
	}
	return span
}

// Mask replaces each secret with [REDACTED:<kind>]. Masking the result changes nothing.
func Mask(text string) string {
	// A marker is shorter than most secrets, so it can bring a name within reach of another value.
	for spans := Find(text); len(spans) > 0; spans = Find(text) {
		var masked strings.Builder
		masked.Grow(len(text))
		from := 0
		for _, span := range spans {
			masked.WriteString(text[from:span.Start] + span.Marker())
			from = span.End
		}
		masked.WriteString(text[from:])
		text = masked.String()
	}
	return text
}
