package secrets

import (
	"slices"
	"strings"
)

// A role is what a name says about its value.
type role int

const (
	none       role = iota
	key             // "key" alone, which is usually a map's or a cache's
	ownKey          // "key" after a word that may be a vendor's name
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
	setter   bool // setName(...)
	foreign  bool // not English, so the words that lead to its value are not known
}

// nameEndingAt reads the name whose last word is text[at:end].
func nameEndingAt(text string, at, end int) name {
	if !endsLikeName(text[at:end]) && !isAssignedTo(text[end:]) {
		return name{}
	}
	near := text[max(0, end-64):end]
	full := near[len(near)-base64URL.runBack(near):]
	lead := strings.ToLower(near[:len(near)-len(full)])
	n := name{
		role:     roleOf(lead, full),
		variable: !lower.any(full),
		flag:     strings.HasPrefix(full, "--"),
		element:  strings.HasSuffix(lead, "<"),
		setter:   hasAnyPrefix(full, "set", "Set", "with", "With"),
	}
	switch folded := strings.ToLower(full); {
	case n.role == key && hasAnySuffix(lead, "?", "&"):
		n.role = token // in a URL, where an id would have a better name
	case n.role != none:
	case hasAnySuffix(folded, "passwort", "kennwort", "wachtwoord", "senha", "contrasena", "sandi", "sandinya", "passwordnya") || folded == "passe" && strings.HasSuffix(lead, "mot de "):
		n.role, n.foreign = password, true
	case isAssignedTo(text[end:]):
		n.role = roleOfVariant(lead, full)
	}
	return n
}

func isAssignedTo(rest string) bool {
	return rest != "" && (rest[0] == '=' || rest[0] == ':' || rest[0] == '"' && strings.HasPrefix(rest, `":`) || rest[0] == ' ' && strings.HasPrefix(rest, " ="))
}

// endsLikeName turns most words away by their last three letters.
func endsLikeName(word string) bool {
	const small = 0x20
	n := len(word)
	if n >= 2 && word[n-2]|small == 'p' && word[n-1]|small == 'w' {
		return true
	}
	if n < 3 {
		return false
	}
	switch string([]byte{word[n-3] | small, word[n-2] | small, word[n-1] | small}) {
	case "ord", "swd", "pwd", "ass", "ase", "sse", "ret", "ken", "key", "ial", "als", "uth", "sig", "alt", "pat", "ort", "nha", "ndi", "nya":
		return true
	}
	return false
}

// roleOfVariant reads a name with a word after the one that matters. DB_PASSWORD_PROD and API_KEY_2 are
// secrets as much as their stems are; with any other word, as in API_KEY_EU or SECRET_NAME, the value has to prove it.
func roleOfVariant(lead, name string) role {
	stem := name[:len(name)-digit.runBack(name)]
	if stem == name {
		if stem = name[:len(name)-lower.runBack(name)]; stem == name {
			stem = name[:len(name)-upper.runBack(name)]
		} else if upper.runBack(stem) > 0 {
			stem = stem[:len(stem)-1]
		}
	}
	word := strings.ToLower(name[len(stem):])
	if word == "keys" || word == "secrets" || word == "passwords" {
		return min(token, roleOf(lead, name[:len(name)-1]))
	}
	if stem = strings.TrimRight(stem, "_-"); stem == "" {
		return none
	}
	r := roleOf(lead, stem)
	switch word {
	case "prod", "production", "live", "staging", "stage", "dev", "test", "qa", "local", "ci", "old", "new", "backup", "primary", "secondary", "value":
		return r
	case "id", "hash", "sha", "digest", "fingerprint", "name", "ref", "version":
		return none
	}
	if digit.all(word) {
		return r
	}
	return min(key, r)
}

// roleOf tells what a name is for; lead is the text before it, in lower case.
func roleOf(lead, name string) role {
	folded := strings.ToLower(name)
	if !containsAny(folded, "pass", "pw", "secret", "token", "key", "cred", "auth", "sig", "salt", "pat", "psk", "pin", "mnemonic", "sess", "login") {
		return none
	}
	qualified := !alphanumeric.all(name) || upper.any(name[1:]) && lower.any(name)
	// lastWord tells DB_PASS and dbPass from "bypass".
	lastWord := func(word string) bool {
		head, ok := strings.CutSuffix(folded, word)
		return ok && (head == "" || !letter.has(head[len(head)-1]) || upper.has(name[len(head)]) && lower.has(name[len(head)-1]))
	}
	switch {
	case strings.HasSuffix(lead, "/etc/"):
		return none
	case hasAnySuffix(folded, "password", "passwd", "passphrase", "requirepass", "passcode", "storepass", "keypass", "bindpw", "rootpw"), name == "PIN", lastWord("psk"), lastWord("mnemonic") && !lower.any(name), lastWord("pwd"), lastWord("pw"):
		return password
	case lastWord("pass"):
		if !qualified && containsAny(lead, "user: ", "username: ", "login: ") || hasAnySuffix(lead, "-passin ", "-passout ", " -pass ") || qualified && containsAny(folded, "db", "sql", "user", "admin", "root", "smtp", "mail", "redis", "auth", "ftp", "mq", "pg", "mongo", "database", "ssh", "sudo", "become", "vault", "proxy", "ldap", "wifi") {
			return password
		}
		return token
	case hasAnySuffix(folded, "secret", "secret_key_base"):
		return credential
	case strings.HasSuffix(folded, "token"):
		return roleByQualifier(lead+strings.TrimSuffix(folded, "token"), token, qualified && !lower.any(name))
	case strings.HasSuffix(folded, "key"):
		if head := strings.TrimSuffix(folded, "key"); !containsAny(head, "pub", "idempotency", "cache") {
			return roleByQualifier(lead+head, roleOfKey(wordsOf(lead[strings.LastIndexAny(lead, "\n,;:({")+1:]+name)), false)
		}
	case lastWord("credential"), lastWord("credentials"), lastWord("auth"), lastWord("sig"), hasAnySuffix(folded, "amz-signature", "goog-signature"),
		folded == "login" && strings.HasSuffix(lead, "sonar."),
		qualified && (lastWord("salt") || lastWord("pat")):
		return token
	case hasAnySuffix(folded, "sessionid", "sessid"), strings.HasSuffix(name, "_session"):
		return ownKey // a cookie, unless it is the UUID of an agent's conversation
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

// roleOfKey reads the words that end in "key". That of a map, a table or a key ring may well be a hash; one with any other owner is a service's.
func roleOfKey(words []string) role {
	if len(words) < 2 || words[len(words)-1] != "key" {
		return key
	}
	switch owner := words[len(words)-2]; owner {
	case "the", "this", "that", "its", "each", "every", "same", "whose", "with", "under", "for", "and", "missing", "unknown", "duplicate", "const", "let", "var", "string",
		"primary", "foreign", "unique", "composite", "partition", "sort", "shard", "row", "index", "lookup", "map", "hash", "object", "storage", "file", "blob", "item", "entry",
		"record", "node", "cache", "redis", "lock", "dedup", "dedupe", "idempotency", "routing", "message", "group", "job", "build", "commit", "content", "public",
		"gpg", "pgp", "host", "ssh", "kms":
		return key
	default:
		if mine := words[max(0, len(words)-3):]; slices.Contains(mine, "my") || slices.Contains(mine, "our") {
			return token
		}
		if len(owner) < 3 {
			return key
		}
		return ownKey
	}
}
