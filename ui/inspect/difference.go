package inspect

import (
	"fmt"
	"strings"

	"tilik/engine/safe"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

var yesOrNo = map[bool]string{true: "yes", false: "no"}

// Difference draws what changed between two versions of a memory: a word diff of the text, then each other field that differs.
func Difference(s *shell.Shell, before, after *memory.Memory, width int) []string {
	t := s.Theme
	var fields []string
	lines := widget.Wrap(widget.Diff(t, safe.Text(before.Content), safe.Text(after.Content)), width)
	for _, field := range []struct {
		label string
		of    func(*memory.Memory) string
	}{
		{"Tags", func(m *memory.Memory) string { return strings.Join(m.Tags, " ") }},
		{"Type", func(m *memory.Memory) string { return m.Type }},
		{"Namespace", func(m *memory.Memory) string { return m.Namespace }},
		{"Rooms", func(m *memory.Memory) string { return strings.Join(m.Rooms, " ") }},
		{"Pinned", func(m *memory.Memory) string { return yesOrNo[m.Pinned] }},
		{"In trash", func(m *memory.Memory) string { return yesOrNo[m.Forgotten] }},
		{"Importance", func(m *memory.Memory) string { return fmt.Sprintf("%.2g", m.Importance) }},
		{"Metadata", func(m *memory.Memory) string { return strings.Join(metadata(m, nil), "; ") }},
	} {
		if old, now := s.Line(field.of(before)), s.Line(field.of(after)); old != now {
			fields = append(fields, widget.Labelled(t, field.label, widget.Diff(t, old, now), labelWidth, width)...)
		}
	}
	if len(fields) > 0 {
		lines = append(lines, "")
	}
	return append(lines, fields...)
}
