package secrets

import "strings"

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
		return afterLogin(text, at, end)
	case "in":
		if hasAnySuffix(text[:at], "og ", "ogged ", "ign ", "igned ") {
			return afterLogIn(text, end)
		}
	case "from", "to":
		return rotated(text, end)
	case "auth", "HTTPBasicAuth", "BasicAuth", "SetBasicAuth", "basicAuth", "authenticate", "getConnection", "NetworkCredential", "PlainCredentials", "UsernamePasswordCredentials":
		return lastArgument(text, end)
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

// afterLogin matches the secret that follows a word such as "login", in code, a command or prose.
func afterLogin(text string, at, end int) (Span, bool) {
	switch {
	case text[end] == '(':
		return lastArgument(text, end)
	case strings.HasSuffix(text[:at], "vault "):
		return secretValue(text, end+1, token, listed)
	}
	for _, link := range []string{": ", " are ", " is ", " with ", " as "} {
		if strings.HasPrefix(text[end:], link) {
			return login(text, end+len(link), "/:", spoken)
		}
	}
	return Span{}, false
}

// afterLogIn matches the password in "log in with admin/...", also where a place is named between.
func afterLogIn(text string, end int) (Span, bool) {
	line, _, _ := strings.Cut(after(text, end), "\n")
	for _, link := range []string{" with ", " as "} {
		if place, _, found := strings.Cut(line, link); found && (place == "" || hasAnyPrefix(place, " to ", " at ", " on ") && strings.Count(place, " ") <= 4) {
			at := end + len(place) + len(link)
			if span, ok := login(text, at, "/:", spoken); ok {
				return span, true
			}
			if span, ok := afterUser(text, at); ok {
				return span, true
			}
		}
	}
	return Span{}, false
}

// afterUser matches the password in "admin with ..." or "admin and ...", which has to look like one.
func afterUser(text string, at int) (Span, bool) {
	user, rest, _ := strings.Cut(after(text, at), " ")
	link, _, more := strings.Cut(rest, " ")
	if !more || link != "with" && link != "and" {
		return Span{}, false
	}
	span, ok := secretValue(text, at+len(user)+len(link)+2, password, spoken)
	return span, ok && looksChosen(text[span.Start:span.End]) && !digit.all(text[span.Start:span.End])
}

// rotated matches either value in "the password was changed from ... to ...".
func rotated(text string, end int) (Span, bool) {
	lead, _, isAChange := strings.Cut(before(text, end+1), " from ")
	if !isAChange || !containsAny(lead, "hanged", "otated", "pdated", "eset") || !containsAny(lead, "assword", "assphrase") {
		return Span{}, false
	}
	span, ok := secretValue(text, end+1, password, spoken)
	return span, ok && looksChosen(text[span.Start:span.End])
}

// lastArgument matches the password in a call that takes it last, after a user's name.
func lastArgument(text string, end int) (Span, bool) {
	call, _, _ := strings.Cut(after(text, end), "\n")
	call, _, closed := strings.Cut(call, ")")
	comma := max(strings.LastIndex(call, `, "`), strings.LastIndex(call, ", '"))
	if !closed || comma < 0 || !strings.HasPrefix(strings.TrimPrefix(call, "="), "(") {
		return Span{}, false
	}
	return quotedValue(text, end+comma+len(", "), password)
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
