package inspect

import (
	"cmp"
	"strings"

	"tilik/memory"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Row says how a memory is drawn in a list.
type Row struct {
	Lines   int    // 1 or 2
	Right   string // at the end of the last line, such as a similarity
	Project bool   // name the memory's project
	Marker  Marker // optional
}

// RowLines picks two lines a row for a list that has the height, and lacks the width to say it all in one.
func RowLines(width, height int) int {
	if height >= 14 && width < 100 {
		return 2
	}
	return 1
}

// Draw returns the row's lines.
func (r Row) Draw(s *shell.Shell, m *memory.Memory, width int) []string {
	t := s.Theme
	kind, project := t.Type(m.Type).Render(s.Line(m.Type)), ""
	if r.Project {
		project = t.Project.Render(s.Line(strings.Join(m.Projects(), ", ")))
	}
	at := m.CreatedAt
	if m.Forgotten && !m.ForgottenAt.IsZero() {
		at = m.ForgottenAt
	}
	age := t.Muted.Render(widget.Age(at, s.Now()))
	if r.Lines == 2 {
		about := widget.Dotted(t, kind, project, age, state(s, m), t.Muted.Render(Tags(s, m)))
		return []string{r.first(s, m, "", width), widget.Ends(about, r.Right, width)}
	}
	// One line is a table, whose columns go as it narrows.
	var columns []string
	if width >= 80 && r.Project {
		columns = append(columns, widget.Fit(project, 12))
	}
	if width >= 48 && (r.Right == "" || width >= 70) {
		columns = append(columns, typeColumn(s, m, width))
	}
	if r.Right != "" {
		columns = append(columns, r.Right)
	} else if width >= 30 {
		columns = append(columns, strings.Repeat(" ", max(0, 4-widget.Width(age)))+age)
	}
	return []string{r.first(s, m, strings.Join(columns, " "), width)}
}

// first draws the title, with right at the end of its line.
func (r Row) first(s *shell.Shell, m *memory.Memory, right string, width int) string {
	room, star := width-widget.Width(right)-1, ""
	if m.Pinned {
		room, star = room-2, s.Theme.Warn.Render("★ ")
	}
	title := s.Title(m)
	if r.Marker != nil {
		title = excerpt(s, m, r.Marker, room)
	}
	return widget.Ends(star+title, right, width)
}

// excerpt highlights the title or, if no match would be in view, the title's start and the first match.
func excerpt(s *shell.Shell, m *memory.Memory, marker Marker, room int) string {
	text := widget.Cut(s.Title(m), room)
	if len(marker(text)) == 0 {
		whole := s.Plain(m.Content)
		if spans := marker(whole); len(spans) > 0 {
			rest := whole[spans[0].Start:]
			head := widget.Cut(text, max(room/2, room-widget.Width(rest)-1))
			if space := strings.LastIndexByte(head, ' '); space > 0 {
				head = head[:space] + "…"
			}
			text = widget.Cut(head+" "+rest, room)
		}
	}
	return widget.Highlight(text, marker(text), s.Theme.Match)
}

var shortTypes = map[string]string{"architecture": "arch", "preference": "pref", "procedure": "proc", "reference": "ref"}

func typeColumn(s *shell.Shell, m *memory.Memory, rowWidth int) string {
	name, width := s.Line(m.Type), 12
	if rowWidth < 90 {
		name, width = cmp.Or(shortTypes[name], name), 8
	}
	return widget.Fit(s.Theme.Type(m.Type).Render(name), width)
}

// Tags lists a memory's tags, but for its projects.
func Tags(s *shell.Shell, m *memory.Memory) string {
	var tags []string
	for _, tag := range m.Tags {
		if _, isProject := memory.TagValue(tag, memory.ProjectPrefix); !isProject {
			tags = append(tags, "#"+s.Line(tag))
		}
	}
	return strings.Join(tags, " ")
}

func state(s *shell.Shell, m *memory.Memory) string {
	switch {
	case m.SupersededBy() != "":
		return s.Theme.Warn.Render("superseded")
	case m.Expired(s.Now()):
		return s.Theme.Warn.Render("expired")
	}
	return ""
}

func pinned(t *theme.Theme, m *memory.Memory) string {
	if m.Pinned {
		return t.Warn.Render("★ pinned")
	}
	return ""
}

// ID and Itself serve a list whose items are memories.
func ID(m *memory.Memory) string { return m.ID }

// Itself returns its argument, for shell.Select.
func Itself(m *memory.Memory) *memory.Memory { return m }
