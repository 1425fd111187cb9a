package widget

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tilik/theme"
)

// A word, a run of spaces, or any other character; each CJK character stands alone.
var diffToken = regexp.MustCompile(`[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\pM\pN_]+|[ \t]+|(?s:.)`)

// Diff returns after, with the words that differ from before marked as removed and added.
func Diff(t *theme.Theme, before, after string) string {
	return diff(t, before, after, true, true)
}

// DiffSides returns both texts, each with the words marked that the other lacks.
func DiffSides(t *theme.Theme, before, after string) (left, right string) {
	return diff(t, before, after, true, false), diff(t, before, after, false, true)
}

func diff(t *theme.Theme, before, after string, removals, additions bool) string {
	old, now := diffToken.FindAllString(before, -1), diffToken.FindAllString(after, -1)
	var out strings.Builder
	mark := func(tokens []string, style theme.Style, opening, closing string) {
		text := strings.Join(tokens, "")
		if t.Mono && text != "" {
			text = opening + text + closing
		}
		out.WriteString(eachLine(text, style))
	}
	at := 0
	for _, change := range joinNear(lcs.DiffLines(old, now), old) {
		out.WriteString(strings.Join(old[at:change.Start], ""))
		if removals {
			mark(old[change.Start:change.End], t.Removed, "[-", "-]")
		}
		if removals && additions && !t.Mono && change.End > change.Start && change.ReplEnd > change.ReplStart {
			out.WriteString(t.Muted.Render("→")) // or 20 and 15 would read as 2015
		}
		if additions {
			mark(now[change.ReplStart:change.ReplEnd], t.Added, "{+", "+}")
		}
		at = change.End
	}
	return out.String() + strings.Join(old[at:], "")
}

// joinNear makes one change of two with only a space between them, so that a rewritten phrase reads whole.
func joinNear(changes []lcs.Diff, old []string) []lcs.Diff {
	var joined []lcs.Diff
	for _, change := range changes {
		if n := len(joined) - 1; n >= 0 && change.Start == joined[n].End+1 && old[joined[n].End] == " " {
			joined[n].End, joined[n].ReplEnd = change.End, change.ReplEnd
		} else {
			joined = append(joined, change)
		}
	}
	return joined
}
