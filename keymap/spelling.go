package keymap

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	modifiers = []string{"ctrl", "alt", "shift"} // in the order that Bubble Tea writes them
	namedKey  = regexp.MustCompile(`^(up|down|left|right|home|end|pgup|pgdown|enter|esc|tab|space|backspace|delete|insert|f[1-9]|f1[0-9])$`)
	synonyms  = map[string]string{
		"control": "ctrl", "option": "alt", "escape": "esc", "return": "enter", "del": "delete",
		"pageup": "pgup", "pagedown": "pgdown", "pgdn": "pgdown", " ": "space",
	}
	keyParts = regexp.MustCompile(`^((?:\pL{3,}[+-])*)(.+)$`)
)

// canonical spells a key as Bubble Tea reports it: "Ctrl-D" is "ctrl+d", and "shift+g" is "G".
func canonical(written string) (string, error) {
	unknown := fmt.Errorf("%q is not a key; write one such as x, ctrl+x, enter or f2", written)
	parts := keyParts.FindStringSubmatch(written)
	if parts == nil {
		return "", unknown
	}
	held := map[string]bool{}
	for name := range strings.FieldsFuncSeq(parts[1], func(r rune) bool { return r == '+' || r == '-' }) {
		if !slices.Contains(modifiers, plain(name)) {
			return "", unknown
		}
		held[plain(name)] = true
	}
	key := plain(parts[2])
	switch first, _ := utf8.DecodeRuneInString(key); {
	case namedKey.MatchString(key):
	case utf8.RuneCountInString(key) > 1 || !unicode.IsPrint(first):
		return "", unknown
	case len(held) == 0:
		return parts[2], nil
	case len(held) == 1 && held["shift"]:
		return strings.ToUpper(key), nil
	}
	for _, name := range slices.Backward(modifiers) {
		if held[name] {
			key = name + "+" + key
		}
	}
	return key, nil
}

func plain(name string) string {
	name = strings.ToLower(name)
	if usual, ok := synonyms[name]; ok {
		return usual
	}
	return name
}

// IsText reports whether the key writes a character when a text box has the focus.
func IsText(key string) bool { return key == "space" || utf8.RuneCountInString(key) == 1 }
