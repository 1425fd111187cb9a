// Package safe makes stored text fit to show a person or an agent: it cannot steer
// a terminal, hide or reorder what is shown, or give away a secret.
package safe

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"tilik/engine/secrets"
)

// Text keeps line breaks and tabs. Secrets are masked last, since removing a character can join one up.
func Text(text string) string { return secrets.Mask(Inert(text)) }

// Line is Text on one line.
func Line(text string) string { return strings.Join(strings.Fields(Text(text)), " ") }

// Inert removes escape sequences, control characters, bidirectional overrides and invisible tag characters.
func Inert(text string) string {
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	var inert strings.Builder
	// Line by line, so that an unfinished sequence cannot swallow the rest of the text.
	for line := range strings.Lines(text) {
		body, hadBreak := strings.CutSuffix(line, "\n")
		inert.WriteString(strings.Map(replaceActive, ansi.Strip(body)))
		if hadBreak {
			inert.WriteByte('\n')
		}
	}
	return inert.String()
}

func replaceActive(r rune) rune {
	switch {
	case r == '\r' || r == '\u2028' || r == '\u2029':
		return '\n'
	case r != unicode.ReplacementChar && isActive(r):
		return -1
	}
	return r
}

func isActive(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return r <= 0x9f || r == unicode.ReplacementChar || r == '\u2028' || r == '\u2029' ||
		r >= 0xE0000 && r <= 0xE007F || unicode.Is(unicode.Bidi_Control, r)
}
