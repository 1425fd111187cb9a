package judge

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A shape is the Markdown that a sentence stands in.
type shape int

const (
	prose shape = iota
	item
	heading
	row
	code
)

// A sentence is the smallest piece that a takeaway can choose.
type sentence struct {
	Span          // where it lies in the text that it came from
	text   string // without Markdown, but for inline code
	shape  shape
	block  int  // sentences of one paragraph or list item share it
	under  int  // the index of the heading, lead-in or outer list item above it, or -1
	bold   bool // it holds emphasised text
	quoted bool // its line starts with >
	cues   cues
	words  int
	echo   bool // it repeats an injected memory
}

func (s *sentence) asks() bool { return hasAnySuffix(s.text, "?", "？") }

// firm reports whether the sentence states something, rather than asking, offering or announcing a next step.
func (s *sentence) firm() bool { return !s.cues.has(narration|offer) && !s.asks() }

// introduces reports whether the sentence is only the start of what follows it.
func (s *sentence) introduces() bool { return s.shape == heading || strings.HasSuffix(s.text, ":") }

// A splitter turns Markdown into sentences.
type splitter struct {
	source    string
	sentences []sentence
	block     int
	outline   []parent // those that the next line may stand under, outermost first
	depth     int      // of the current line
	under     int
	quoting   bool
}

type parent struct{ index, depth int }

// How deep a line lies in the outline. A heading's depth is its number of #, and indentation adds to the last two.
const (
	boldDepth  = 7
	proseDepth = 8
	listDepth  = 9
)

// enter starts a line, and finds what it stands under. A lead-in takes whatever comes straight after it, but for another of its list.
func (s *splitter) enter(depth int, kind shape) {
	for ; len(s.outline) > 0; s.outline = s.outline[:len(s.outline)-1] {
		top := s.outline[len(s.outline)-1]
		above := &s.sentences[top.index]
		if top.depth < depth || top.index == len(s.sentences)-1 && above.introduces() && kind != heading && (kind != item || above.shape != item) {
			s.block, s.depth, s.under = s.block+1, depth, top.index
			return
		}
	}
	s.block, s.depth, s.under = s.block+1, depth, -1
}

func split(source string) []sentence {
	s := splitter{source: source}
	for at := 0; at < len(source); {
		line := lineAt(source, at)
		trimmed := strings.TrimLeft(line, " \t>")
		from := at + len(line) - len(trimmed)
		indent := from - at
		at += len(line)
		s.quoting = strings.HasPrefix(line, ">")
		switch title := strings.TrimLeft(trimmed, "#"); {
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			at = s.fence(at, indent)
		case strings.HasPrefix(trimmed, "|"):
			if !isRule(trimmed) && !isRule(lineAt(source, at)) {
				s.enter(listDepth+indent, row)
				s.add(from, at, row)
			}
		case isRule(trimmed):
			s.outline = nil
		case strings.TrimSpace(trimmed) == "" || strings.Contains(trimmed, "─────") || isChecklist(trimmed) || isData(trimmed):
		case strings.HasPrefix(title, " "), isBoldLine(trimmed):
			s.enter(cmp.Or(len(trimmed)-len(title), boldDepth), heading)
			s.add(at-len(title), at, heading)
		case markerWidth(trimmed) > 0:
			s.enter(listDepth+indent, item)
			s.paragraph(from+markerWidth(trimmed), at, item)
		default:
			at = s.wrappedEnd(line, at)
			s.enter(proseDepth+indent, prose)
			s.paragraph(from, at, prose)
		}
	}
	return s.sentences
}

func lineAt(text string, at int) string {
	if end := strings.IndexByte(text[at:], '\n'); end >= 0 {
		return text[at : at+end+1]
	}
	return text[at:]
}

// wrappedEnd returns the end of a paragraph whose lines were broken by hand, as in a commit message.
func (s *splitter) wrappedEnd(line string, at int) int {
	for len(line) > 50 && len(line) < 110 && at < len(s.source) {
		next := lineAt(s.source, at)
		body := strings.TrimSpace(line)
		if body == "" || !unicode.IsLower(firstRune(next)) && !unicode.IsLower(lastRune(body)) || !unicode.IsLetter(firstRune(next)) {
			break
		}
		line, at = next, at+len(next)
	}
	return at
}

// fence reads a code block. A short one can be quoted, and one that holds prose is read as prose.
func (s *splitter) fence(from, indent int) (next int) {
	const longestQuote = 200
	end := from
	for end < len(s.source) && !strings.HasPrefix(strings.TrimSpace(lineAt(s.source, end)), "```") {
		end += len(lineAt(s.source, end))
	}
	body := strings.TrimSpace(s.source[from:end])
	switch {
	case isProse(body):
		for at := from; at < end; {
			line := lineAt(s.source, at)
			start := at + markerWidth(line)
			at = min(end, s.wrappedEnd(line, at+len(line)))
			s.enter(proseDepth+indent, prose)
			s.paragraph(start, at, prose)
		}
	case len(body) <= longestQuote && strings.Count(body, "\n") < 4 && !strings.ContainsAny(body, "`│├└"):
		s.enter(listDepth+indent, code)
		s.add(from, end, code)
	case len(s.outline) > 0 && s.outline[len(s.outline)-1].depth >= proseDepth:
		s.outline = s.outline[:len(s.outline)-1] // its lead-in went with it
	}
	return end + len(lineAt(s.source, end))
}

