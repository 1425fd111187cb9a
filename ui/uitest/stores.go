package uitest

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilik/demo"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

// Samples returns an engine on the demo's memories, in its project and without the model.
// It leaves out what the demo's agents did, so that frames do not depend on how recall and auto-save are fitted.
func Samples(t testing.TB) *engine.Engine {
	e := Clock(enginetest.New(t))
	e.Settings.Project = demo.Project
	require.NoError(t, demo.AddMemories(t.Context(), e))
	return e
}

// Holding returns an engine on an embedded store with these texts, the newest first.
func Holding(t testing.TB, texts ...string) *engine.Engine {
	e := Clock(enginetest.New(t))
	for i, text := range texts {
		Add(t, e, memory.Memory{Content: text, ID: fmt.Sprintf("01900000-0000-7000-8000-%012x", i+1), CreatedAt: Epoch.Add(-time.Duration(i+1) * time.Hour)})
	}
	return e
}

// Add saves a memory as an agent would, so that the user's undo leaves it alone.
func Add(t testing.TB, e *engine.Engine, m memory.Memory) memory.Memory {
	t.Helper()
	if m.CreatedAt.IsZero() {
		m.CreatedAt = e.Now()
	}
	saved, err := e.As(journal.Actor{Name: "pi", Role: journal.Automatic}).Save(t.Context(), m)
	require.NoError(t, err)
	return saved.Memory
}

// Live returns what the store holds, the newest first.
func Live(t testing.TB, e *engine.Engine) []memory.Memory {
	t.Helper()
	live, err := e.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	return live
}
