package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestAMemoryIsCurrentAgainOnceNothingReplacesIt(t *testing.T) {
	e := enginetest.New(t)
	forget := func(m memory.Memory, reason string) {
		_, err := e.Commit(t.Context(), engine.Each("forget {}", []memory.Memory{m}, func(m *memory.Memory) { m.Forgotten, m.ForgetReason = true, reason }))
		require.NoError(t, err)
	}
	correction, copyOfIt := enginetest.Save(t, e, "The port is 5433."), enginetest.Save(t, e, "Port: 5433.")
	old := memory.Memory{ID: memory.NewID(), Metadata: memory.Metadata("").With(memory.KeySupersededBy, correction.ID)}
	assert.False(t, e.IsCurrent(t.Context(), &old))

	forget(correction, engine.ReasonDuplicate+copyOfIt.ID)
	next, _ := e.Successor(t.Context(), &old)
	require.NotNil(t, next)
	assert.Equal(t, copyOfIt.ID, next.ID)

	forget(copyOfIt, "")
	assert.True(t, e.IsCurrent(t.Context(), &old))

	old.Metadata = old.Metadata.With(memory.KeySupersededBy, memory.NewID())
	assert.True(t, e.IsCurrent(t.Context(), &old), "its successor was deleted for good")
}
