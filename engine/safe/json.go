package safe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"tilik/engine/secrets"
)

// JSON encodes a value on one line with its secrets masked. Characters that could steer a terminal
// are escaped rather than removed, so a program that reads it gets the stored text.
func JSON(value any) (string, error) {
	encoded, err := encode(value)
	if err != nil {
		return "", err
	}
	masked := MapJSON(encoded, secrets.Mask)
	if !strings.ContainsFunc(masked, isActive) {
		return masked, nil
	}
	var escaped strings.Builder
	for _, r := range masked {
		if !isActive(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String(), nil
}

// MapJSON rewrites each string value, at any depth, and keeps every other byte. A value is
// shown to rewrite after its key as well, since "password": "hunter2" is a secret only with it.
func MapJSON(document string, rewrite func(string) string) string {
	var rewritten strings.Builder
	copied := 0
	var visit func(key string, value gjson.Result)
	visit = func(key string, value gjson.Result) {
		if value.Type == gjson.JSON {
			for key, inner := range value.ForEach {
				visit(key.Str, inner)
			}
		}
		if value.Type != gjson.String {
			return
		}
		if text := rewriteValue(key, value.Str, rewrite); text != value.Str {
			encoded, _ := encode(text)
			rewritten.WriteString(document[copied:value.Index])
			rewritten.WriteString(encoded)
			copied = value.Index + len(value.Raw)
		}
	}
	visit("", gjson.Parse(document))
	if copied == 0 {
		return document
	}
	return rewritten.String() + document[copied:]
}

func rewriteValue(key, value string, rewrite func(string) string) string {
	if key != "" && !strings.ContainsAny(value, " \n") {
		prefix := `"` + key + `": "`
		if text, ok := strings.CutPrefix(rewrite(prefix+value+`"`), prefix); ok {
			return strings.TrimSuffix(text, `"`)
		}
	}
	return rewrite(value)
}

func encode(value any) (string, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(buffer.String(), "\n"), err
}
