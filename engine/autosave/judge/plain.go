package judge

import (
	"slices"
	"strings"
	"unicode"
)

// plain strips a sentence of Markdown and emoji. Inline code stays as it is, and is always closed.
func plain(raw string, kind shape) string {
	switch kind {
	case code:
		var lines []string
		for line := range strings.Lines(raw) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
		if len(lines) == 0 {
			return ""
		}
		return "`" + strings.Join(lines, "` `") + "`"
	case row:
		raw = strings.Replace(strings.Trim(raw, "| "), " | ", ": ", 1)
		raw = strings.ReplaceAll(raw, " | ", "; ")
	}
	for strings.Contains(raw, "``") {
		raw = strings.ReplaceAll(raw, "``", "`")
	}
	parts := strings.Split(unlink(raw), "`")
	var text strings.Builder
	for i, part := range parts {
		if i%2 == 1 && i < len(parts)-1 {
			text.WriteString("`" + part + "`")
		} else {
			text.WriteString(undecorated(part))
		}
	}
	joined := strings.Join(strings.Fields(text.String()), " ")
	return joined[markerWidth(joined):]
}

// unlink leaves the label of each [label](target).
func unlink(text string) string {
	var out strings.Builder
	for {
		head, tail, found := strings.Cut(text, "](")
		open, end := strings.LastIndexByte(head, '['), strings.IndexByte(tail, ')')
		if !found || open < 0 || end < 0 || !strings.ContainsAny(tail[:end], "/.#") {
			return out.String() + text
		}
		out.WriteString(head[:open] + head[open+1:])
		text = tail[end+1:]
	}
}

// undecorated drops emphasis and emoji. A star within a word, as in a glob, is text.
func undecorated(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == '*' || r < ' ' || r > '~' }) {
		return text
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		if !strings.Contains(word, "**/") && !strings.Contains(word, "/**") {
			word = strings.ReplaceAll(word, "**", "")
		}
		if body := strings.TrimRight(word, `.,:;!?)"`); len(body) > 2 && !strings.ContainsAny(body, "/_.=") {
			word = strings.Trim(body, "*") + word[len(body):]
		}
		if strings.Contains(word, `"*`) && !strings.HasPrefix(word, `"*`) || i == 0 && word == "*" {
			word = strings.ReplaceAll(word, "*", "")
		}
		words[i] = word
	}
	return strings.Map(func(r rune) rune {
		if r > 0x2300 && unicode.Is(unicode.So, r) || r == '\uFE0F' || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.Join(words, " "))
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
