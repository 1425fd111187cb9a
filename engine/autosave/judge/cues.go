package judge

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
)

// cues is a set of the things that a sentence's phrases hint at.
type cues uint64

// In the order of cueNames.
const (
	cause cues = 1 << iota
	reason
	effect
	fault
	remedy
	constraint
	denial
	contrast
	choice
	structure
	setting
	condition
	edit
	git
	tally
	narration
	offer
	plan
	doubt
	pleasantry
	standing
	wish
	dismissal
	backref
	aside
	chat
	exclusive
	trouble
	inquiry
	habit
	scope
	gist
	status
	elsewhere
	moment
	lookup
	taste
	past
	report
	notice
)

var cueNames = []string{
	"cause", "reason", "effect", "fault", "remedy", "constraint", "denial", "contrast", "choice", "structure", "setting", "condition",
	"edit", "git", "tally", "narration", "offer", "plan", "doubt", "pleasantry", "standing", "wish", "dismissal", "backref", "aside", "chat", "exclusive",
	"trouble", "inquiry", "habit", "scope", "gist", "status", "elsewhere", "moment", "lookup", "taste", "past", "report", "notice",
}

// explaining is what tells why or how something is so, rather than what was done.
const explaining = cause | reason | effect | fault | remedy | constraint | denial | contrast | choice

func (c cues) has(some cues) bool { return c&some != 0 }

//go:embed cues.txt
var cueList string

// A phrase is a run of words between spaces; one that may go on into a longer word lacks the last space.
type phrase struct {
	text string
	cue  cues
}

// phrases are grouped by their first three bytes.
var phrases = sync.OnceValue(func() map[[3]byte][]phrase {
	table := map[[3]byte][]phrase{}
	for text, cue := range listed(cueList) {
		text = strings.TrimSuffix(text+" ", "* ")
		key := [3]byte([]byte(text))
		table[key] = append(table[key], phrase{text, cue})
	}
	return table
})

// listed yields each phrase of a list, with the cue whose heading it is under.
func listed(list string) iter.Seq2[string, cues] {
	return func(yield func(string, cues) bool) {
		var cue cues
		for line := range strings.Lines(list) {
			switch line = strings.TrimSpace(line); {
			case strings.HasPrefix(line, "["):
				cue = 1 << slices.Index(cueNames, strings.Trim(line, "[]"))
			case line != "" && line[0] != '#':
				for text := range strings.SplitSeq(strings.TrimSuffix(line, ","), ", ") {
					if !yield(text, cue) {
						return
					}
				}
			}
		}
	}
}

// cuesOf returns a sentence's cues and how many words it has. Inline code counts as one word with no meaning.
func cuesOf(text string) (found cues, words int) {
	spaced := spacedWords(text)
	table := phrases()
	for rest := spaced; len(rest) >= 3; rest = rest[strings.IndexByte(rest, ' ')+1:] {
		for _, p := range table[[3]byte{rest[0], rest[1], rest[2]}] {
			if strings.HasPrefix(rest, p.text) {
				found |= p.cue
			}
		}
	}
	if _, how, fixed := strings.Cut(spaced, " fixed"); fixed && strings.Contains(how, " by ") {
		found |= remedy
	}
	if found.has(choice) && strings.HasPrefix(spaced, "^ let's ") {
		found &^= narration
	}
	return found, strings.Count(spaced, " ") - 1
}

// spacedWords writes a sentence as phrases are written: "^ ", then each word in lower case and a space.
func spacedWords(text string) string {
	text = strings.ReplaceAll(text, "’", "'")
	out := append(make([]byte, 0, len(text)+4), "^ "...)
	quoted := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '`':
			if quoted = !quoted; !quoted {
				out = append(out, '_', ' ')
			}
		case quoted:
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			out = append(out, c|0x20)
		case c >= '0' && c <= '9':
			if out[len(out)-1] != '0' {
				out = append(out, '0')
			}
		case c == '_', c == '\'' && out[len(out)-1] != ' ':
			out = append(out, c)
		case out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
	}
	if out[len(out)-1] != ' ' {
		out = append(out, ' ')
	}
	return string(out)
}
