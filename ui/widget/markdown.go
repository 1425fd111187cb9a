package widget

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"charm.land/glamour/v2"
	"github.com/charmbracelet/x/ansi"

	"tilik/theme"
)

const (
	markdownBytes  = 12_000 // how much of a text is rendered; the rest is shown as typed
	mostCodeBlocks = 40
	star           = "\ue0f6"
)

// Markdown hides HTML, comments and link definitions, and decodes entities such as &#27; into control
// characters. It also swallows the signs of __init__.py, a glob or a Windows path.
// A reader must see all that an agent would, so those marks pass through in disguise.
var (
	entity    = regexp.MustCompile(`&(#?\w+;|#)`)
	disguise  = strings.NewReplacer("<", "\ue0f1", "]:", "]\ue0f2", "](", "]\ue0f3", "_", "\ue0f4", `\`, "\ue0f5", "*", star)
	starred   = regexp.MustCompile(`(^|[\s(])\x{e0f6}{1,2}[\pL\pN\x60]([^\x{e0f6}]*[^\x{e0f6}\s/])?\x{e0f6}{1,2}($|[\s.,:;)!?])`)
	bullet    = regexp.MustCompile(`^([ \t>]*)\x{e0f6}( +[^\x{e0f6}\s])`)
	reveal    = strings.NewReplacer("\ue0f0", "&", "\ue0f1", "<", "\ue0f2", ":", "\ue0f3", "(", "\ue0f4", "_", "\ue0f5", `\`, star, "*", "\x1b[0m", ansi.ResetStyle)
	language  = regexp.MustCompile("(```|~~~) ?[\\w+#-]{1,16}")
	nested    = regexp.MustCompile(`(?m)^[ \t]*((>|[-*+] |\d+[.)] )[ \t]*){7}|^[ \t]{40,}([-*+]|\d+[.)]) `)
	costly    = regexp.MustCompile("(?m)```|~~~|    |\t|^[ *+-]*>|\\|.*\n")
	hyperlink = regexp.MustCompile("\x1b\\]8;[^\a\x1b]*(\a|\x1b\\\\)")
	padding   = regexp.MustCompile(`( |\x1b\[[0-9;]*m)+$`)
)

// Markdown renders text for a pane. Unless the text IsQuick, that belongs in a command.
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

// IsQuick reports whether text renders well within a frame: it is short, and has no code block, quote or table.
func IsQuick(text string) bool {
	const bytes, lines = 800, 8
	return len(text) <= bytes && strings.Count(text, "\n") <= lines && !costly.MatchString(text)
}

func renderMarkdown(t *theme.Theme, text string, width int) []string {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(t.Markdown()), glamour.WithWordWrap(width),
		glamour.WithPreservedNewLines(), glamour.WithChromaFormatter("terminal16m"))
	// Glamour's time grows steeply with the depth of quotes and lists, and each block of code costs it milliseconds.
	if err != nil || nested.MatchString(text) || len(language.FindAllStringIndex(text, mostCodeBlocks)) == mostCodeBlocks {
		return Wrap(text, width)
	}
	rendered, err := renderer.Render(disguised(text))
	rendered = reveal.Replace(hyperlink.ReplaceAllString(rendered, ""))
	if err != nil || hides(text, ansi.Strip(rendered)) {
		return Wrap(text, width)
	}
	var lines []string
	for line := range strings.SplitSeq(rendered, "\n") {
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

// hides reports whether rendering lost any letter, such as one in a table's surplus cell.
func hides(source, shown string) bool {
	missing := map[rune]int{}
	for _, r := range language.ReplaceAllString(source, "") {
		if unicode.IsLetter(r) {
			missing[r]++
		}
	}
	for _, r := range shown {
		if missing[r]--; missing[r] <= 0 {
			delete(missing, r)
		}
	}
	return len(missing) > 0
}

func disguised(text string) string {
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(entity.ReplaceAllString(strings.ReplaceAll(text, "\t", "    "), "\ue0f0$1")) {
		fence := strings.HasPrefix(strings.TrimSpace(line), "```")
		if fenced = fenced != fence; !fenced || fence {
			// Stars keep their meaning only where they plainly make a bullet or emphasis.
			line = starred.ReplaceAllStringFunc(disguise.Replace(line), func(marked string) string { return strings.ReplaceAll(marked, star, "*") })
			line = bullet.ReplaceAllString(line, "$1*$2")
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
