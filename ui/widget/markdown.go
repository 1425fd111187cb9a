package widget

import (
	"regexp"
	"slices"
	"strings"

	"charm.land/glamour/v2"
	"github.com/charmbracelet/x/ansi"

	"tilik/theme"
)

// markdownBytes is how much of a text is rendered. Glamour needs about 5 ms for each KB; the rest is shown as typed.
const markdownBytes = 12_000

// Markdown hides HTML, comments and link definitions, and decodes entities such as &#27; into control
// characters. A reader must see all that an agent would, so those marks pass through in disguise.
var (
	entity    = regexp.MustCompile(`&(#?\w+;|#)`)
	disguise  = strings.NewReplacer("<", "\ue0f1", "]:", "]\ue0f2", "](", "]\ue0f3")
	reveal    = strings.NewReplacer("\ue0f0", "&", "\ue0f1", "<", "\ue0f2", ":", "\ue0f3", "(", "\x1b[0m", ansi.ResetStyle)
	hyperlink = regexp.MustCompile("\x1b\\]8;[^\a\x1b]*(\a|\x1b\\\\)")
	padding   = regexp.MustCompile(`( |\x1b\[[0-9;]*m)+$`)
)

// Markdown renders text for a pane. Text that HasCode, or is long, belongs in a command.
func Markdown(t *theme.Theme, text string, width int) []string {
	head, rest := text, ""
	if len(text) > markdownBytes {
		cut := strings.LastIndexByte(text[:markdownBytes], '\n') + 1
		head, rest = text[:cut], text[cut:]
	}
	lines := renderMarkdown(t, head, max(width, 8))
	if rest != "" {
		lines = append(lines, Wrap(rest, width)...)
	}
	return lines
}

// HasCode reports whether text has a block to highlight, for which a lexer may need compiling.
func HasCode(text string) bool {
	return strings.Contains(text, "```") || strings.Contains(text, "~~~") ||
		strings.Contains(text, "    ") || strings.Contains(text, "\t")
}

func renderMarkdown(t *theme.Theme, text string, width int) []string {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(t.Markdown()), glamour.WithWordWrap(width),
		glamour.WithPreservedNewLines(), glamour.WithChromaFormatter("terminal16m"))
	if err != nil {
		return Wrap(text, width)
	}
	rendered, err := renderer.Render(disguised(text))
	if err != nil {
		return Wrap(text, width)
	}
	var lines []string
	for line := range strings.SplitSeq(reveal.Replace(hyperlink.ReplaceAllString(rendered, "")), "\n") {
		line = padding.ReplaceAllString(line, "")
		switch blank := strings.TrimSpace(ansi.Strip(line)) == ""; {
		case !blank:
			lines = append(lines, Wrap(line+ansi.ResetStyle, width)...)
		case len(lines) > 0 && lines[len(lines)-1] != "":
			lines = append(lines, "")
		}
	}
	if n := len(lines) - 1; n >= 0 && lines[n] == "" {
		lines = lines[:n]
	}
	return slices.Clip(lines)
}

func disguised(text string) string {
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(entity.ReplaceAllString(strings.ReplaceAll(text, "\t", "    "), "\ue0f0$1")) {
		fence := strings.HasPrefix(strings.TrimSpace(line), "```")
		if fenced = fenced != fence; !fenced || fence {
			line = disguise.Replace(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

// Underline marks ranges of a styled line's plain text, which find returns in order.
func Underline(line string, style theme.Style, find func(plain string) []Span) string {
	plain := ansi.Strip(line)
	for _, span := range find(plain) {
		start, end := Width(plain[:span.Start]), Width(plain[:span.End])
		line = ansi.Truncate(line, start, "") + ansi.ResetStyle + style.Render(plain[span.Start:span.End]) + ansi.TruncateLeft(line, end, "")
	}
	return line
}
