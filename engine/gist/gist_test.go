package gist

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAShortTextIsLeftAlone(t *testing.T) {
	const text = "why is 2026-01-02T10:00:00Z in a/b/c.log?"
	assert.Equal(t, Gist{text, text, text}, Of(" "+text+"\n", 64))
}

func TestTheErrorAndTheQuestionOutlastALog(t *testing.T) {
	var log strings.Builder
	for i := range 400 {
		fmt.Fprintf(&log, "2026-01-02T10:00:%02dZ INFO worker=%d heartbeat\n", i%60, i)
		if i == 200 {
			log.WriteString("2026-01-02T10:03:20Z ERROR /srv/app/pool.go: connection refused\n")
		}
	}
	core := Of(log.String()+"why does this keep happening", 64).Core
	assert.Regexp(t, `^.* heartbeat\n.*connection refused\nwhy does this keep happening$`, core)
}

func FuzzOf(f *testing.F) {
	f.Add("error: it failed\n\tat a/b/c.go:12\n", 900)
	f.Add("数据库", 5000)
	f.Add("x", 9000)
	f.Add("1 ", 4000)
	f.Fuzz(func(t *testing.T, piece string, times int) {
		const tokens = 64
		g := Of(strings.Repeat(strings.ToValidUTF8(piece, ""), min(max(times, 1), 40_000/max(len(piece), 1)+1)), tokens)
		require.LessOrEqual(t, len(g.Text), keptBytes)
		require.LessOrEqual(t, tokenCount(g.Core), 2*tokens)
		require.True(t, utf8.ValidString(g.Text) && utf8.ValidString(g.Core))
		require.Equal(t, g, Of(g.Text, tokens))
	})
}
