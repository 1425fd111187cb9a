package recall

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzReadPrompt(f *testing.F) {
	f.Add("error: it failed\n\tat a/b/c.go:12\n", 900)
	f.Add("数据库", 5000)
	f.Add("x", 9000)
	f.Add("\xff. \x1b[0m", 2000)
	f.Add("1 ", 4000)
	f.Fuzz(func(t *testing.T, piece string, times int) {
		p := readPrompt(strings.Repeat(piece, min(max(times, 1), 40_000/max(len(piece), 1)+1)))
		require.LessOrEqual(t, len(p.text), keptBytes)
		require.LessOrEqual(t, len(p.keywords.Terms), maxKeywords)
		require.LessOrEqual(t, tokenCount(p.gist), 2*gistTokens)
		require.True(t, utf8.ValidString(p.text) && utf8.ValidString(p.gist))
	})
}
