package catalog_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func texts(memories []*memory.Memory) []string {
	all := []string{}
	for _, m := range memories {
		all = append(all, m.Content)
	}
	return all
}

func TestCountsAreTrueAndCombine(t *testing.T) {
	e := enginetest.New(t)
	for i, m := range []memory.Memory{
		{Content: "a", Tags: []string{"project:shop", "db"}, RecallCount: 9},
		{Content: "b", Tags: []string{"project:Shop", "db", "ci"}, Namespace: "work", Pinned: true},
		{Content: "c", Tags: []string{"project:blog", "ci"}, Importance: 0.9},
		{Content: "d", Tags: []string{"db"}},
	} {
		m.CreatedAt = time.Date(2026, 1, 1+i, 0, 0, 0, 0, time.UTC)
		_, err := e.Save(t.Context(), m)
		require.NoError(t, err)
	}
	c := catalog.New(e)
	require.NoError(t, c.Load(t.Context(), nil))

	view := c.Select(memory.Filter{Namespace: "default", Project: "shop"}, memory.Newest)
	assert.Equal(t, []string{"a"}, texts(view.Memories))
	assert.Equal(t, "[{default 1} {work 1}] [{Shop 1} {blog 1}] [{db 1}]", fmt.Sprint(view.Namespaces, view.Projects, view.Tags))
	assert.Equal(t, []int{2, 3, 1}, []int{view.InAnyNamespace, view.InAnyProject, view.InNoProject})

	for order, want := range map[memory.Order][]string{
		memory.Newest: {"d", "c", "b", "a"}, memory.MostUsed: {"a", "d", "c", "b"}, memory.MostImportant: {"b", "c", "d", "a"},
	} {
		assert.Equal(t, want, texts(c.Select(memory.Filter{}, order).Memories))
	}
}

func TestRefreshFollowsOtherWriters(t *testing.T) {
	t.Run("local", func(t *testing.T) { followsOtherWriters(t, enginetest.New(t)) })
	t.Run("uteke", func(t *testing.T) {
		store, err := uteke.New(client.Options{URL: servers.Uteke(t, servers.UtekeOptions{}).URL})
		require.NoError(t, err)
		followsOtherWriters(t, enginetest.On(t, store))
	})
}

func followsOtherWriters(t *testing.T, e *engine.Engine) {
	first, second := enginetest.Save(t, e, "Builds are cached."), enginetest.Save(t, e, "Icons are SVG.")
	c := catalog.New(e)
	require.NoError(t, c.Load(t.Context(), nil))
	refresh := func() bool {
		changed, err := c.Refresh(t.Context())
		require.NoError(t, err)
		return changed
	}
	held := c.Get(first.ID)
	assert.False(t, refresh())

	enginetest.Save(t, e, "Lunch is at noon.")
	require.NoError(t, e.Count(t.Context(), memory.Injected, first.ID))
	require.NoError(t, e.Store.Forget(t.Context(), second))
	assert.True(t, refresh())
	assert.Equal(t, []string{"Lunch is at noon.", first.Content}, texts(c.Matching(memory.Filter{})))
	assert.Equal(t, []string{second.Content}, texts(c.Matching(memory.Filter{Trash: true})))
	assert.Equal(t, 1, c.Get(first.ID).RecallCount)
	assert.Zero(t, held.RecallCount, "what was handed out never changes")

	outcome, err := e.Commit(t.Context(), engine.Restoring([]memory.Memory{*c.Get(second.ID)}))
	require.NoError(t, err)
	c.Apply(outcome.Changes)
	assert.Equal(t, 3, c.State().Live)
}
