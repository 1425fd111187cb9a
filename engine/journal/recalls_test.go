package journal_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/journal"
)

func recallLog(t *testing.T, entries ...journal.Recall) *journal.Journal {
	t.Helper()
	j := journal.Open(filepath.Join(t.TempDir(), "journal.db"))
	t.Cleanup(func() { require.NoError(t, j.Close()) })
	for _, entry := range entries {
		require.NoError(t, j.AddRecall(t.Context(), entry))
	}
	return j
}

func TestAConversationStartsAfreshAtCompaction(t *testing.T) {
	a, b := []journal.Injection{{ID: "a", Text: "first"}}, []journal.Injection{{ID: "b", Text: "second"}}
	j := recallLog(t,
		journal.Recall{Kind: journal.Recalled, Conversation: "one", Prompt: "early", Injected: a},
		journal.Recall{Kind: journal.Compacted, Conversation: "one"},
		journal.Recall{Kind: journal.Recalled, Conversation: "one", Prompt: "late", Error: "down"},
		journal.Recall{Kind: journal.Briefed, Conversation: "one", Injected: b},
		journal.Recall{Kind: journal.Recalled, Prompt: "of no conversation", Injected: a})

	got, err := j.Conversation(t.Context(), "one")
	require.NoError(t, err)
	assert.Equal(t, journal.Conversation{Briefed: true, Held: b, Earlier: a}, got)
	got, err = j.Conversation(t.Context(), "")
	require.NoError(t, err)
	assert.Zero(t, got)

	prompt, err := j.LastPrompt(t.Context(), "one")
	require.NoError(t, err)
	assert.Equal(t, "late", prompt)
	forA, err := j.Recalls(t.Context(), journal.RecallQuery{MemoryID: "a"})
	require.NoError(t, err)
	require.Len(t, forA, 2)
	assert.Equal(t, "early", forA[1].Prompt)
}

func TestOldRecallsAreTrimmed(t *testing.T) {
	now := time.Date(2026, 6, 1, 23, 30, 0, 0, time.UTC)
	injected := []journal.Injection{{ID: "a"}, {ID: "b"}}
	entries := []journal.Recall{{At: now.Add(-journal.RecallsKeptFor - time.Hour), Injected: injected}}
	for range 20 {
		entries = append(entries, journal.Recall{At: now, Injected: injected})
	}
	days, err := recallLog(t, entries...).InjectionsPerDay(t.Context(), time.FixedZone("east", 3600))
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"2026-06-02": 40}, days)
}
