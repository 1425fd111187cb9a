// Package secrets finds credentials in text and masks them.
//
// A secret is known by its shape (a provider's prefix, a key block, a URL's password) or by what it
// is called (DB_PASSWORD=..., --token ..., "the password is ..."). Randomness alone never counts,
// so commit hashes and UUIDs stay. The text is read once, and no rule looks further than a bounded
// distance unless it then consumes what it saw, so time is linear and nothing is compiled.
package secrets

import "strings"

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
	var spans []Span
	// ahead is a secret found from a word before it; the words between are still to be read.
	var ahead Span
	for at := 0; at < len(text); {
		if ahead.End > 0 && at >= ahead.Start {
			if ahead.End > at {
				spans = appendSpan(spans, ahead)
				at = ahead.End
			}
			ahead = Span{}
			continue
		}
		if !alphanumeric.has(text[at]) {
			at += punctuationWidth(text[at:])
			continue
		}
		end := at + alphanumeric.run(text[at:])
		if span, ok := byShape(text, at, end); ok {
			spans = appendSpan(spans, span)
			end = span.End
		} else if span, ok := byContext(text, at, end); ok && (ahead.End == 0 || span.Start < ahead.Start) {
			ahead = namedByShape(text, span)
		}
		at = end
	}
	return spans
}

// appendSpan adds a span, joining it to the one before if they overlap.
func appendSpan(spans []Span, span Span) []Span {
	if last := len(spans) - 1; last >= 0 && span.Start < spans[last].End {
		spans[last].End = max(spans[last].End, span.End)
		return spans
	}
	return append(spans, span)
}

// punctuationWidth steps over one of our markers, or an escape that would glue a letter to the next word.
func punctuationWidth(text string) int {
	switch {
	case text[0] == '[' && strings.HasPrefix(text, markerOpen):
		width := len(markerOpen) + kindName.run(text[len(markerOpen):])
		if strings.HasPrefix(text[width:], "]") {
			return width + 1
		}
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
