package secrets

import "strings"

// byContext returns the secret that the word text[at:end] announces, which lies further on.
func byContext(text string, at, end int, name name) (Span, bool) {
	word, rest := text[at:end], text[end:]
	switch {
	case rest == "":
		return Span{}, false
	case rest[0] == ':' && strings.HasPrefix(rest, "://"):
		return urlPassword(text, end+len("://"))
	case at > 0 && text[at-1] == '-':
		if span, ok := flagPassword(text, at, end); ok {
			return span, true
		}
	}
	if span, ok := byKeyword(text, at, end); ok || name.role == none {
		return span, ok
	}
	if span, ok := namedValue(text, end, name); ok {
		return span, true
	}
	switch {
	case name.foreign:
		return looseValue(text, end, name.role)
	case word == "password" && strings.Contains(text[max(0, at-reach):at], "machine ") && strings.Contains(text[max(0, at-40):at], "login ") && rest[0] == ' ':
		return secretValue(text, end+1, password, listed) // .netrc
	}
	return Span{}, false
}

// byKeyword returns the secret that a word of some header, language or command announces.
func byKeyword(text string, at, end int) (Span, bool) {
	switch word, rest := text[at:end], text[end:]; word {
	case "Bearer", "bearer", "Basic":
		return headerValue(text, end, word)
	case "Authorization", "authorization":
		return authorization(text, end)
	case "Cookie", "cookie":
		return cookie(text, end)
	case "IDENTIFIED", "identified":
		if hasAnyPrefix(rest, " BY '", ` BY "`, " by '", ` by "`) && containsAny(strings.ToLower(before(text, at)), "user ", "grant ") {
			return secretValue(text, end+len(" BY "), password, assigned)
		}
	case "creds", "credentials", "Credentials", "login", "Login":
		for _, link := range []string{": ", " are ", " is ", " with ", " as "} {
			if strings.HasPrefix(rest, link) {
				return login(text, end+len(link), "/:", spoken)
			}
		}
	case "auth", "HTTPBasicAuth", "BasicAuth", "SetBasicAuth":
		if user, _, found := strings.Cut(after(text, end), ", "); found && hasAnyPrefix(strings.TrimPrefix(user, "="), `("`, "('") && !strings.Contains(user, ")") {
			return quotedValue(text, end+len(user)+len(", "), password)
		}
	case "SecureString":
		return argument(text, end, 1)
	case "user", "password":
		if hasAnySuffix(text[:at], "rabbitmqctl add_", "rabbitmqctl change_") {
			return argument(text, end, 2)
		}
	case "htpasswd":
		if hasAnyPrefix(rest, " -b", " -cb", " -Bb") {
			return argument(text, end, 3)
		}
	case "echo":
		return piped(text, end)
	case "sqlplus", "thin":
		return oracleLogin(text, end)
	case "5432", "5433", "6432":
		return pgpass(text, at, end)
	case "code":
		if hasAnySuffix(text[:at], "?", "&") && rest[0] == '=' {
			return secretValue(text, end+1, key, listed)
		}
	case "d": // the private part of a JSON web key
		if value := strings.TrimLeft(after(text, end), `": `); strings.HasPrefix(rest, `":`) && base64URL.run(value) >= 43 {
			return secretValue(text, end+len(after(text, end))-len(value), key, listed)
		}
	case "Lines": // a PuTTY key
		if from := end + len(": ") + digit.run(rest[min(2, len(rest)):]); strings.HasSuffix(text[:at], "Private-") && strings.HasPrefix(rest, ": ") {
			stop := keyBodyEnd(text, from)
			return Span{from + 1, stop, "private-key"}, stop > from+1
		}
	}
	return Span{}, false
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
	case strings.HasPrefix(rest, ">") && name.element, strings.HasPrefix(rest, "| "):
		operator = 1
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
	qualified := hasAnyPrefix(text, "for ", "of ", "on ", "to ", "in ")
	width, linked := 0, 0
	for i, word := range strings.SplitAfterN(text, " ", 9) {
		width += len(word)
		if strings.HasPrefix(word, "is:") {
			return width - len(word) + len("is:")
		}
		switch strings.TrimRight(word, ": ") {
		case "is", "was", "to", "now", "set", "still", "changed", "=", "-", "->", "→", "—", "–":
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

// authorization matches the credentials of an Authorization header, whatever its scheme.
func authorization(text string, end int) (Span, bool) {
	rest := after(text, end)
	value := strings.TrimLeft(rest, "\"':= ")
	if !strings.ContainsAny(rest[:len(rest)-len(value)], ":=") {
		return Span{}, false
	}
	at := end + len(rest) - len(value)
	if scheme := letter.run(value); scheme < 12 && strings.HasPrefix(value[scheme:], " ") {
		at += scheme + 1
	}
	span, ok := secretValue(text, at, credential, listed)
	span.Kind = "authorization"
	return span, ok
}

// headerValue matches what follows "Bearer" or "Basic", which are also ordinary words.
func headerValue(text string, end int, scheme string) (Span, bool) {
	value, ok := strings.CutPrefix(after(text, end), " ")
	const token = dotted | base64
	value = value[:token.run(value)]
	if !ok || len(value) < 16 || !looksRandom(value) || isPlaceholder(value) || scheme == "Basic" && (!base64.all(value) || len(value)%4 != 0) {
		return Span{}, false
	}
	stop := end + 1 + token.run(text[end+1:])
	return Span{end + 1, stop - dot.runBack(text[:stop]), "authorization"}, true
}

// cookie matches the first value in a Cookie header that looks like a session.
func cookie(text string, end int) (Span, bool) {
	header, ok := strings.CutPrefix(after(text, end), ": ")
	at := end + len(": ")
	for pair := range strings.SplitAfterSeq(header, "; ") {
		name := dotted.run(pair)
		if !ok || !strings.HasPrefix(pair[name:], "=") {
			break
		}
		if span, found := secretValue(text, at+name+1, token, listed); found {
			span.Kind = "cookie"
			return span, true
		}
		at += len(pair)
	}
	return Span{}, false
}
