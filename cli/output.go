package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"tilik/engine/safe"
	"tilik/internal/task"
	"tilik/memory"
)

// print writes value as JSON under --json, and otherwise whatever plain writes.
// Either way, secrets are masked and stored text cannot steer the terminal.
func (s *shell) print(value any, plain func(w io.Writer)) error {
	if s.json {
		encoded, err := safe.JSON(value)
		if err == nil {
			_, err = fmt.Fprintln(s.out, encoded)
		}
		return err
	}
	var text strings.Builder
	plain(&text)
	_, err := io.WriteString(s.out, safe.Text(text.String()))
	return err
}

// printMemories writes a list without holding all of its text twice.
func (s *shell) printMemories(ctx context.Context, memories []memory.Memory) error {
	out := bufio.NewWriter(s.out)
	if s.json {
		fmt.Fprint(out, "[")
		if err := safe.JoinJSON(ctx, out, memories, ",\n"); err != nil {
			return err
		}
		fmt.Fprintln(out, "]")
		return out.Flush()
	}
	lines, width := make([]string, len(memories)), s.width()
	if err := task.Each(ctx, len(lines), func(i int) { lines[i] = memoryLine(&memories[i], width) }); err != nil {
		return err
	}
	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
	return out.Flush()
}

// width is how many cells a line may take.
func (s *shell) width() int {
	if file, ok := s.out.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 200
}

// memoryLine is a memory in a list: id, date, type, project and the start of its text.
func memoryLine(m *memory.Memory, width int) string {
	var head strings.Builder
	fmt.Fprintf(&head, "%s  %s  %-10s  ", safe.Line(memory.ShortID(m.ID)), m.CreatedAt.Local().Format(time.DateOnly), safe.Line(m.Type))
	if projects := m.Projects(); len(projects) > 0 {
		fmt.Fprintf(&head, "[%s] ", safe.Line(strings.Join(projects, ", ")))
	}
	if m.Pinned {
		head.WriteString("(pinned) ")
	}
	return fit(head.String()+safe.Line(m.Content), width)
}

func fit(line string, width int) string {
	if len(line) <= width {
		return line
	}
	return ansi.Truncate(line, width, "…")
}

// writeMemory writes a memory in full.
func writeMemory(w io.Writer, m *memory.Memory) {
	fmt.Fprintf(w, "%s\n\n", strings.TrimRight(m.Content, "\n"))
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(w, "%-11s%s\n", name, safe.Line(value))
		}
	}
	field("id", m.ID)
	field("type", m.Type)
	field("tags", strings.Join(m.Tags, ", "))
	field("namespace", m.Namespace)
	field("rooms", strings.Join(m.Rooms, ", "))
	field("importance", fmt.Sprintf("%.2g", m.Importance))
	if m.Pinned {
		field("pinned", "yes")
	}
	field("created", moment(m.CreatedAt))
	if moment(m.UpdatedAt) != moment(m.CreatedAt) {
		field("updated", moment(m.UpdatedAt))
	}
	if m.Forgotten {
		field("forgotten", strings.TrimSpace("yes "+moment(m.ForgottenAt)))
	}
	field("author", strings.TrimSpace(m.Author+" "+m.AuthorType))
	field("source", m.Source)
	field("use", fmt.Sprintf("injected %d×, read %d×", m.RecallCount, m.AccessCount))
	field("metadata", string(m.Metadata))
}

func moment(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("2006-01-02 15:04")
}
