// Package corpus invents memories and prompts for the benchmarks. The same number always gives the same text.
package corpus

import (
	_ "embed" // the phrases
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"time"

	"tilik/memory"
)

//go:embed phrases.txt
var phrasesFile string

// phrases maps each [section] of the file to its choices, which are lines or parts of lines between bars.
var phrases = sync.OnceValue(func() map[string][]string {
	all, section := map[string][]string{}, ""
	for line := range strings.Lines(phrasesFile) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]")
		} else if line != "" {
			all[section] = append(all[section], strings.Split(line, " | ")...)
		}
	}
	return all
})

// writer fills in {section} marks. A {Section} is capitalised, and {subject} is the same throughout one text.
type writer struct {
	*rand.Rand
	subject string
}

func newWriter(stream, n int) *writer {
	w := &writer{Rand: rand.New(rand.NewPCG(uint64(stream), uint64(n)))}
	w.subject = w.expand("{thing} {part}")
	return w
}

func (w *writer) expand(template string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		if text.WriteString(before); !found {
			return text.String()
		}
		var mark string
		mark, template, _ = strings.Cut(rest, "}")
		filled := w.fill(strings.ToLower(mark))
		if mark != strings.ToLower(mark) {
			filled = capital(filled)
		}
		text.WriteString(filled)
	}
}

func (w *writer) fill(section string) string {
	switch section {
	case "subject":
		return w.subject
	case "n":
		return strconv.Itoa(2 + w.skewed(900))
	case "name":
		return name(w.skewed(60_000))
	}
	choices := phrases()[section]
	return w.expand(choices[w.IntN(len(choices))])
}

// skewed favours small numbers, as word frequencies do.
func (w *writer) skewed(limit int) int { return int(math.Pow(float64(limit), w.Float64())) - 1 }

// name makes a different pronounceable word of each number.
func name(n int) string {
	syllables := phrases()["syllable"]
	var word strings.Builder
	for n += len(syllables); n > 0; n /= len(syllables) {
		word.WriteString(syllables[n%len(syllables)])
	}
	return word.String()
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// The streams of random numbers.
const (
	memories = iota + 1
	prompts
	others
)

// Project returns the name of the nth project.
func Project(n int) string { return name(7*n) + "-app" }

// Shape says how memories are spread and what they are written in.
type Shape struct {
	Projects, Tags int
	CJK            bool
	Bytes          int // the least length of a text; most are about 250 bytes without it
}

// Usual is the shape that the speed targets name.
var Usual = Shape{Projects: 10, Tags: 150}

// Memory returns the nth memory. One in twenty belongs to no project, and the rest to project n % Projects.
func (s Shape) Memory(n int) memory.Memory {
	w := newWriter(memories, n)
	text, more := w.expand("{opening} {detail}"), " {detail}"
	if s.CJK {
		text, more = w.expand("{cjk}{cjk}"), "{cjk}"
	}
	for extra := w.IntN(3); extra > 0 || len(text) < s.Bytes; extra-- {
		text += w.expand(more)
	}
	created := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * 7 * time.Minute)
	m := memory.Memory{
		ID:      fmt.Sprintf("%08x-0000-7000-8000-%012x", n, w.Uint64()>>16),
		Content: text, Namespace: memory.DefaultNamespace, Type: memory.Types[w.IntN(6)],
		Importance: memory.DefaultImportance, Pinned: n%1000 == 0, CreatedAt: created, UpdatedAt: created,
	}
	if w.IntN(20) > 0 {
		m.SetProject(Project(n % s.Projects))
	}
	m.AddTags(name(w.IntN(s.Tags)), name(w.skewed(s.Tags)))
	return m
}

// Question returns a prompt that the nth memory answers.
func (s Shape) Question(n int) string {
	m := s.Memory(n)
	if s.CJK {
		first, _, _ := strings.Cut(m.Content, "。")
		return first + "？"
	}
	opening := strings.Fields(strings.ToLower(m.Content))
	return newWriter(prompts, n).expand("{ask} ") + strings.Join(opening[:min(len(opening), 10)], " ")
}

// Aside returns the nth prompt that no memory answers.
func Aside(n int) string { return newWriter(prompts, n).expand("{aside}") }

// Log returns a pasted log of at least so many bytes.
func Log(n, bytes int) string {
	w := newWriter(others, n)
	var log strings.Builder
	for log.Len() < bytes {
		log.WriteString(w.expand("{log}\n"))
	}
	return log.String()
}

// Turn returns the nth exchange with an agent, which either explains a cause or only reports work.
func Turn(n int, explains bool) (user, assistant string) {
	w := newWriter(others, n)
	if explains {
		return w.expand("why does the {subject} {fail}?"), w.expand("{explanation}")
	}
	return w.expand("tidy up the {subject}"), w.expand("{report}")
}
