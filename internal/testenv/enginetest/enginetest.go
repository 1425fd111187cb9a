// Package enginetest gives tests an engine on a temporary store.
package enginetest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/config"
	"tilik/engine"
	"tilik/internal/testenv"
	"tilik/local"
	"tilik/local/minilm"
	"tilik/memory"
)

// New returns an engine on an empty embedded store, without the model.
func New(t testing.TB) *engine.Engine {
	return embedded(t, minilm.New(""))
}

// WithModel is New with the real embedding model.
func WithModel(t testing.TB) *engine.Engine {
	return embedded(t, testenv.Model(t))
}

// On returns an engine on any store, with a journal of its own and no model.
func On(t testing.TB, store memory.Store) *engine.Engine {
	return start(t, Settings(t), store, minilm.New(""))
}

// Settings returns the defaults, with an embedded store in a temporary folder.
func Settings(t testing.TB) config.Settings {
	home := t.TempDir()
	settings := config.Defaults(config.PathsIn(home))
	settings.Store = config.Store{
		Name: config.Local, Kind: config.Local, Namespace: memory.DefaultNamespace, Path: filepath.Join(home, "memories.db"),
	}
	return settings
}

// Save stores a text and returns the memory.
func Save(t testing.TB, e *engine.Engine, text string, tags ...string) memory.Memory {
	t.Helper()
	saved, err := e.Save(t.Context(), memory.Memory{Content: text, Tags: tags})
	require.NoError(t, err)
	return saved.Memory
}

func embedded(t testing.TB, model memory.Embedder) *engine.Engine {
	settings := Settings(t)
	return start(t, settings, local.Open(settings.Store.Path, model), model)
}

func start(t testing.TB, settings config.Settings, store memory.Store, model memory.Embedder) *engine.Engine {
	e := engine.New(settings, store, model)
	t.Cleanup(func() { require.NoError(t, e.Close()) })
	return e
}
