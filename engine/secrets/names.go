package secrets

import "strings"

// A role is what a name says about its value.
type role int

const (
	none       role = iota
	key             // "key" alone, which is usually a map's or a cache's
	token           // "token" alone, which may be a lexer's
	credential      // api_key, client_secret, GITHUB_TOKEN
	password        // chosen by a person, so it need not look random
)

func (r role) kind() string {
	switch r {
	case password:
		return "password"
	case token:
		return "token"
	default:
		return "secret"
	}
}

// A name is the identifier or word that a value is given to.
type name struct {
	role     role
	variable bool // in capitals, as in an environment
	flag     bool // --name
	element  bool // <name>
}

// nameEndingAt reads the name whose last word is text[at:end].
func nameEndingAt(text string, at, end int) name {
	if end-at < 2 || !endsLikeName(text[end-2]|0x20, text[end-1]|0x20) {
		return name{}
	}
	near := text[max(0, end-64):end]
	full := near[len(near)-base64URL.runBack(near):]
	lead := near[:len(near)-len(full)]
	return name{
		role:     roleOf(strings.ToLower(lead), full),
		variable: !lower.any(full),
		flag:     strings.HasPrefix(full, "--"),
		element:  strings.HasSuffix(lead, "<"),
	}
}

// endsLikeName turns most words away by their last two letters.
func endsLikeName(a, b byte) bool {
	switch string([]byte{a, b}) {
	case "rd", "wd", "ss", "se", "pw", "et", "en", "ey", "al", "ls", "th", "ig", "lt", "at":
		return true
	}
	return false
}

// roleOf tells what a name is for; lead is the text before it, in lower case.
func roleOf(lead, name string) role {
	folded := strings.ToLower(name)
	qualified := !alphanumeric.all(name) || upper.any(name[1:]) && lower.any(name)
	// lastWord tells DB_PASS and dbPass from "bypass".
	lastWord := func(word string) bool {
		head, ok := strings.CutSuffix(folded, word)
		return ok && (head == "" || !letter.has(head[len(head)-1]) || upper.has(name[len(head)]) && lower.has(name[len(head)-1]))
	}
	switch {
	case strings.HasSuffix(lead, "/etc/"):
		return none
	case hasAnySuffix(folded, "password", "passwd", "passphrase", "requirepass"), lastWord("pwd"), lastWord("pw"):
		return password
	case lastWord("pass"):
		if qualified && containsAny(folded, "db", "sql", "user", "admin", "root", "smtp", "mail", "redis", "auth", "ftp", "mq", "pg", "mongo", "database") {
			return password
		}
		return token
	case hasAnySuffix(folded, "secret", "secret_key_base"):
		return credential
	case strings.HasSuffix(folded, "token"):
		return roleByQualifier(lead+strings.TrimSuffix(folded, "token"), token, qualified && !lower.any(name))
	case strings.HasSuffix(folded, "key"):
		if head := strings.TrimSuffix(folded, "key"); !containsAny(head, "pub", "idempotency", "cache") {
			return roleByQualifier(lead+head, key, false)
		}
	case lastWord("credential"), lastWord("credentials"), lastWord("auth"), lastWord("sig"), qualified && (lastWord("salt") || lastWord("pat")):
		return token
	}
	return none
}

func roleByQualifier(head string, alone role, variable bool) role {
	head = strings.TrimRight(head, "_-. ")
	switch {
	case hasAnySuffix(head, "page", "next", "continuation", "cancellation", "pad", "eos", "bos", "unk", "max", "public"):
		return none
	case variable || hasAnySuffix(head, "api", "access", "secret", "private", "auth", "bearer", "refresh", "session", "bot", "app",
		"signing", "encryption", "master", "account", "license", "licence", "client", "service", "role", "admin", "subscription", "deploy"):
		return credential
	}
	return alone
}
