package secrets

import "strings"

// byContext returns the secret that the word text[at:end] announces, which lies further on.
func byContext(text string, at, end int) (Span, bool) {
	word, rest := text[at:end], text[end:]
	switch {
	case rest == "":
		return Span{}, false
	case rest[0] == ':' && strings.HasPrefix(rest, "://"):
		return urlPassword(text, end+len("://"))
	case at > 0 && text[at-1] == '-':
		if span, ok := commandPassword(text, at, end); ok {
			return span, true
		}
	}
	switch word {
	case "Bearer", "bearer", "Basic":
		return headerValue(text, end, word)
	case "Authorization", "authorization":
		return authorization(text, end)
	case "Cookie", "cookie":
		return cookie(text, end)
	case "IDENTIFIED":
		if strings.HasPrefix(rest, " BY '") {
			return secretValue(text, end+len(" BY "), password, assigned)
		}
	}
	if name := nameEndingAt(text, at, end); name.role != none {
		return namedValue(text, end, name)
	}
	return Span{}, false
}

// namedValue returns the value that is given to a name, if it is a secret.
func namedValue(text string, end int, name name) (Span, bool) {
	rest := after(text, end)
	// What closes the name in "name": , env['name'] = , **name**: and `name` is.
	rest = strings.TrimLeft(rest, "\"'`]*\\")
	closed := len(rest) < len(after(text, end))
	spaces := blank.run(rest)
	rest = rest[spaces:]
	var operator int
	how := listed
	switch {
	case hasAnyPrefix(rest, "==", "::"):
		return Span{}, false
	case hasAnyPrefix(rest, ":=", "=>"):
		operator = 2
	case strings.HasPrefix(rest, ":**"):
		operator = 3
	case strings.HasPrefix(rest, "："):
		operator = len("：")
	case strings.HasPrefix(rest, "="):
		operator = 1
		if spaces == 0 && !closed {
			if blank.run(rest[1:]) > 0 {
				return Span{}, false // set to nothing
			}
			how = assigned
		}
	case strings.HasPrefix(rest, ":"), strings.HasPrefix(rest, ">") && name.element, strings.HasPrefix(rest, "| "):
		operator = 1
	case spaces == 0:
		return Span{}, false
	default:
		how, operator = spoken, linkingWords(rest)
	}
	operator += blank.run(rest[operator:])
	// The value may have a code block to itself.
	if fence, inside, _ := strings.Cut(strings.TrimLeft(rest[operator:], "\r\n"), "\n"); strings.HasPrefix(fence, "```") && operator > 0 {
		if line, _, _ := strings.Cut(inside, "\n"); !strings.ContainsAny(strings.TrimSpace(line), " =") {
			operator = len(rest) - len(inside)
		}
	}
	return secretValue(text, end+len(after(text, end))-len(rest)+operator, name.role, how.given(name))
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
		case "is", "was", "to", "now", "set", "still", "changed", "=":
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

// commandPassword matches a password given by a short flag, to a program that is known to take one so.
func commandPassword(text string, at, end int) (Span, bool) {
	flag := text[at:end]
	if flag[0] != 'p' && flag != "u" && flag != "user" && flag != "a" {
		return Span{}, false
	}
	command := before(text, at)
	if !hasAnySuffix(command, " -", " --") {
		return Span{}, false
	}
	spaced := strings.HasPrefix(text[end:], " ")
	switch {
	case flag[0] == 'p' && strings.HasSuffix(command, " -") && containsAny(command, "mysql ", "mysqldump ", "mariadb ") && !strings.Contains(command, "docker run"):
		return secretValue(text, at+1, password, exact)
	case spaced && flag == "p" && (strings.HasSuffix(command, "sshpass -") || containsAny(command, "docker login ", "mongosh ")),
		spaced && flag == "a" && strings.Contains(command, "redis-cli "):
		return secretValue(text, end+1, password, exact)
	case spaced && flag[0] == 'u' && strings.Contains(command, "curl "):
		login, _, _ := strings.Cut(after(text, end+1), " ")
		if user, _, ok := strings.Cut(login, ":"); ok {
			return secretValue(text, end+1+len(user)+1, password, exact)
		}
	}
	return Span{}, false
}
