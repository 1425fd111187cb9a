package engine_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func onUteke(t *testing.T, serverConfig string) *engine.Engine {
	store, err := uteke.New(client.Options{URL: servers.Uteke(t, servers.UtekeOptions{Config: serverConfig}).URL})
	require.NoError(t, err)
	return enginetest.On(t, store)
}

// onEachStore runs a test on the embedded store, on uteke, and on a uteke whose forget is permanent.
func onEachStore(t *testing.T, test func(*testing.T, *engine.Engine)) {
	t.Run("local", func(t *testing.T) { test(t, enginetest.New(t)) })
	t.Run("uteke", func(t *testing.T) { test(t, onUteke(t, "")) })
	t.Run("uteke without a trash", func(t *testing.T) { test(t, onUteke(t, "[lifecycle]\nsoft_delete_only = false\n")) })
}

// failing is a store that goes down after some updates. The last one is made, but its reply is lost.
type failing struct {
	memory.Store
	updatesLeft int
}

func (f *failing) Update(ctx context.Context, before, after memory.Memory) (memory.Memory, error) {
	if f.updatesLeft == 0 {
		return memory.Memory{}, memory.ErrUnavailable
	}
	written, err := f.Store.Update(ctx, before, after)
	if f.updatesLeft--; f.updatesLeft == 0 {
		return memory.Memory{}, memory.ErrUnavailable
	}
	return written, err
}

func list(t testing.TB, e *engine.Engine, filter memory.Filter) []memory.Memory {
	t.Helper()
	memories, err := e.List(t.Context(), filter, 0)
	require.NoError(t, err)
	return memories
}

func get(t *testing.T, e *engine.Engine, id string) memory.Memory {
	t.Helper()
	m, err := e.Get(t.Context(), id)
	require.NoError(t, err)
	return m
}

func commit(t testing.TB, e *engine.Engine, batch engine.Batch) engine.Outcome {
	t.Helper()
	outcome, err := e.Commit(t.Context(), batch)
	require.NoError(t, err)
	return outcome
}

func undo(t testing.TB, e *engine.Engine) engine.Outcome {
	t.Helper()
	outcome, err := e.Undo(t.Context(), nil)
	require.NoError(t, err)
	return outcome
}

func rewriting(m memory.Memory, text string) engine.Batch {
	after := m.Clone()
	after.Content = text
	return engine.Editing(m, after)
}

// plant writes as another tool would, past the engine.
func plant(t *testing.T, e *engine.Engine, m memory.Memory) memory.Memory {
	t.Helper()
	m.ID, m.Namespace, m.Type = memory.NewID(), memory.DefaultNamespace, memory.DefaultType
	stored, err := e.Store.Add(t.Context(), m, memory.KeepTwin)
	require.NoError(t, err)
	return stored
}
