package activity_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/activity"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/internal/testenv/enginetest"
)

func TestTheTimeline(t *testing.T) {
	e := enginetest.New(t)
	now := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	e.Now = func() time.Time { return now }
	agent := e.As(journal.Actor{Name: "pi", Role: journal.Agent, Conversation: "one"})

	enginetest.Save(t, e, "A fact")
	now = now.Add(time.Minute)
	require.NoError(t, recall.Record(t.Context(), agent, journal.Recall{Kind: journal.Recalled, Prompt: "two\nlines", Took: 12 * time.Millisecond}, nil))
	require.NoError(t, recall.NoteCompaction(t.Context(), agent))
	now = now.Add(time.Minute)
	agent.RecordFailure("auto-save", errors.New("the disk is full"))

	read := func(query activity.Query) (lines []string) {
		events, err := activity.Read(t.Context(), e, query)
		require.NoError(t, err)
		for _, event := range events {
			lines = append(lines, string(event.Kind)+"|"+event.Agent()+"|"+event.Summary())
		}
		return lines
	}
	all := read(activity.Query{})
	require.Len(t, all, 3)
	assert.Equal(t, []string{"error|pi|auto-save: the disk is full", "recall|pi|quiet, 12 ms: two lines"}, all[:2])
	assert.Contains(t, all[2], "change||")
	assert.Equal(t, all[:2], read(activity.Query{Limit: 2}))
	assert.Equal(t, all[2:], read(activity.Query{Kinds: []activity.Kind{activity.Change}}))
}
