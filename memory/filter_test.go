package memory_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

var now = time.Date(2026, 9, 30, 12, 0, 0, 0, time.UTC)

func TestFilterWordsPickMemories(t *testing.T) {
	memories := []memory.Memory{
		{ID: "a", Tags: []string{"project:Shop", "ci", "auto-save"}, Type: "fix", Author: "pi", AuthorType: "agent", CreatedAt: now.AddDate(0, -6, 0)},
		{ID: "b", Tags: []string{"project:shop", "two words"}, Type: "fact", Pinned: true, RecallCount: 1, CreatedAt: now.AddDate(0, 0, -3), Namespace: "work"},
		{ID: "c", Tags: []string{"ci"}, Type: "fact", Rooms: []string{"team:core"}, AuthorType: "human", CreatedAt: now},
		{ID: "d", Tags: []string{"ci"}, Forgotten: true, CreatedAt: now},
	}
	for words, want := range map[string]string{
		"":                                       "abc",
		"tag:ci type:FIX before:2026-06 is:auto": "a",
		"tag:ci -tag:auto-save":                  "c",
		`tag:"two words"`:                        "b",
		"project:SHOP":                           "ab",
		"is:global":                              "c",
		"-is:used -is:auto":                      "c",
		"IS:Pinned ns:work":                      "b",
		"after:1w":                               "bc",
		"before:2026-09-30":                      "ab",
		"room:team:core author:human":            "c",
		"author:pi":                              "a",
		"is:trash":                               "d",
		"tag:":                                   "abc",
	} {
		filter, rest, err := memory.ParseFilter(memory.Filter{}, words, now)
		require.NoError(t, err, words)
		assert.Empty(t, rest, words)
		var got strings.Builder
		for i := range memories {
			if filter.Match(&memories[i]) {
				got.WriteString(memories[i].ID)
			}
		}
		assert.Equal(t, want, got.String(), words)
	}
}

func TestFilterLeavesOtherTextAlone(t *testing.T) {
	filter, rest, err := memory.ParseFilter(memory.Filter{}, `tag:ci error: see https://x.test "tag:quoted" refu`, now)
	require.NoError(t, err)
	assert.Equal(t, []string{"ci"}, filter.Tags)
	assert.Equal(t, `error: see https://x.test "tag:quoted" refu`, rest)
}

func TestFilterNamesABadValue(t *testing.T) {
	for words, want := range map[string]string{"is:purple": "is:purple", "before:soon": `"soon"`, "after:03/04/2026": "could be"} {
		_, _, err := memory.ParseFilter(memory.Filter{}, words, now)
		assert.ErrorIs(t, err, memory.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParseFilter(f *testing.F) {
	for _, seed := range []string{`tag:"a b" x`, `tag:"open`, "before:99999y", "-is:global", "a\u00a0b:\"\"c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, rest, err := memory.ParseFilter(memory.Filter{}, text, now)
		if err == nil && !strings.Contains(text, ":") {
			assert.Equal(t, strings.Fields(text), strings.Fields(rest))
		}
		assert.LessOrEqual(t, len(rest), len(text))
	})
}
