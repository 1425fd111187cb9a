package secrets

import "strings"

// byContext returns the secret that the word text[at:end] announces, which lies further on.
func byContext(text string, at, end int, name name) (Span, bool) {
	word, rest := text[at:end], text[end:]
	if at > 0 && text[at-1] == '-' {
		if span, ok := flagPassword(text, at, end); ok {
			return span, true
		}
	}
	switch {
	case rest == "":
		return Span{}, false
	case rest[0] == ':' && strings.HasPrefix(rest, "://"):
		if span, ok := urlPassword(text, end+len("://")); ok {
			return span, true
		}
		return urlToken(text, end+len("://"))
	}
	if span, ok := byKeyword(text, at, end); ok || name.role == none {
		return span, ok
	}
	if span, ok := namedValue(text, end, name); ok {
		return span, !isFingerprint(text, span)
	}
	switch {
	case name.foreign:
		return looseValue(text, end, name.role)
	case word == "password" && strings.Contains(text[max(0, at-reach):at], "machine ") && strings.Contains(text[max(0, at-40):at], "login ") && rest[0] == ' ':
		return secretValue(text, end+1, password, listed) // .netrc
	case name.role == password:
		return strongPassword(text, end)
	}
	return Span{}, false
}

// isFingerprint reports whether a signing key is only named, as Git and GnuPG name one.
func isFingerprint(text string, span Span) bool {
	value := text[span.Start:span.End]
	return (len(value) == 16 || len(value) == 40) && hex.all(value) && !lower.any(value) && strings.Contains(strings.ToLower(before(text, span.Start)), "signing")
}

// quotedValue matches a string literal that is an argument. It may as well be a label or a default, so it has to look like a secret.
func quotedValue(text string, at int, r role) (Span, bool) {
	if !hasAnyPrefix(text[at:], `"`, "'") {
		return Span{}, false
	}
	span, ok := secretValue(text, at, r, spoken)
	return span, ok && (looksChosen(text[span.Start:span.End]) || looksRandom(text[span.Start:span.End]))
}

// namedValue returns the value that is given to a name, if it is a secret.
func namedValue(text string, end int, name name) (Span, bool) {
	near := after(text, end)
	// What closes the name in "name": , env['name'] = , **name**: and `name` is.
	rest := strings.TrimLeft(near, "\"'`]*\\")
	closed := len(rest) < len(near)
	if remark, tail, found := strings.Cut(rest, "):"); found && strings.HasPrefix(remark, " (") && len(remark) < 30 {
		rest = rest[len(rest)-len(tail)-1:] // Password (staging):
	}
	spaces := len(rest) - len(strings.TrimLeft(rest, " \t\u00a0"))
	rest = rest[spaces:]
	start := end + len(near) - len(rest)
	if width := valueField(rest); width > 0 {
		return secretValue(text, start+width, name.role, listed)
	}
	if width := fallback(rest); width > 0 {
		return quotedValue(text, start+width, name.role)
	}
	var operator int
	how := listed
	switch {
	case hasAnyPrefix(rest, "==", "::"):
		return Span{}, false
	case closed && strings.HasPrefix(rest, ","), !closed && spaces == 0 && strings.HasPrefix(rest, "(") && name.setter:
		return quotedValue(text, start+1+blank.run(rest[1:]), name.role)
	case hasAnyPrefix(rest, ":=", "=>", "?=", ":-"):
		operator = 2
	case hasAnyPrefix(rest, ":**", "："):
		operator = 3
	case strings.HasPrefix(rest, "="):
		operator = 1
		if spaces == 0 && !closed {
			if blank.run(rest[1:]) > 0 {
				return Span{}, false // set to nothing
			}
			how = assigned
		}
	case strings.HasPrefix(rest, ":"):
		operator = 1 + typeAnnotation(rest[1:])
	case strings.HasPrefix(rest, ">") && (name.element || closed && spaces == 0), strings.HasPrefix(rest, "| "):
		operator = 1
	case spaces > 0 && strings.HasPrefix(rest, "(") && name.role == credential:
		how, operator = spoken, 1
	case closed && strings.HasPrefix(rest, "s "): // the password's
		how, operator = spoken, 1
	case spaces == 0:
		return Span{}, false
	default:
		how, operator = spoken, linkingWords(rest)
	}
	operator = len(rest) - len(strings.TrimLeft(rest[operator:], " \t\u00a0"))
	if below := ownLine(rest[operator:]); below > 0 && operator > 0 {
		if operator += below; !strings.Contains(rest[:operator], "```") {
			// An empty setting is followed by the next one.
			if how == assigned {
				return Span{}, false
			}
			how = spoken
		}
	}
	return secretValue(text, start+operator, name.role, how.given(name))
}

