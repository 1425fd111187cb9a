package safe_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/safe"
)

var token = "ghp_" + strings.Repeat("a1B2c3", 6)

func TestTextIsInert(t *testing.T) {
	for stored, want := range map[string]string{
		"plain\ttext\n日本語 🎉 👩‍💻":            "plain\ttext\n日本語 🎉 👩‍💻",
		"\x1b[31mred\x1b[0m\x1b[2J":         "red",
		"\x1b]52;c;aGk=\x07copied":          "copied",
		"\x1b]0;never ends\nnext line":      "\nnext line",
		"a\u009b2Jb\x00\x08":                "a2Jb",
		"safe\u202egnp.exe\u2066\U000e0041": "safegnp.exe",
		"one\r\ntwo\rthree":                 "one\ntwo\nthree",
		"caf\xe9":                           "caf\uFFFD",
		token[:10] + "\x1b[0m" + token[10:]: safe.Text(token),
	} {
		assert.Equal(t, want, safe.Text(stored), "%q", stored)
	}
	assert.NotContains(t, safe.Text(token), token)
	assert.Equal(t, "a b c", safe.Line(" a\n\nb\tc "))
}

func TestJSONKeepsTextButNotSecrets(t *testing.T) {
	const odd = "\x1b[31m \u009b \u202e \U000e0041 <&>"
	encoded, err := safe.JSON(map[string]any{"text": odd, "key": "m001", "deep": []any{map[string]string{"password": "hunter2hunter2", "note": "use " + token}}})
	require.NoError(t, err)
	assert.Equal(t, encoded, safe.Inert(encoded))
	assert.NotContains(t, encoded, "hunter2")
	assert.NotContains(t, encoded, token)

	var decoded map[string]any
	require.NoError(t, json.Unmarshal([]byte(encoded), &decoded))
	assert.Equal(t, odd, decoded["text"])
	assert.Equal(t, "m001", decoded["key"])
}

func TestJSONMasksKeysListsPhrasesAndNumbers(t *testing.T) {
	document := `{"a": 1, "` + token + `": {"api_keys": ["` + token[4:24] + `"], "password": "tall green lamp", "PIN": 482913, "size": 482913}}`
	assert.JSONEq(t,
		`{"a": 1, "[REDACTED:github-token]": {"api_keys": ["[REDACTED:token]"], "password": "[REDACTED:password]", "PIN": "[REDACTED:password]", "size": 482913}}`,
		safe.MapJSON(document, safe.Text))
}

func FuzzInert(f *testing.F) {
	f.Add("\x1b\x1b[[31m\xc2\x1b[0m\x9b")
	f.Fuzz(func(t *testing.T, stored string) {
		shown := safe.Inert(stored)
		assert.True(t, utf8.ValidString(shown))
		assert.False(t, strings.ContainsFunc(shown, func(r rune) bool {
			return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
		}))
	})
}

func TestJoinJSONKeepsTheOrderOfManyValues(t *testing.T) {
	numbers := make([]int, 5000)
	for i := range numbers {
		numbers[i] = i
	}
	var out strings.Builder
	require.NoError(t, safe.JoinJSON(t.Context(), &out, numbers, ","))
	var read []int
	require.NoError(t, json.Unmarshal([]byte("["+out.String()+"]"), &read))
	assert.Equal(t, numbers, read)
}
