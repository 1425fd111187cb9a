package secrets

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These rules know a secret by its place in a file or a sentence, where no name leads straight to it.

// behind returns the secret that lies before the word text[at:end], which gives it away.
func behind(text string, at, end int) (Span, bool) {
	switch text[at:end] {
	case "tcp", "unix": // a MySQL DSN: user:password@tcp(host)
		if strings.HasSuffix(text[:at], "@") && strings.HasPrefix(text[end:], "(") {
			field := lastField(before(text, at-1))
			if _, secret, found := strings.Cut(field, ":"); found && !containsAny(field, "://", markerOpen) {
				return Span{at - 1 - len(secret), at - 1, "url-password"}, len(secret) >= 4 && !isPlaceholder(secret)
			}
		}
	case "as", "is":
		return namedAfterwards(text, at, end)
	}
	return Span{}, false
}

func lastField(text string) string { return text[strings.LastIndexAny(text, " \t")+1:] }

// namedAfterwards matches the value in "use VALUE as the password" and "VALUE is my API key".
func namedAfterwards(text string, at, end int) (Span, bool) {
	if !hasAnyPrefix(text[end:], " the ", " my ", " our ", " your ") || !strings.HasSuffix(text[:at], " ") {
		return Span{}, false
	}
	field := lastField(before(text, at-1))
	if !digit.any(field) {
		return Span{}, false
	}
	for range 4 {
		from := end + blank.run(after(text, end))
		if end = from + alphanumeric.run(after(text, from)); end == from {
			break
		}
		// In "the password hash" or "the token parser", the name only describes another word.
		rest := text[end:]
		last := !strings.HasPrefix(rest, " ") || hasAnyPrefix(rest, " for ", " and ", " to ", " on ", " in ", " of ")
		if name := nameEndingAt(text, from, end); name.role >= token && last {
			return secretValue(text[:at-1], at-1-len(field), name.role, spoken)
		}
	}
	return Span{}, false
}

// pgpass matches the password of a line host:port:database:user:password, where the port ends at the position.
func pgpass(text string, at, end int) (Span, bool) {
	line, _, _ := strings.Cut(after(text, end), " ")
	fields := strings.SplitN(line, ":", 4)
	if len(fields) < 4 || fields[0] != "" || !strings.HasSuffix(text[:at], ":") {
		return Span{}, false
	}
	if database, user := fields[1], fields[2]; !dotted.all(database) && database != "*" || !dotted.all(user) || !letter.any(user) {
		return Span{}, false
	}
	return secretValue(text, end+len(line)-len(fields[3]), password, exact)
}

// column returns the secrets in the column of a Markdown table whose heading is the name that ends at the position.
func column(text string, end int, r role) (spans []Span) {
	head := before(text, end)
	if len(head) == reach || !strings.HasPrefix(strings.TrimLeft(head, " "), "|") {
		return nil
	}
	_, body, _ := strings.Cut(after(text, end), "\n")
	if !isTableRule(body) {
		return nil
	}
	at, place := end+len(after(text, end))-len(body), strings.Count(head, "|")
	for line := 0; ; line++ {
		row, _, more := strings.Cut(after(text, at), "\n")
		cells := strings.SplitN(row, "|", place+1)
		// A second rule is the next table's, which keeps the work linear.
		if len(cells) <= place || line > 0 && isTableRule(row) {
			break
		}
		if span, ok := secretValue(text, at+len(row)-len(cells[place])+blank.run(cells[place]), r, spoken); ok {
			spans = append(spans, span)
		}
		if at += len(row) + 1; !more {
			break
		}
	}
	return spans
}

func isTableRule(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, "|: "), "--") }

// kubernetesSecret returns the values under the data or stringData, at text[at:end], of a manifest of kind Secret.
func kubernetesSecret(text string, at, end int) (spans []Span) {
	indent := before(text, at)
	if !blank.all(indent) || !hasAnyPrefix(text[end:], ":\n", ":\r\n") {
		return nil
	}
	how := listed
	if text[at:end] == "data" {
		how = exact // encoded, so that it does not show what it is
	}
	from := end + strings.IndexByte(text[end:], '\n') + 1
	for line := range strings.Lines(text[from:]) {
		name, _, paired := strings.Cut(line, ": ")
		if !paired || blank.run(line) <= len(indent) {
			break
		}
		if span, ok := secretValue(text, from+len(name)+len(": "), credential, how); ok {
			spans = append(spans, span)
		}
		from += len(line)
	}
	// People write the kind above the data, and kubectl prints it just below.
	above := text[max(0, at-4*reach):at]
	kind := above[max(0, strings.LastIndex(above, "kind: ")):]
	if below := strings.TrimLeft(after(text, from), " "); strings.HasPrefix(below, "kind: ") {
		kind = below
	}
	if !hasAnyPrefix(kind, "kind: Secret\n", "kind: Secret\r") && kind != "kind: Secret" {
		return nil
	}
	return spans
}

