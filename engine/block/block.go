// Package block frames memories for an agent's prompt, so that they read as data and can be found again in a transcript.
package block

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"tilik/config"
	"tilik/engine/safe"
	"tilik/memory"
)

// Tag is the name of the element around everything that tilik injects.
const Tag = "tilik-memory"

const (
	opening = "<" + Tag + ">"
	closing = "</" + Tag + ">"
)

// Wrap puts lines, each of which ends in a line break, inside the element.
func Wrap(lines string) string { return opening + "\n" + lines + closing }

// Strip removes tilik's blocks from a text, and returns what they held. A block that a host cut short runs to the end.
func Strip(text string) (rest string, held []string) {
	var outside strings.Builder
	for {
		before, after, found := strings.Cut(text, opening)
		outside.WriteString(before)
		if !found {
			return outside.String(), held
		}
		if !strings.HasPrefix(strings.TrimPrefix(after, "\r"), "\n") && !strings.Contains(after, closing) {
			outside.WriteString(opening) // someone is writing about the tag
			text = after
			continue
		}
		var inside string
		inside, text, _ = strings.Cut(after, closing)
		held = append(held, strings.TrimSpace(inside))
	}
}

// Text makes stored text safe inside a block: masked, inert, and unable to close the block or the host's own wrapper.
func Text(stored string) string {
	text := strings.TrimSpace(safe.Text(stored))
	var defused strings.Builder
	for {
		before, after, found := strings.Cut(text, "<")
		defused.WriteString(before)
		switch {
		case !found:
			return defused.String()
		case namesWrapper(after):
			defused.WriteString("&lt;")
		default:
			defused.WriteByte('<')
		}
		text = after
	}
}

// namesWrapper looks only at letters, since a model would read past spaces and invisible characters.
func namesWrapper(text string) bool {
	var letters []rune
	for _, r := range text {
		if r == '<' || r == '>' || len(letters) == len("systemreminder") {
			break
		}
		if unicode.IsLetter(r) {
			letters = append(letters, unicode.ToLower(r))
		}
	}
	return strings.HasPrefix(string(letters), "tilikmemory") || string(letters) == "systemreminder"
}

// Line is Text on one line.
func Line(stored string) string { return strings.Join(strings.Fields(Text(stored)), " ") }

// Entry is a memory as an item of a list, with its id, date, type and any notes. text must have been through Text.
// Further lines are indented, so that stored text cannot pass for another entry.
func Entry(m *memory.Memory, text string, notes ...string) string {
	labels := []string{memory.ShortID(m.ID), m.CreatedAt.UTC().Format(time.DateOnly), m.Type}
	if m.AutoSaved() {
		labels = append(labels, "auto-saved")
	}
	return fmt.Sprintf("- [%s] %s\n", Line(strings.Join(append(labels, notes...), ", ")), strings.ReplaceAll(text, "\n", "\n  "))
}

// CutEntry is Entry for a text that is too long: it keeps what fits in size bytes, and says so.
// It returns "" if too little would be left to be of use.
func CutEntry(m *memory.Memory, text string, size int, notes ...string) string {
	const notice, shortest = "… (cut short; read it by its id for the rest)\n", 80
	entry, room := Entry(m, text, notes...), size-len(notice)
	if room < len(Entry(m, "", notes...))+shortest {
		return ""
	}
	return Head(entry, room) + notice
}

// Head returns at most size bytes of a text, ending at a word where one is near.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	text = strings.ToValidUTF8(text[:size], "")
	if space := strings.LastIndexAny(text, " \n"); space > size*3/4 {
		text = text[:space]
	}
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// Content is Text for a memory, of which it reads only a little more than any block can hold.
func Content(m *memory.Memory) string {
	// The margin lets a secret that straddles the end of the block be recognised whole.
	return Head(Text(Head(m.Content, config.MaxBudget+4000)), config.MaxBudget)
}
