package engine_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestSavingInAProjectDoesNotNarrowASharedMemory(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		shared := enginetest.Save(t, e, "Commit messages are in English.")
		own := enginetest.Save(t, e, shared.Content, "project:shop")
		assert.NotEqual(t, shared.ID, own.ID)
		assert.Empty(t, get(t, e, shared.ID).Tags)

		assert.Equal(t, own.ID, enginetest.Save(t, e, shared.Content, "project:shop").ID)
		assert.Equal(t, shared.ID, enginetest.Save(t, e, shared.Content).ID)
	})
}

func TestSavingAgainRevivesAnExpiredMemory(t *testing.T) {
	e := enginetest.New(t)
	old := plant(t, e, memory.Memory{Content: "The freeze is on.", Metadata: `{"expires_at":"2020-01-01"}`})
	again := enginetest.Save(t, e, old.Content)
	assert.Equal(t, old.ID, again.ID)
	assert.False(t, again.Expired(e.Now()))
}

func TestConcurrentTaggingLosesNoTag(t *testing.T) {
	e := enginetest.New(t)
	m := enginetest.Save(t, e, "Everyone tags this.")
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			_, err := e.Commit(t.Context(), engine.Tagging([]memory.Memory{m}, []string{fmt.Sprint("t", i)}, nil))
			assert.NoError(t, err)
		})
	}
	writers.Wait()
	assert.Len(t, get(t, e, m.ID).Tags, 8)
}

func TestAStaleEditOrForgetIsRefusedAndLeavesNoStep(t *testing.T) {
	e := enginetest.New(t)
	stale := enginetest.Save(t, e, "First.")
	edit := commit(t, e, rewriting(stale, "Second."))
	for _, batch := range []engine.Batch{rewriting(stale, "Third."), engine.Forgetting([]memory.Memory{stale})} {
		_, err := e.Commit(t.Context(), batch)
		assert.ErrorIs(t, err, memory.ErrChanged)
	}
	assert.Equal(t, edit.Batch, undo(t, e).Batch)
}

func TestResolve(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		live := enginetest.Save(t, e, "How to cut a release.", "name:release")
		gone := enginetest.Save(t, e, "Lunch is at noon.")
		commit(t, e, engine.Forgetting([]memory.Memory{gone}))

		found, err := e.ResolveAll(t.Context(), []string{live.ID, memory.ShortID(live.ID), "Release", gone.ID, memory.ShortID(gone.ID)})
		require.NoError(t, err)
		for i, want := range []string{live.ID, live.ID, live.ID, gone.ID, gone.ID} {
			assert.Equal(t, want, found[i].ID)
		}
		for _, ref := range []string{"", "%", "____", "*", "rel", live.ID[:8], live.ID[len(live.ID)-2:], memory.NewID()} {
			_, err := e.Resolve(t.Context(), ref)
			assert.ErrorIs(t, err, memory.ErrNotFound, ref)
		}
	})
}

func TestEachUseCountsOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		used, idle := enginetest.Save(t, e, "The cache is warmed at start."), enginetest.Save(t, e, "Icons are SVG.")
		require.NoError(t, e.Count(t.Context(), memory.Injected, used.ID))
		require.NoError(t, e.Count(t.Context(), memory.Read, used.ID))
		for range 3 {
			m := get(t, e, used.ID)
			assert.Equal(t, []int{1, 1}, []int{m.RecallCount, m.AccessCount})
			require.NoError(t, e.DeliverCounts(t.Context()))
		}
		for id, want := range map[string]int{used.ID: 1, idle.ID: 0} {
			onServer, err := e.Store.Get(t.Context(), id)
			require.NoError(t, err)
			assert.Equal(t, want, onServer.RecallCount)
		}
	})
}

func TestAnotherClientsOddTagDoesNotStopABatch(t *testing.T) {
	e := enginetest.New(t)
	odd := plant(t, e, memory.Memory{Content: "The banner is red.", Tags: []string{"a\x1b[2Jb"}})
	assert.Len(t, commit(t, e, engine.Tagging([]memory.Memory{odd}, []string{"ui"}, nil)).Changes, 1)
	_, err := e.Prepare(engine.Tagging([]memory.Memory{odd}, []string{"new\x1b"}, nil).Changes)
	require.ErrorIs(t, err, memory.ErrInvalid)
}

func TestAnIDThatAServerReplacedStillNamesItsMemory(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		asked := memory.NewID()
		saved, err := e.Save(t.Context(), memory.Memory{ID: asked, Content: "Backups run nightly."})
		require.NoError(t, err)
		found, err := e.ResolveAll(t.Context(), []string{asked, memory.ShortID(asked)})
		require.NoError(t, err)
		assert.Equal(t, []string{saved.Memory.ID, saved.Memory.ID}, []string{found[0].ID, found[1].ID})
	})
}
