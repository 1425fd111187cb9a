package judge

import (
	"slices"
	"strings"

	"tilik/memory/words"
)

// withoutOpener drops a leading "You're right, " or "Done — ".
func withoutOpener(text string) string {
	for _, opener := range []string{"I can see that ", "I see that ", "I found that ", "I noticed that ", "I confirmed that ", "Note that "} {
		if head, rest, found := strings.Cut(text, opener); found && (head == "" || len(head) < 80 && strings.HasSuffix(head, ", ") && !strings.ContainsAny(head, "`(")) {
			return capitalised(rest)
		}
	}
	for _, separator := range []string{" — ", " - ", ", ", ": ", "—"} {
		opener, rest, found := strings.Cut(text, separator)
		if !found || len(opener) > 45 || strings.Contains(opener, "`") {
			continue
		}
		if said, count := cuesOf(opener); said.has(pleasantry) && count <= 5 || said.has(aside|tally) && count <= 7 && separator != ", " || opener == "Yes" || opener == "Right" {
			return withoutOpener(capitalised(strings.TrimPrefix(strings.TrimPrefix(rest, "and "), "but ")))
		}
	}
	return text
}

// withoutConnective drops a leading "So " or "However, ", for a sentence that is read without the one before it.
func withoutConnective(text string) string {
	first, rest, _ := strings.Cut(text, " ")
	if slices.Contains([]string{"So", "But", "And", "Also", "Plus", "Additionally", "However", "Therefore", "Then", "Finally", "Second", "Third"}, strings.TrimRight(first, ",:")) && rest != "" {
		return capitalised(rest)
	}
	return text
}

// withoutAsides drops the remarks in brackets that hold no identifier or value, from a sentence that is long.
func withoutAsides(text string) string {
	const long = 110
	var kept strings.Builder
	for rest := text; len(text) > long; {
		head, tail, _ := strings.Cut(rest, " (")
		remark, after, closed := strings.Cut(tail, ")")
		if !closed {
			return kept.String() + rest
		}
		kept.WriteString(head)
		if said, count := cuesOf(remark); count < 3 || said.has(explaining) || strings.ContainsAny(remark, "`(_/0123456789") || strings.Count(kept.String(), "`")%2 == 1 {
			kept.WriteString(" (" + remark + ")")
		}
		rest = after
	}
	return text
}

// capitalised leaves alone a first word that may be an identifier.
func capitalised(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.Trim(first, "abcdefghijklmnopqrstuvwxyz',") != "" || len(first) > 3 && !strings.HasSuffix(first, ",") && words.Term(first) != "" {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