// awsSecret matches the secret half of a key pair, which follows the access key with no name of its own.
func awsSecret(text string, at int) (Span, bool) {
	const length, farthest = 40, 60
	rest := after(text, at)
	for i := 0; i < min(len(rest), farthest); i++ {
		run := (alphanumeric | base64Mark).run(rest[i:])
		if word := rest[i : i+run]; run == length && !hex.all(word) && !strings.Contains(word, "=") && looksRandom(word) {
			return Span{at + i, at + i + run, "secret"}, true
		}
		i += run
	}
	return Span{}, false
}

// foreignNames are words for a password or a key that are not ASCII. Those that are, roleOf knows.
var foreignNames = []struct {
	word string
	role role
}{
	{"密码", password}, {"密碼", password}, {"口令", password}, {"パスワード", password}, {"비밀번호", password}, {"암호", password},
	{"пароль", password}, {"Пароль", password}, {"ña", password}, {"ło", password}, {"şifre", password}, {"Şifre", password}, {"ật khẩu", password},
	{"密钥", token}, {"秘钥", token}, {"金鑰", token}, {"令牌", token}, {"キー", token}, {"トークン", token}, {"토큰", token},
	{"ключ", token}, {"Ключ", token}, {"токен", token}, {"Токен", token},
}

// byForeignName returns the secret that a name starting at the position announces.
func byForeignName(text string, at int) (Span, bool) {
	for _, name := range foreignNames {
		if name.word[0] != text[at] || !strings.HasPrefix(text[at:], name.word) {
			continue
		}
		// Three of them are what is left of a word after its ASCII start.
		if name.word[0] == "ñ"[0] && !strings.HasSuffix(text[:at], "ontrase") || name.word == "ło" && !hasAnySuffix(text[:at], "has", "Has") {
			continue
		}
		return looseValue(text, at+len(name.word), name.role)
	}
	return Span{}, false
}

// looseValue matches the first word that looks like a secret in the rest of a short clause, whatever its grammar.
func looseValue(text string, at int, r role) (Span, bool) {
	const farthest = 24 // characters
	rest := after(text, at)
	for i, seen := 0, 0; i < len(rest) && seen < farthest; seen++ {
		c, width := utf8.DecodeRuneInString(rest[i:])
		switch {
		case strings.ContainsRune("\n.,;。，；、[", c):
			return Span{}, false
		case c < utf8.RuneSelf && !unicode.IsSpace(c) && !strings.ContainsRune(":=*", c):
			width = len(rest[i:]) - len(strings.TrimLeftFunc(rest[i:], func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsSpace(r) }))
			if span, ok := secretValue(text[:at+i+width], at+i, r, spoken); ok {
				return span, true
			}
			if strings.ContainsAny(rest[i:i+width], ".,;[") {
				return Span{}, false
			}
			seen += width - 1
		}
		i += width
	}
	return Span{}, false
}

// strongPassword matches the first word within reach that has all that password rules ask for: both cases, a digit and a symbol.
func strongPassword(text string, at int) (Span, bool) {
	rest := after(text, at)
	for i := 0; i < len(rest); i++ {
		size := 0
		for i+size < len(rest) && (base64URL.has(rest[i+size]) || strings.IndexByte("!@#$%^&*+", rest[i+size]) >= 0) {
			size++
		}
		word := strings.Trim(rest[i:i+size], "*")
		starts := hasAnySuffix(rest[:i], " ", "\t", "\n", `"`, "'", "`")
		if len(word) >= 8 && isMixedCase(word) && digit.any(word) && strings.ContainsAny(word[1:], "!@#$%^*") && letter.has(word[0]) && starts {
			start := at + i + strings.Index(rest[i:], word)
			if v := readValue(text, start, spoken); v.text == word && !isPlaceholder(word) {
				return Span{start, start + len(word), password.kind()}, true
			}
		}
		i += size
	}
	return Span{}, false
}