// valueField measures what leads from the name of a name and value pair to its value, in YAML, JSON, XML or a command.
func valueField(text string) int {
	rest := strings.TrimLeft(text, ", \t\r\n\"")
	for _, field := range []string{"value", "Value", "--value", "--body"} {
		if tail, found := strings.CutPrefix(rest, field); found {
			tail = strings.TrimPrefix(tail, `"`)
			if hasAnyPrefix(tail, ":", "=") || field[0] == '-' && strings.HasPrefix(tail, " ") {
				return len(text) - len(strings.TrimLeft(tail[1:], " "))
			}
		}
	}
	return 0
}

// fallback measures the way to what a setting is when it is not set: after ||, ?? or "or", or in Terraform's default.
func fallback(text string) int {
	rest := strings.TrimLeft(text, ") ")
	if block, _, _ := strings.Cut(text, "}"); strings.HasPrefix(block, "{") {
		if at := strings.Index(block, " default "); at >= 0 {
			return len(text) - len(strings.TrimLeft(text[at+len(" default "):], " ="))
		}
	}
	if hasAnyPrefix(rest, "|| ", "?? ", "?: ", "or ") {
		return len(text) - len(rest) + len("|| ")
	}
	return 0
}

// typeAnnotation measures the " string =" of a declaration.
func typeAnnotation(text string) int {
	rest := strings.TrimLeft(text, " &")
	if tail := rest[letter.run(rest):]; strings.HasPrefix(tail, " = ") {
		return len(text) - len(tail) + len(" =")
	}
	return 0
}

// ownLine measures the way to a value that has a later line to itself, as in a code block or after YAML's | and >.
func ownLine(text string) int {
	head, rest, broken := strings.Cut(text, "\n")
	if !broken || strings.Trim(head, "|>-\r") != "" && !strings.HasPrefix(head, "```") {
		return 0
	}
	if rest = strings.TrimLeft(rest, " \t\r\n"); strings.HasPrefix(rest, "```") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	line, _, _ := strings.Cut(rest, "\n")
	if strings.ContainsAny(strings.TrimRight(line, "= \r"), " =:") {
		return 0
	}
	return len(text) - len(rest)
}

// linkingWords measures the words that lead from a name to its value: "is", or "for the staging box is now".
func linkingWords(text string) int {
	qualified := hasAnyPrefix(text, "for ", "of ", "on ", "to ", "in ", "from ")
	width, linked := 0, 0
	for i, word := range strings.SplitAfterN(text, " ", 9) {
		width += len(word)
		if strings.HasPrefix(word, "is:") {
			return width - len(word) + len("is:")
		}
		switch strings.TrimRight(word, ": ") {
		case "is", "was", "to", "now", "set", "still", "changed", "will", "be", "=", "-", "->", "→", "—", "–":
			linked = width
			continue
		}
		if qualified && i > 0 && strings.HasSuffix(word, ": ") {
			return width
		}
		if !qualified || linked > len("to ") || strings.ContainsAny(word, ",;\n") || strings.HasSuffix(word, ". ") {
			break
		}
	}
	return linked
}
