package secrets

import (
	"bytes"
	encoding "encoding/base64"
	"strings"
)

// shortestToken is the length of the shortest secret that is known by its shape.
const shortestToken = 18

// byShape returns the secret that starts with the word text[at:end] and needs no name to be known.
func byShape(text string, at, end int) (Span, bool) {
	if len(text)-at < shortestToken {
		return Span{}, false
	}
	if span, ok := providerToken(text, at); ok {
		return span, true
	}
	word := text[at:end]
	switch {
	case word == "BEGIN":
		return privateKey(text, at)
	case len(word) == 2 && word[0] == '2' && strings.HasSuffix(text[:at], "$"):
		return bcryptHash(text, at, end)
	case len(word) <= 5 && strings.HasSuffix(word, "Q") && text[end] == '~':
		return azureSecret(text, end)
	case len(word) < 8:
		return Span{}, false
	case strings.HasPrefix(word, "eyJ"):
		return dottedToken(text, at, "jwt", 10, 8, 0)
	case strings.HasPrefix(word, "LS0tLS1CRUdJTi"):
		// A whole PEM file in base64, as Kubernetes keeps one. Certificates start the same way.
		head, _ := encoding.StdEncoding.DecodeString(text[at:min(len(text), at+48)])
		if bytes.Contains(head, []byte(" PRIVATE")) {
			return Span{at, at + base64.run(text[at:]), "private-key"}, true
		}
	case strings.HasPrefix(text[end:], ":AA"):
		return telegramToken(text, at, end)
	case len(word) >= 24 && len(word) <= 28 && hasAnyPrefix(word, "M", "N", "O") && looksRandom(word):
		return dottedToken(text, at, "discord-token", 24, 6, 27)
	case len(word) == 32 && hex.all(word) && strings.HasPrefix(text[end:], "-us"):
		region := digit.run(text[end+len("-us"):])
		return Span{at, end + len("-us") + region, "mailchimp-key"}, region > 0
	}
	return Span{}, false
}

// dottedToken matches base64 parts joined by dots, each of at least the given length.
func dottedToken(text string, at int, kind string, shortest ...int) (Span, bool) {
	if at > 0 && (dash | underscore).has(text[at-1]) && base64URL.runBack(before(text, at)) == reach {
		return Span{}, false // deep inside a run that was already measured
	}
	end := at
	for i, length := range shortest {
		if i > 0 {
			if !strings.HasPrefix(text[end:], ".") {
				return Span{}, false
			}
			end++
		}
		part := base64URL.run(text[end:])
		if part < length {
			return Span{}, false
		}
		end += part
	}
	end += dotted.run(text[end:]) // an encrypted token has five parts
	return Span{at, end - dot.runBack(text[:end]), kind}, true
}

// bcryptHash matches $2b$12$ and 53 characters, from which a weak password can be had.
func bcryptHash(text string, at, end int) (Span, bool) {
	const cost, length = len("$12$"), 53
	rest := after(text, end)
	found := len(rest) > cost && rest[0] == '$' && rest[cost-1] == '$' && (base64|dot).run(rest[cost:]) >= length
	return Span{at - 1, end + cost + length, "password-hash"}, found
}

// azureSecret matches a client secret of Microsoft Entra: three characters, a digit, "Q~" and 31 or more.
func azureSecret(text string, tilde int) (Span, bool) {
	const head = len("abc8Q")
	rest := after(text, tilde)
	body := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '~' || r < 0x80 && dotted.has(byte(r)) }))
	found := tilde >= head && digit.has(text[tilde-2]) && body > 31 && dotted.all(strings.ReplaceAll(text[tilde-head:tilde], "~", ""))
	return Span{tilde - head, tilde + body, "azure-secret"}, found
}

func telegramToken(text string, at, end int) (Span, bool) {
	id := strings.TrimPrefix(text[at:end], "bot")
	body := base64URL.run(text[end+1:])
	return Span{end - len(id), end + 1 + body, "telegram-token"}, digit.all(id) && body >= 30
}

