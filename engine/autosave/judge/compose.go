package judge

import (
	"strings"
	"unicode"
)

// compose writes the chosen sentences as one paragraph.
func compose(chosen []*candidate) string {
	var parts []string
	for i, c := range chosen {
		text := strings.TrimRight(clip(c.wording, longestSentence), ":;, ")
		if label := c.parent; label != nil && label.isLabel() && label.words <= 4 && label.cues.has(cause|remedy) && label.index == c.index-1 && (i == 0 || chosen[i-1] != label) && !c.cues.has(cause|remedy) {
			parts = append(parts, strings.TrimRight(label.text, ":!.")+":")
		}
		if i == 0 || chosen[i-1].index != c.index-1 {
			text = withoutConnective(text)
		}
		switch {
		case c.isLabel() && c.worth == 0 && i+1 < len(chosen) && (chosen[i+1].isLabel() || !c.cues.has(cause|remedy) && strings.Contains(clip(chosen[i+1].wording, 40), ": ")):
			continue
		case i+1 < len(chosen) && chosen[i+1].parent == c && (c.introduces() || !isClosed(text)):
			text += ":"
		case hasAnySuffix(text, ", or", ", and"):
			// A list item that the next one carries on.
			if i+1 == len(chosen) || chosen[i+1].index != c.index+1 {
				text = text[:strings.LastIndexByte(text, ',')] + "."
			}
		case isClosed(text):
		case c.shape == item && c.opens && i+1 < len(chosen) && chosen[i+1].shape == item && chosen[i+1].parent == c.parent:
			text += ";"
		default:
			text += "."
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func isClosed(text string) bool {
	return strings.ContainsRune(".!?:…。！？", lastRune(strings.TrimRight(text, `"”)`)))
}

func joinSentences(sentences []*sentence) string {
	var parts []string
	for i, s := range sentences {
		if i+1 < len(sentences) && !isClosed(s.text) {
			parts = append(parts, s.text+".")
		} else {
			parts = append(parts, s.text)
		}
	}
	return strings.Join(parts, " ")
}

// clip shortens text to a number of characters: at the end of a clause if one is near, else between
// words, and never within inline code or brackets.
func clip(text string, limit int) string {
	if length(text) <= limit {
		return text
	}
	var clause, word, anywhere, count, depth int
	quoted := false
	for at, r := range text {
		if count++; count >= limit {
			break
		}
		if !quoted {
			anywhere = at
		}
		switch {
		case r == '`':
			quoted = !quoted
		case quoted:
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(0, depth-1)
		case depth == 0 && (unicode.IsSpace(r) || r == '，'):
			if word = at; strings.ContainsRune(",;.—", lastRune(text[:at])) {
				clause = at
			}
		}
	}
	end := anywhere
	if clause > anywhere*2/3 {
		end = clause
	} else if word > anywhere/2 {
		end = word
	}
	if text = strings.TrimRight(text[:end], ",;:— "); text == "" || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "…"
}
