package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tilik/memory"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const labelWidth = 11

// facts draws what is known about a memory besides its text.
type facts struct {
	table widget.Memo[factsKey, []string]
}

type factsKey struct {
	memory *memory.Memory
	width  int
	theme  *theme.Theme
	minute time.Time
}

func (f *facts) lines(s *shell.Shell, m *memory.Memory, width int) []string {
	return f.table.Get(factsKey{m, width, s.Theme, s.Now().Truncate(time.Minute)}, func() []string { return table(s, m, width) })
}

func table(s *shell.Shell, m *memory.Memory, width int) []string {
	t, now := s.Theme, s.Now()
	var lines []string
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, widget.Labelled(t, widget.Cut(label, labelWidth-1), text, labelWidth, width)...)
		}
	}
	add("Tags", t.Tag.Render(Tags(s, m)))
	add("Read when", s.Line(m.Metadata.Get(memory.KeyWhen).String()))
	add("Used", use(s, m))
	add("Saved", widget.Date(m.CreatedAt, now))
	if m.UpdatedAt.Sub(m.CreatedAt) > time.Minute {
		add("Changed", widget.Date(m.UpdatedAt, now))
	}
	if at, ok := m.ExpiresAt(); ok {
		add("Expires", widget.Date(at, now))
	}
	add("Author", qualified(s, cmp.Or(m.Author, m.Metadata.Get(memory.KeyAgent).String()), m.AuthorType))
	add("Source", qualified(s, m.Source, m.SourceType))
	add("Priority", widget.Dotted(t, fmt.Sprintf("%d (importance %.2g)", m.Priority(), m.Importance), pinned(t, m)))
	if projects := m.Projects(); len(projects) > 1 {
		add("Projects", s.Line(strings.Join(projects, ", ")))
	}
	add("Namespace", s.Line(m.Namespace))
	add("Rooms", s.Line(strings.Join(m.Rooms, ", ")))
	label := "Metadata"
	for _, entry := range metadata(m, []string{memory.KeyWhen, memory.KeyExpiresAt, memory.KeyAgent, memory.KeySupersededBy}) {
		add(label, s.Line(entry))
		label = ""
	}
	return lines
}

// metadata lists "key: value" in order. The two stay together for masking, since a key may be all that marks its value as a secret.
func metadata(m *memory.Memory, except []string) []string {
	const most = 40
	var entries []string
	gjson.Parse(string(m.Metadata)).ForEach(func(key, value gjson.Result) bool {
		if !slices.Contains(except, key.String()) {
			entries = append(entries, key.String()+": "+value.String())
		}
		return len(entries) < most
	})
	slices.Sort(entries)
	return entries
}

func use(s *shell.Shell, m *memory.Memory) string {
	last := ""
	if !m.LastAccessed.IsZero() && m.Use() > 0 {
		last = widget.Ago(m.LastAccessed, s.Now())
	}
	return widget.Dotted(s.Theme, fmt.Sprintf("injected %d×", m.RecallCount), fmt.Sprintf("read %d×", m.AccessCount), last)
}

func qualified(s *shell.Shell, name, kind string) string {
	if name != "" && kind != "" {
		return s.Line(name) + " (" + s.Line(kind) + ")"
	}
	return s.Line(name + kind)
}

// warnings says why agents no longer get a memory.
func warnings(s *shell.Shell, m *memory.Memory, width int) []string {
	var text string
	switch {
	case m.Forgotten:
		text = "Moved to the trash"
		if !m.ForgottenAt.IsZero() {
			text += " " + widget.Ago(m.ForgottenAt, s.Now())
		}
		if m.ForgetReason != "" {
			text += ": " + s.Line(m.ForgetReason)
		}
	case m.SupersededBy() != "":
		text = "Superseded by " + s.Line(memory.ShortID(m.SupersededBy())) + ", so it is not recalled"
	case m.Expired(s.Now()):
		text = "Expired, so it is not recalled"
	default:
		return nil
	}
	return append(widget.Styled(s.Theme.Warn, "▲ "+text, width), "")
}