func isProse(text string) bool {
	return strings.Count(text, " the ")*120 > len(text) && len(text) > 120 && !strings.ContainsAny(text, "{}")
}

func isRule(line string) bool {
	return strings.Contains(line, "--") && strings.Trim(line, "|-: \t\r\n") == "" || strings.Trim(line, "=*_ \t\r\n") == "" && strings.ContainsAny(line, "=*_")
}

func isBoldLine(line string) bool {
	line = strings.TrimRight(line, ": \t\r\n")
	return strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") && strings.Count(line, "**") == 2 && len(line) < 70 && !strings.HasSuffix(line, ".**")
}

func isChecklist(line string) bool { return hasAnyPrefix(line, "- [ ] ", "- [x] ") }

// isData matches a line of JSON, in which some agents answer.
func isData(line string) bool {
	key, _, isField := strings.Cut(line, `": `)
	return strings.HasPrefix(line, `{"`) || isField && strings.HasPrefix(key, `"`) && !strings.Contains(key, " ")
}

// markerWidth measures the bullet or number that starts a list item.
func markerWidth(line string) int {
	marker, _, found := strings.Cut(line, " ")
	number := strings.TrimRight(marker, ".)")
	switch {
	case !found:
	case marker == "-" || marker == "*" || marker == "+" || marker == "•",
		number != marker && number != "" && len(number) < 3 && strings.Trim(number, "0123456789") == "":
		return len(marker) + 1
	}
	return 0
}

// paragraph adds each sentence of source[from:to].
func (s *splitter) paragraph(from, to int, kind shape) {
	quoted, cited, depth := false, false, 0
	for at := from; at < to; at++ {
		switch c := s.source[at]; {
		case c == '`':
			quoted = !quoted
		case quoted:
		case c == '"':
			cited = !cited && strings.Contains(s.source[at+1:min(to, at+200)], `"`)
		case c == '(':
			depth++
		case c == ')':
			depth = max(0, depth-1)
		case c != '.' && c != '!' && c != '?' && c != ':' && c < utf8.RuneSelf:
		case cited && (at+1 == to || s.source[at+1] != '"'):
		case depth == 0 || at-from > 400:
			if end := at + sentenceEnd(s.source[from:at], s.source[at:to]); end > at {
				s.add(from, end, kind)
				from, at, depth, cited = end, end-1, 0, false
			}
		}
	}
	s.add(from, to, kind)
}

// sentenceEnd returns how many bytes of rest close the sentence so far, or 0 if it goes on.
func sentenceEnd(sofar, rest string) int {
	if hasAnyPrefix(rest, "。", "！", "？") {
		return len("。")
	}
	if strings.IndexByte(".!?:", rest[0]) < 0 {
		return 0
	}
	next := strings.TrimLeft(rest[1:], `*"”_`)
	width := len(rest) - len(next)
	word := strings.TrimLeft(next, " \r\n")
	// Some hosts join the remarks between tool calls with no break at all.
	resumes := hasAnyPrefix(word, "Let me ", "Let's ", "Now ", "I ", "I'", "The ", "Perfect", "Great", "Good", "Excellent", "It ", "First, ", "Done")
	switch {
	case rest[0] == ':':
		if resumes && hasAnyPrefix(strings.TrimSpace(sofar), "Let", "Now", "I'll", "First", "I need", "I will") {
			return width
		}
	case word == next:
		if resumes {
			return width
		}
	case len(sofar) > 1 && strings.Trim(sofar, "*0123456789") != "" && !hasAnySuffix(sofar, "e.g", "i.e", " vs", "etc", "..", " No", "approx") &&
		(!unicode.IsLower(firstRune(word)) || width == 1 && !unicode.IsDigit(lastRune(sofar))):
		return width
	}
	return 0
}

func (s *splitter) add(from, to int, kind shape) {
	raw := strings.TrimSpace(s.source[from:to])
	text := plain(raw, kind)
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return
	}
	from += strings.Index(s.source[from:to], raw)
	added := sentence{Span: Span{from, from + len(raw)}, text: text, shape: kind, block: s.block, under: s.under, bold: strings.Contains(raw, "**")}
	added.quoted = s.quoting
	added.cues, added.words = cuesOf(text)
	if last := len(s.sentences) - 1; added.introduces() || kind == item && (last < 0 || s.sentences[last].block != s.block) {
		s.outline = append(s.outline, parent{last + 1, s.depth})
	}
	s.sentences = append(s.sentences, added)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
