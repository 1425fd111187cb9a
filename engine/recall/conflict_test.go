package recall_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/prune"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

const otherPortFact = "The staging database listens on port 5433."

func TestAPinnedMemoryComesBesideANewerOneThatConflicts(t *testing.T) {
	e := enginetest.New(t)
	_, err := e.Save(t.Context(), memory.Memory{Content: portFact, Tags: []string{"project:shop"}, Pinned: true, CreatedAt: e.Now().AddDate(0, 0, -30)})
	require.NoError(t, err)
	newer := saveAged(t, e, otherPortFact, 2, "")

	result := preview(t, e, portPrompt)
	assert.ElementsMatch(t, []string{portFact, otherPortFact}, kept(result))
	assert.Contains(t, result.Block, "pinned, may conflict with the newer "+memory.ShortID(newer.ID))

	e.Settings.Recall.Limit = 1
	assert.Equal(t, []string{portFact}, kept(preview(t, e, portPrompt)), "the pin wins the only place")
}

func TestTheUserOverrulesAContradiction(t *testing.T) {
	for name, overrule := range map[string]func(*memory.Memory){
		"by a pin":     func(m *memory.Memory) { m.Pinned = true },
		"by an edit":   func(m *memory.Memory) { m.Content = "The staging database listens on port 6000." },
		"by a trigger": func(m *memory.Memory) { m.AddTags("trigger:staging"); m.Metadata = "" },
	} {
		t.Run(name, func(t *testing.T) {
			e := enginetest.New(t)
			change := func(m memory.Memory, change func(*memory.Memory)) memory.Memory {
				outcome, err := e.Commit(t.Context(), engine.Each("change {}", []memory.Memory{m}, change))
				require.NoError(t, err)
				return outcome.Changes[0].After
			}
			old := saveAged(t, e, portFact, 30, "")
			newer := saveAged(t, e, otherPortFact, 2, memory.Metadata("").With(memory.KeySupersedes, old.ID))
			old = change(old, func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeySupersededBy, newer.ID) })
			require.Equal(t, []string{otherPortFact}, kept(preview(t, e, portPrompt)))

			old = change(old, overrule)
			assert.Contains(t, kept(preview(t, e, portPrompt)), old.Content)
		})
	}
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
