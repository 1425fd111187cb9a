package shell

import (
	"strings"

	"tilik/engine/catalog"
	"tilik/engine/safe"
	"tilik/memory"
)

// Line makes stored text fit for one row: the start of safe.Line, remembered between frames.
func (s *Shell) Line(text string) string {
	// Far more is masked than a row can show, so that no secret is cut before it is recognised.
	const masked, shown, remembered = 1600, 800, 4000
	text = text[:min(len(text), masked)]
	line, known := s.lines[text]
	if !known {
		if len(s.lines) >= remembered {
			clear(s.lines)
		}
		line = safe.Line(text)
		line = strings.ToValidUTF8(line[:min(len(line), shown)], "")
		s.lines[text] = line
	}
	return line
}

var emphasis = strings.NewReplacer("**", "", "`", "")

// Plain is Line without the marks of Markdown emphasis.
func (s *Shell) Plain(text string) string { return emphasis.Replace(s.Line(text)) }

// Title is a memory's first line, fit for a row.
func (s *Shell) Title(m *memory.Memory) string { return s.Plain(m.Title()) }

// Names lists what memories are labelled with, the most used first and safe to draw.
type Names struct{ Namespaces, Projects, Tags, Types, Rooms, Authors []string }

func namesIn(view *catalog.View) Names {
	list := func(counts []catalog.Count) []string {
		names := make([]string, 0, len(counts))
		for _, count := range counts {
			// A name that must be altered to be shown could not be typed back.
			if safe.Line(count.Name) == count.Name {
				names = append(names, count.Name)
			}
		}
		return names
	}
	return Names{list(view.Namespaces), list(view.Projects), list(view.Tags), list(view.Types), list(view.Rooms), list(view.Authors)}
}
