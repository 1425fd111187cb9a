package safe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"tilik/engine/secrets"
	"tilik/internal/task"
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

// JoinJSON writes the JSON of many values with a separator between them. It encodes on every core, and holds only a part at a time.
func JoinJSON[T any](ctx context.Context, w io.Writer, values []T, separator string) error {
	const atOnce = 2048
	lines, failures := make([]string, atOnce), make([]error, atOnce)
	lead := ""
	for part := range slices.Chunk(values, atOnce) {
		err := task.Each(ctx, len(part), func(i int) { lines[i], failures[i] = JSON(&part[i]) })
		if err = cmp.Or(err, cmp.Or(failures...)); err == nil {
			_, err = io.WriteString(w, lead+strings.Join(lines[:len(part)], separator))
		}
		if err != nil {
			return err
		}
		lead = separator
	}
	return nil
}

// MapJSON rewrites each key and value, at any depth, and keeps every other byte. A short value is
// shown to rewrite after its key, since "password": "hunter2" is a secret only with it.
func MapJSON(document string, rewrite func(string) string) string {
	var rewritten strings.Builder
	copied := 0
	replace := func(old gjson.Result, text string) {
		if text != old.String() {
			encoded, _ := encode(text)
			rewritten.WriteString(document[copied:old.Index])
			rewritten.WriteString(encoded)
			copied = old.Index + len(old.Raw)
		}
	}
	var visit func(name string, value gjson.Result)
	visit = func(name string, value gjson.Result) {
		switch {
		case value.IsArray():
			for _, inner := range value.ForEach {
				visit(name, inner)
			}
		case value.IsObject():
			for key, inner := range value.ForEach {
				if len(key.Str) >= shortestKey {
					replace(key, rewrite(key.Str))
				}
				visit(key.Str, inner)
			}
		case value.Type == gjson.String, value.Type == gjson.Number && len(value.Raw) >= shortestPIN && !strings.ContainsAny(value.Raw, ".eE"):
			replace(value, rewriteValue(name, value.String(), rewrite))
		}
	}
	visit("", gjson.Parse(document))
	if copied == 0 {
		return document
	}
	return rewritten.String() + document[copied:]
}

// What is shorter or longer than these is no secret of that sort, which spares most fields a second scan.
const (
	shortestKey   = 18
	shortestPIN   = 6
	longestPhrase = 100
)

func rewriteValue(key, value string, rewrite func(string) string) string {
	if key != "" && !strings.Contains(value, "\n") && (len(value) <= longestPhrase || !strings.Contains(value, " ")) {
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
