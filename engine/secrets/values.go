package secrets

import (
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"
)

// A form is how a value is given to its name. The firmer it is, the less the value has to prove.
type form int

const (
	spoken   form = iota // the password is value
	listed               // password: value, or password = value
	assigned             // password=value, or --password value
	exact                // DB_PASSWORD=value
)

func (f form) given(n name) form {
	switch {
	case f == assigned && (n.variable || n.flag):
		return exact
	case f == listed && n.variable && n.role == credential:
		return assigned
	case f == spoken && n.flag, f == listed && n.element:
		return assigned
	}
	return f
}

// A value is what follows a name.
type value struct {
	text   string
	start  int
	quoted bool
	last   bool // nothing follows it on its line
}

// secretValue reads the value at a position, and returns it if a name of that role makes it a secret.
func secretValue(text string, at int, r role, how form) (Span, bool) {
	v := readValue(text, at, how)
	if len(v.text) < 4 {
		return Span{}, false
	}
	if literal := r == password && how == exact && isLiteral(v.text); !literal && (isPlaceholder(v.text) || isReference(v) || !v.isSecret(r, how)) {
		return Span{}, false
	}
	end := v.start + len(v.text)
	if r == password && isGrouped(text[v.start:]) {
		end = v.start + len(groupedPassword)
	}
	if len(v.text) > reach/2 && !v.quoted {
		end += (dotted | base64).run(text[end:])
	}
	return Span{v.start, end, r.kind()}, true
}

// isLiteral reports whether the value of a variable such as DB_PASSWORD is one, although it has the dots or brackets of code.
func isLiteral(text string) bool {
	code := containsAny(strings.ToLower(text), "pass", "pw", "secret", "env", "conf", "cred", "vault", "get", "redacted", "...", "/", "$", "{", "<", " ")
	return !code && (strings.ContainsAny(text, "([") && digit.any(text) && letter.any(text) && strings.ContainsAny(text, "!@#%^&*") ||
		strings.Count(text, ".") >= 2 && (lower|dot).all(text) && !isFiller(text))
}

// groupedPassword is how Google shows an app password, and how people paste it.
const groupedPassword = "abcd efgh ijkl mnop"

func isGrouped(text string) bool {
	line, _, _ := strings.Cut(after(text, 0), "\n")
	groups := strings.Split(strings.TrimSpace(line), " ")
	return len(groups) == 4 && !slices.ContainsFunc(groups, func(group string) bool { return len(group) != 4 || !lower.all(group) }) && line[0] != ' '
}

func readValue(text string, at int, how form) value {
	rest := after(text, at)
	for _, quote := range []string{`"""`, "'''", `\"`, `"`, `'`, "`", "**", "“"} {
		inner, ok := strings.CutPrefix(rest, quote)
		if !ok {
			continue
		}
		at, rest = at+len(quote), inner
		if end := strings.Index(inner, strings.Replace(quote, "“", "”", 1)); end >= 0 && !strings.Contains(inner[:end], "\n") {
			return value{text: inner[:end], start: at, quoted: true}
		}
		break
	}
	word := rest
	if end := strings.IndexFunc(word, endsValue); end >= 0 {
		word = word[:end]
	}
	for _, next := range []string{`\n`, markerOpen, "</", "<br"} {
		word, _, _ = strings.Cut(word, next)
	}
	word = cutAtNextPair(word)
	closers := ".,;:)]}"
	if how == spoken {
		closers += "?*"
	}
	line, _, _ := strings.Cut(rest[len(word):], "\n")
	return value{text: strings.TrimRight(word, closers), start: at, last: strings.TrimSpace(line) == "" && !strings.ContainsAny(word, closers)}
}

