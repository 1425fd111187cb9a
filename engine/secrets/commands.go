package secrets

import "strings"

// passwordFlags are the short flags by which programs take a password. A joined one has no space before its value.
var passwordFlags = []struct {
	flag     byte
	joined   bool
	programs []string
}{
	{'p', true, []string{"mysql ", "mysqldump ", "mysqladmin ", "mariadb ", "7z "}},
	{'p', false, []string{"docker login ", "podman login ", "registry login ", "az login ", "oc login ", "mongo ", "mongosh ", "mongodump ", "mongorestore "}},
	{'P', false, []string{"sqlcmd ", "bcp ", "zip ", "mosquitto_pub ", "mosquitto_sub ", "ipmitool "}},
	{'a', false, []string{"redis-cli ", "valkey-cli "}},
	{'w', false, []string{"ldapsearch ", "ldapadd ", "ldapmodify "}},
}

// flagPassword matches a password given by the flag text[at:end], to a program that is known to take one so.
func flagPassword(text string, at, end int) (Span, bool) {
	flag := text[at:end]
	if !hasAnySuffix(text[:at], " -", " --") {
		return Span{}, false
	}
	command := commandBefore(text, at)
	spaced, short := strings.HasPrefix(text[end:], " "), strings.HasSuffix(command, " -")
	if strings.Contains(command, "curl ") && (flag == "user" || short && flag[0] == 'u') {
		if spaced || flag == "user" {
			return login(text, min(len(text), end+1), ":", exact)
		}
		return login(text, at+1, ":", exact)
	}
	if spaced && flag == "U" && containsAny(command, "smbclient ", "rpcclient ") {
		return login(text, end+1, "%", exact)
	}
	if !short {
		return Span{}, false
	}
	if spaced && flag == "p" && strings.HasSuffix(command, "sshpass -") {
		return secretValue(text, end+1, password, exact)
	}
	for _, known := range passwordFlags {
		switch {
		case known.flag != flag[0] || !containsAny(command, known.programs...) || strings.Contains(command, "docker run"):
		case known.joined:
			return secretValue(text, at+1, password, exact)
		case spaced && len(flag) == 1:
			return secretValue(text, end+1, password, exact)
		}
	}
	return Span{}, false
}

// commandBefore is before, with the lines that a backslash continues.
func commandBefore(text string, at int) string {
	near := strings.ReplaceAll(strings.ReplaceAll(text[max(0, at-reach):at], "\\\r\n", " "), "\\\n", " ")
	return before(near, len(near))
}

// login matches the password of a user and a password with one of the separators between them, or a key that stands for both.
func login(text string, at int, separators string, how form) (Span, bool) {
	at += len(after(text, at)) - len(strings.TrimLeft(after(text, at), "\"'`"))
	rest := after(text, at)
	user := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '@' || r == '$' || r < 0x80 && dotted.has(byte(r)) }))
	gap := user + blank.run(rest[user:])
	if user == 0 || gap == len(rest) || strings.IndexByte(separators, rest[gap]) < 0 {
		return Span{}, false
	}
	if how == exact && (gap+1 == len(rest) || endsValue(rune(rest[gap+1]))) {
		return secretValue(text[:at+user], at, token, how)
	}
	return secretValue(text, at+gap+1+blank.run(rest[gap+1:]), password, how)
}

// argument matches a password that is the nth argument after a position, flags aside.
func argument(text string, at, n int) (Span, bool) {
	line, _, _ := strings.Cut(after(text, at), "\n")
	if !strings.HasPrefix(line, " ") {
		return Span{}, false
	}
	for word := range strings.SplitAfterSeq(line, " ") {
		if word != " " && !strings.HasPrefix(word, "-") {
			if n--; n == 0 {
				return secretValue(text, at, password, spoken)
			}
		}
		at += len(word)
	}
	return Span{}, false
}

// piped matches what echo hands to a program that reads a password.
func piped(text string, end int) (Span, bool) {
	line, _, _ := strings.Cut(after(text, end), "\n")
	echoed, reader, _ := strings.Cut(line, "|")
	at := end + len(echoed) - len(strings.TrimPrefix(strings.TrimLeft(echoed, " "), "-n "))
	switch {
	case strings.Contains(reader, "chpasswd"):
		return login(text[:end+len(echoed)], at, ":", exact)
	case containsAny(reader, "--password-stdin", "--with-token", "sudo -S", "passwd --stdin", "secret set ", "secret put "):
		return secretValue(text[:end+len(echoed)], at, password, exact)
	}
	return Span{}, false
}

// oracleLogin matches the password of user/password@database.
func oracleLogin(text string, end int) (Span, bool) {
	if login, _, found := strings.Cut(after(text, end), "@"); found && login != "" {
		if user, secret, found := strings.Cut(login[1:], "/"); found && identifier.all(user) && !strings.Contains(secret, " ") {
			return secretValue(text[:end+len(login)], end+len(login)-len(secret), password, exact)
		}
	}
	return Span{}, false
}
