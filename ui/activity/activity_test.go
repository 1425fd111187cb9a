package activity_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/memory"
	"tilik/ui/uitest"
)

var agent = journal.Actor{Name: "codex", Role: journal.Automatic}

func recalled(t *testing.T, e *engine.Engine, prompt string, injected ...memory.Memory) {
	t.Helper()
	entry := journal.Recall{At: e.Now().Add(time.Second), Kind: journal.Recalled, Project: "shop", Prompt: prompt, Took: 14 * time.Millisecond}
	for _, m := range injected {
		entry.Injected, entry.Bytes = append(entry.Injected, journal.Injection{ID: m.ID, Text: m.Content}), 200
	}
	require.NoError(t, recall.Record(t.Context(), e.As(agent), entry, nil))
}

func open(t *testing.T, e *engine.Engine) *uitest.Driver { return uitest.Start(t, e).Visit("Activity") }

func TestFrames(t *testing.T) {
	open(t, uitest.Holding(t)).Golden("empty")
	e := uitest.Holding(t, "The tests expect Postgres on port 5433")
	recalled(t, e, "yes, go ahead")
	recalled(t, e, "Which port does Postgres use?", uitest.Live(t, e)...)
	open(t, e).Golden("80x24").Resize(160, 20).Golden("wide").Resize(36, 10).Golden("tiny")
}

func TestEnterReplaysAPromptInItsProject(t *testing.T) {
	e := uitest.Holding(t, "The tests expect Postgres on port 5433")
	d := open(t, e).Press("g")
	recalled(t, e, "Which port does Postgres use?", uitest.Live(t, e)...)
	d.Wait(2*time.Second).Press("g", "enter").Shows("Prompt in shop", "Which port does Postgres use?").On("The tests expect")
	d.Press("1", "enter").Shows("Injected for", "Which port does Postgres use?")
}

func TestAnyChangeCanBeUndone(t *testing.T) {
	e := uitest.Holding(t, "first", "second")
	d := uitest.Start(t, e).Press("d", "p").Visit("Activity").Press("j").On("forget first").Shows("first")
	d.Press("U").On("undone").Press("U").Shows("undone already")
	live := uitest.Live(t, e)
	require.Len(t, live, 2)
	assert.True(t, live[1].Pinned)
}

func TestAHooksFailureShowsUntilItIsSeen(t *testing.T) {
	e := uitest.Holding(t, "first")
	d := uitest.Start(t, e)
	e.As(agent).RecordFailure("recall", errors.New("the store took too long"))
	d.Wait(2 * time.Second).Shows("▲ codex's recall failed just now: the store took too long")
	d.Visit("Activity").Lacks("▲").Press("f", "G", "enter").On("recall: the store took too long").Shows("1 of 1")
}

func TestNarrowingReachesOldEvents(t *testing.T) {
	e := uitest.Holding(t)
	recalled(t, e, "Which port does Postgres use?")
	for range 250 {
		recalled(t, e, "yes, go ahead")
	}
	open(t, e).Lacks("Postgres").Press("/").Type("postgres").On("Which port").Shows("1 of 1").Press("esc").Shows("1 of 251")
}
