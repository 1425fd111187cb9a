package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// ForOldTerminals keeps a line's width on a terminal that adds up code points, where the layout measured whole characters.
func ForOldTerminals(line string) string { return withRoomForVowels(withPlainEmoji(line)) }

// withPlainEmoji pads or shortens emoji: on such a terminal ❤️ is one cell and not two, and 👩‍💻 four.
func withPlainEmoji(line string) string {
	if !strings.ContainsAny(line, "\ufe0f\u200d") && !strings.Contains(line, "\xf0\x9f") {
		return line
	}
	const keycap = "\ufe0f\u20e3"
	line = strings.ReplaceAll(line, keycap, spaces(Width("1"+keycap)-1))
	var out strings.Builder
	for state := ansi.NormalState; line != ""; {
		part, width, size, next := ansi.DecodeSequence(line, state, nil)
		if first, length := utf8.DecodeRuneInString(part); width == 2 && length < len(part) && !unicode.IsLetter(first) && !isFlag(first) {
			part = string(first) + spaces(width-Width(string(first)))
		}
		out.WriteString(part)
		line, state = line[size:], next
	}
	return out.String()
}

func isFlag(first rune) bool { return unicode.Is(unicode.Regional_Indicator, first) }

// withRoomForVowels gives the signs of Indic scripts the cell that each takes there, out of the padding before
// the next border, or else out of the end of the text.
func withRoomForVowels(line string) string {
	if !strings.Contains(line, "\xe0") {
		return line
	}
	var parts []string
	surplus := 0
	makeRoom := func() {
		for _, spare := range []func(i int) bool{
			func(i int) bool { return parts[i] == " " && parts[i-1] == " " },
			func(i int) bool { return parts[i] != " " && parts[i][0] != ansi.ESC },
		} {
			for i := len(parts) - 1; i > 0 && surplus > 0 && !isBorder(parts[i]); i-- {
				if spare(i) {
					surplus -= cells(parts[i])
					parts = slices.Delete(parts, i, i+1)
				}
			}
		}
		if surplus < 0 {
			parts = append(parts, spaces(-surplus))
		}
		surplus = 0
	}
	for state := ansi.NormalState; line != ""; {
		part, width, size, next := ansi.DecodeSequence(line, state, nil)
		if isBorder(part) {
			makeRoom()
		} else if part[0] == 0xe0 {
			surplus += cells(part) - width
		}
		parts, line, state = append(parts, part), line[size:], next
	}
	makeRoom()
	return strings.Join(parts, "")
}

func isBorder(part string) bool { return part == "│" || part == "┃" }

func cells(character string) (count int) {
	for _, r := range character {
		if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			count += max(1, Width(string(r)))
		}
	}
	return count
}
