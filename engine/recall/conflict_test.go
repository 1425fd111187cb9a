package recall_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/prune"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

const otherPortFact = "The staging database listens on port 5433."

func TestAPinnedMemoryComesBesideANewerOneThatConflicts(t *testing.T) {
	e := enginetest.New(t)
	saved, err := e.Save(t.Context(), memory.Memory{Content: portFact, Tags: []string{"project:shop"}, Pinned: true, CreatedAt: e.Now().AddDate(0, 0, -30)})
	require.NoError(t, err)
	newer := saveAged(t, e, otherPortFact, 2, "")

	result := preview(t, e, portPrompt)
	assert.ElementsMatch(t, []string{portFact, otherPortFact}, kept(result))
	assert.Contains(t, result.Block, "pinned, may conflict with the newer "+memory.ShortID(newer.ID))

	e.Settings.Recall.Limit = 1
	assert.Equal(t, []string{portFact}, kept(preview(t, e, portPrompt)), "the pin wins the only place")

	e.Settings.Recall.Limit = 5
	saveAged(t, e, "The staging database listens on port 6000.", 1, memory.Metadata("").With(memory.KeySupersedes, saved.Memory.ID))
	assert.NotContains(t, kept(preview(t, e, portPrompt)), portFact, "a correction that names it still replaces it")
}

func TestAConflictThatTheUserLetStandComesWhole(t *testing.T) {
	e := enginetest.New(t)
	old, newer := saveAged(t, e, portFact, 30, ""), saveAged(t, e, otherPortFact, 2, "")
	other := saveAged(t, e, "Refunds go through the provider's batch API.", 1, "")
	dismiss := func(suggestions ...prune.Suggestion) {
		_, err := e.Commit(t.Context(), prune.Dismiss(e, suggestions))
		require.NoError(t, err)
	}
	dismiss(prune.Suggest(prune.Conflict, "", &old, &other), prune.Suggest(prune.Conflict, "", &newer, &other), prune.Suggest(prune.Duplicate, "", &newer, &old))
	assert.Equal(t, []string{otherPortFact}, kept(preview(t, e, portPrompt)), "those were other decisions")

	dismiss(prune.Suggest(prune.Conflict, "", &newer, &old))
	assert.ElementsMatch(t, []string{portFact, otherPortFact}, kept(preview(t, e, portPrompt)))

	_, err := e.Undo(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, []string{otherPortFact}, kept(preview(t, e, portPrompt)))
}