func endsValue(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`，。", r)
}

// cutAtNextPair ends a value where the next name=value of a query or a connection string starts.
func cutAtNextPair(word string) string {
	for i := range len(word) {
		if strings.IndexByte("&;,", word[i]) >= 0 {
			if name := base64URL.run(word[i+1:]); name > 0 && strings.HasPrefix(word[i+1+name:], "=") {
				return word[:i]
			}
		}
	}
	return word
}

func (v value) isSecret(r role, how form) bool {
	if strings.Contains(v.text, " ") {
		return (r == password || r == credential && how == exact && len(v.text) >= 16) && (how != spoken || v.quoted && (lower|blank).all(v.text) && !slices.ContainsFunc(strings.Fields(v.text), isDescription)) && !containsAny(strings.ToLower(v.text), "password", "must ", " is ", "enter ", ", ")
	}
	if how == spoken && strings.Contains(strings.TrimRight(v.text, "="), "=") {
		return false // the next name and its value
	}
	switch r {
	case password:
		return v.isPassword(how)
	case credential:
		if how == exact {
			return len(v.text) >= 6 && (len(v.text) >= 10 || !digit.all(v.text))
		}
		if how == assigned && v.last && len(v.text) >= 12 && lower.all(v.text) && !isDescription(v.text) {
			return true
		}
		return looksRandom(v.text) || how != spoken && len(v.text) >= 8 && looksChosen(v.text) && !digit.all(v.text)
	case token:
		return len(v.text) >= 16 && looksRandom(v.text) && !isWords(v.text) || len(v.text) >= 12 && alphanumeric.all(v.text) && isGenerated(v.text)
	default:
		return v.isKey(r, how)
	}
}

func (v value) isKey(r role, how form) bool {
	isID := r == key && hex.all(v.text) || strings.Contains(v.text, "-") && uuid.Validate(v.text) == nil
	long := len(v.text) >= 20 && (base64|base64URL).all(v.text) || r == ownKey && len(v.text) >= 16 && (alphanumeric|dot).all(v.text)
	return long && looksRandom(v.text) && !isWords(v.text) && (how == exact || !isID)
}

func (v value) isPassword(how form) bool {
	plain := letter.all(v.text)
	switch {
	case how == exact || looksChosen(v.text) || looksRandom(v.text):
		return true
	case containsAny(strings.ToLower(v.text), "pass", "pwd", "hash") && !v.quoted:
		return false // a variable
	case how == spoken:
		return (lower | dash).all(v.text) && (v.quoted && !isDescription(v.text) || isPassphrase(v.text))
	case v.quoted:
		return !isDescription(v.text)
	default:
		return (v.last || how == assigned && plain) && len(v.text) >= 6 && (lower | dash).all(v.text) && !isDescription(v.text)
	}
}

// isPassphrase tells correct-horse-battery from write-only and not-yet-set, by the number and length of the words.
func isPassphrase(text string) bool {
	words := strings.Split(text, "-")
	return len(words) >= 3 && !slices.ContainsFunc(words, func(word string) bool { return len(word) < 4 || strings.HasSuffix(word, "ed") })
}

// isDescription reports whether a word says something about a password, rather than being one.
func isDescription(word string) bool {
	return hasAnySuffix(word, "ed", "ing", "ly", "able", "ible", "tion") || slices.Contains([]string{
		"optional", "empty", "blank", "unset", "hidden", "wrong", "correct", "incorrect", "invalid", "valid", "same", "default",
		"string", "text", "varchar", "bytes", "boolean", "number", "input", "field", "reset", "unknown", "below", "above", "bcrypt", "scrypt",
	}, strings.ToLower(word))
}

// looksChosen reports whether a word has the digits or symbols that people put in passwords.
func looksChosen(word string) bool {
	folded := strings.ToLower(word)
	switch {
	case hasAnyPrefix(folded, "sha", "md5", "argon2", "pbkdf2", "base64", "base32", "utf", "aes", "rsa", "ed25519", "hs256", "rs256", "oauth", "1password", "varchar") &&
		digit.any(folded[:min(len(folded), 7)]) && (len(folded) < 10 || strings.Contains(folded, "-")):
		return false
	case digit.all(word):
		return len(word) >= 6
	case strings.HasSuffix(word[:len(word)-digit.runBack(word)], "-v") && (lower | dash).all(word[:len(word)-digit.runBack(word)]):
		return false // a name with a version
	case !letter.any(word) || digit.has(word[0]) && (lower|dash).all(strings.TrimLeft(word, "0123456789+")) && strings.Contains(word, "-"):
		return false // a range, or "12-character"
	}
	return len(word) >= 6 && (digit.any(word) || strings.ContainsAny(word[:len(word)-1], "!@#$%^&*+"))
}

// isFiller reports whether the body of a token is what documentation puts in place of one.
func isFiller(body string) bool {
	folded := strings.ToLower(body)
	return strings.Trim(folded, "x0-_./t") == "" || hasAnyPrefix(folded, "your-", "your_") || containsAny(folded, "-your-", "_your_", "xxxxxxxx")
}

// isPlaceholder reports whether a value only stands for a secret.
func isPlaceholder(text string) bool {
	folded := strings.ToLower(text)
	if variable, ok := strings.CutPrefix(text, "$"); ok && (!lower.any(variable) || (letter | underscore | dot).all(variable)) {
		return true
	}
	return isFiller(text) || hasAnyPrefix(text, "${", "$(", "$env:", "<", "@<", "{", "[", "]", "(", "%s", "%(", "#{", "--") ||
		strings.HasPrefix(text, "%") && strings.HasSuffix(text, "%") ||
		hasAnyPrefix(folded, "your", "replace", "insert", "changeme", "change-me", "change_me") && !digit.any(text) || hasAnySuffix(folded, "-here", "_here", "xxx") ||
		containsAny(folded, "...", "…", "***", "•••", "redacted", "placeholder", "${", "$(", "{{") ||
		slices.Contains([]string{
			"password", "pass", "passwd", "pwd", "pw", "secret", "token", "changeme", "change-me", "change_me", "example", "value",
			"true", "false", "null", "none", "nil", "undefined", "required", "todo",
		}, folded)
}

// isReference reports whether a value says where the secret is: a path, a URL, a variable or a call.
func isReference(v value) bool {
	head := v.text[:dotted.run(v.text)]
	switch {
	case strings.Contains(v.text, "://"), hasAnyPrefix(v.text, "~/", "./", "../", "arn:", "env:", "os.environ"):
		return true
	case !v.quoted && hasAnyPrefix(v.text, "*", "+"): // a pointer, an alias in YAML, or a string that is joined on
		return strings.Contains(v.text, ".") || (letter|underscore).all(v.text[1:]) && oddsOfWords(v.text) > 0
	case v.text[0] == '/' || strings.Contains(v.text, "/") && (lower|digit|dash|underscore|dot|base64Mark).all(v.text):
		return !looksRandom(v.text)
	case (upper | digit | underscore).all(v.text) && strings.Contains(v.text, "_"):
		return !looksRandom(v.text)
	case head != v.text:
		return head != "" && (!looksRandom(head) || isWords(head) || strings.Contains(head, ".")) && strings.IndexByte("([", v.text[len(head)]) >= 0
	}
	// A member such as settings.db_password, or a file.
	return strings.Contains(head, ".") && !digit.any(head[strings.LastIndexByte(head, '.'):]) && (!looksRandom(head) || isWords(head))
}
