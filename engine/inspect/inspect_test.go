package inspect_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/inspect"
	"tilik/engine/prune"
	"tilik/engine/search"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func commit(t *testing.T, e *engine.Engine, batch engine.Batch) memory.Memory {
	outcome, err := e.Commit(t.Context(), batch)
	require.NoError(t, err)
	return outcome.Changes[0].After
}

func TestHistoryShowsEveryVersionAndReturnsToOne(t *testing.T) {
	e := enginetest.New(t)
	first := enginetest.Save(t, e, "one", "a")
	second := commit(t, e, engine.Each("edit", []memory.Memory{first}, func(m *memory.Memory) { m.Content, m.Tags = "two", nil }))
	theirs := second.Clone()
	theirs.Content = "three"
	third, err := e.Store.Update(t.Context(), second, theirs)
	require.NoError(t, err)
	commit(t, e, engine.Each("edit", []memory.Memory{third}, func(m *memory.Memory) { m.Content = "four" }))
	later := time.Date(2031, 1, 1, 0, 0, 0, 0, time.UTC)
	e.Now = func() time.Time { return later }
	_, err = e.Undo(t.Context(), nil)
	require.NoError(t, err)

	versions, err := inspect.History(t.Context(), e, third)
	require.NoError(t, err)
	var told []string
	for _, v := range versions {
		told = append(told, fmt.Sprint(v.Number, " ", v.Memory.Content, ": ", v.What))
	}
	assert.Equal(t, []string{"5 three: undo", "4 four: edit", "3 three: changed elsewhere", "2 two: edit", "1 one: save 1 memory"}, told)
	assert.Equal(t, later, versions[0].At)

	reverted := commit(t, e, inspect.Revert(third, &versions[4]))
	assert.True(t, first.Same(&reverted))
}

func TestOneCanWalkToTheSupersededAndBack(t *testing.T) {
	e := enginetest.WithModel(t)
	old, current := enginetest.Save(t, e, "The pool holds 10 connections."), enginetest.Save(t, e, "The pool holds 20 connections.")
	near := enginetest.Save(t, e, "Database connections are pooled by PgBouncer.")
	enginetest.Save(t, e, "Icons are SVG.")
	commit(t, e, prune.Accept([]prune.Suggestion{prune.Suggest(prune.Conflict, "", &current, &old)}))

	related := func(id string) (steps []string) {
		m, err := e.Get(t.Context(), id)
		require.NoError(t, err)
		relatives, err := inspect.Related(t.Context(), e, search.New(e, nil), &m)
		require.NoError(t, err)
		for _, r := range relatives[:2] {
			steps = append(steps, r.Kind+" "+r.Memory.ID)
		}
		return steps
	}
	assert.Equal(t, []string{"supersedes " + old.ID, "similar " + near.ID}, related(current.ID))
	assert.Equal(t, []string{"superseded by " + current.ID, "similar " + near.ID}, related(old.ID))
}

func TestTreeGroupsByProjectAndTopicHeaviestFirst(t *testing.T) {
	tree := inspect.Tree([]*memory.Memory{
		{Tags: []string{"project:shop", "rare", "db"}, Importance: 0.2, Type: "fact"},
		{Tags: []string{"project:Shop", "db", "auto-save"}, Importance: 0.3, Type: "fix"},
		{Tags: []string{"project:shop", "trigger:x"}, Pinned: true, Type: "fix"},
		{Importance: 0.5, Type: "note"},
	})
	var shape []string
	for _, project := range tree {
		for _, topic := range project.Children {
			shape = append(shape, fmt.Sprint(project.Name, "/", topic.Name, "/", topic.Count))
		}
	}
	assert.Equal(t, []string{"shop/other fix/1", "shop/#db/2", "(no project)/other note/1"}, shape)
	assert.Equal(t, map[string]int{"fact": 1, "fix": 2}, tree[0].Types)
}

func TestOverviewCountsByTheUsersDays(t *testing.T) {
	now := time.Date(2026, 5, 10, 1, 0, 0, 0, time.FixedZone("east", 7*3600))
	o, err := inspect.Summarise(t.Context(), enginetest.New(t), []*memory.Memory{
		{ID: "today", CreatedAt: now.UTC().Add(-30 * time.Minute), RecallCount: 1},
		{ID: "yesterday", CreatedAt: now.UTC().Add(-2 * time.Hour), RecallCount: 5},
		{ID: "read", CreatedAt: now.AddDate(-1, 0, 0), AccessCount: 1},
		{ID: "unused"},
	}, now, 3)
	require.NoError(t, err)
	assert.Equal(t, "[{2026-05-08 0 0} {2026-05-09 1 0} {2026-05-10 1 0}]", fmt.Sprint(o.Days))
	assert.Equal(t, 25, o.NeverUsedPercent())
	require.Len(t, o.MostInjected, 2)
	assert.Equal(t, "yesterday", o.MostInjected[0].ID)
}
