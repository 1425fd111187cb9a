package trail_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/prune"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/ui/uitest"
)

func TestHistoryReturnsToAnEarlierVersion(t *testing.T) {
	e := uitest.Clock(enginetest.New(t))
	m := enginetest.Save(t, e, "The queue holds ten jobs.")
	_, err := e.Commit(t.Context(), engine.Each("edit {}", []memory.Memory{m}, func(m *memory.Memory) { m.Content = "The queue holds 二十 jobs." }))
	require.NoError(t, err)

	app := uitest.Start(t, e).Press("H").On("v2 edit").Shows("ten→二十").Press("enter").Shows("This is the current version")
	app.Resize(30, 8).Resize(80, 24).Press("j").Lacks("二十").Press("enter").Shows("Returned to version 1")
	now, err := e.Get(t.Context(), m.ID)
	require.NoError(t, err)
	assert.Equal(t, m.Content, now.Content)
}

func TestWalkGoesOnAndBack(t *testing.T) {
	e := uitest.Clock(enginetest.WithModel(t))
	enginetest.Save(t, e, "Icons are SVG.")
	enginetest.Save(t, e, "PgBouncer pools the connections.")
	old, current := enginetest.Save(t, e, "Pool: 10 connections."), enginetest.Save(t, e, "Pool: 20 connections.")
	_, err := e.Commit(t.Context(), prune.Accept([]prune.Suggestion{prune.Suggest(prune.Conflict, "", &current, &old)}))
	require.NoError(t, err)

	app := uitest.Start(t, e).On("Pool: 20").Press("w").On("supersedes").Lacks("Icons")
	app.Press("enter").Shows("Near “Pool: 10").On("superseded by").Press("esc", "j", "enter").Shows("Near “PgBouncer")
	app.Press("esc").On("PgBouncer").Press("b").Lacks("Near").On("PgBouncer")
}