// privateKey matches a PEM or PGP block whose "BEGIN" is at the position, also one that is cut off,
// indented, or on one line with its breaks escaped. A header that is merely mentioned has no body.
func privateKey(text string, at int) (Span, bool) {
	label, _, closed := strings.Cut(after(text, at), "---")
	if !closed || !strings.Contains(label, " PRIVATE KEY") || !(upper | digit | blank).all(label) || !strings.HasSuffix(text[:at], "-") {
		return Span{}, false
	}
	from := at + len(label)
	from += dash.run(text[from:])
	end := keyBodyEnd(text, from)
	if end == from {
		return Span{}, false
	}
	if gap, footer, ok := strings.Cut(after(text, end), "-END"+label[len("BEGIN"):]); ok && !strings.Contains(gap, "[") && len(gap) < 100 {
		end += len(gap) + len("-END") + len(label) - len("BEGIN") + dash.run(footer)
	}
	return Span{at - dash.runBack(before(text, at)), end, "private-key"}, true
}

// keyBodyEnd returns where the last long run of base64 ends. Short runs between them are header fields.
func keyBodyEnd(text string, from int) int {
	const shortestLine = 20
	end := from
	for at := from; at < len(text) && at-end < reach && !strings.HasPrefix(text[at:], "---"); {
		run := base64.run(text[at:])
		switch {
		case run >= shortestLine:
			end = at + run
		case end > from && run > 0 && strings.HasPrefix(text[at+run:], " ") && !strings.HasPrefix(text[at+run:], " -"):
			return end // prose after a key that was cut off
		}
		at += max(run, 1)
	}
	return end
}

// urlToken matches the end of a URL that is itself the key: a webhook's, or one that follows an API's version directly.
func urlToken(text string, at int) (Span, bool) {
	url := after(text, at)
	if end := strings.IndexAny(url, " \t\r\n\"'`<>)?#"); end >= 0 {
		url = url[:end]
	}
	url = strings.TrimRight(url, "/.,")
	last := url[len(url)-base64URL.runBack(url):]
	path := url[:len(url)-len(last)]
	found := len(last) >= 32 && hasAnySuffix(path, "/v1/", "/v2/", "/v3/") && (isGenerated(last) || len(last) == 32 && hex.all(last)) ||
		len(last) >= 20 && containsAny(path, "hook.", "hooks.", "hook/", "hooks/") && strings.HasSuffix(path, "/") && isGenerated(last)
	return Span{at + len(path), at + len(url), token.kind()}, found
}

// urlPassword matches the password of scheme://user:password@host, where at is just past the slashes.
func urlPassword(text string, at int) (Span, bool) {
	authority := after(text, at)
	if end := strings.IndexAny(authority, " \t\r\n\"`<>"); end >= 0 {
		authority = authority[:end]
	}
	if user, _, found := strings.Cut(strings.Replace(authority, ":x-oauth-basic@", "@", 1), "@"); found && len(user) >= 20 && base64URL.all(user) && looksRandom(user) {
		return Span{at, at + len(user), "token"}, true
	}
	user, rest, _ := strings.Cut(authority, ":")
	first := strings.IndexByte(rest, '@')
	if first <= 0 || strings.ContainsAny(user, "/?#[") {
		return Span{}, false
	}
	if port := digit.run(rest); port > 0 && strings.IndexByte("/?#,", rest[port]) >= 0 || strings.Contains(user, "@") && strings.Contains(rest[:first], "/") {
		return Span{}, false // a port or a path, and then an @ further on
	}
	// People leave @ unescaped in a password, so it runs to the last one before the path.
	host, _, _ := strings.Cut(rest[first:], "/")
	if beyond, _, _ := strings.Cut(rest[first:], "?"); !strings.ContainsAny(host, ".:") && strings.Count(beyond, "@") > 1 {
		host = beyond // no host yet, so the slash is the password's too
	}
	host, _, _ = strings.Cut(host, ",")
	password := rest[:first+strings.LastIndexByte(host, '@')]
	start := at + len(user) + 1
	return Span{start, start + len(password), "url-password"}, !isPlaceholder(password)
}
