// Package app puts the parts together: it turns settings into a store, a model and an engine.
package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tilik/config"
	"tilik/engine"
	"tilik/local/minilm"
	"tilik/memory"
)

// ErrOff says that the user has switched tilik off.
var ErrOff = errors.New("the store is off; unset TILIK_STORE, or choose one with --store local")

// App is an engine, and the choices around it that only a program with a user can act on.
type App struct {
	*engine.Engine
	Model *minilm.Model
	// Guessed is true while nobody has chosen the store: it is whatever the first look found.
	Guessed bool
}

// Open reads the settings and opens the store that they name.
func Open(ctx context.Context, flags config.Flags) (*App, error) {
	settings, err := config.Load(flags)
	if err != nil {
		return nil, err
	}
	if settings.Store.Name != "" {
		return New(settings)
	}
	if settings, err = guessStore(ctx, settings); err != nil {
		return nil, err
	}
	a, err := New(settings)
	if err == nil {
		a.Guessed = true
	}
	return a, err
}

// New opens the store in the settings. It writes nothing and asks no server.
func New(settings config.Settings) (*App, error) {
	model := minilm.New(modelDir(settings.Model))
	store, err := openStore(&settings, model)
	if err != nil {
		return nil, err
	}
	e := engine.New(settings, store, model)
	if err := enterProject(e); err != nil {
		return nil, err
	}
	return &App{Engine: e, Model: model}, nil
}

// Switch opens another named store. The caller closes both.
func (a *App) Switch(name string) (*App, error) {
	settings, err := a.Settings.WithStore(name)
	if err != nil {
		return nil, err
	}
	return New(settings)
}

// Remember records the store as the user's choice, so that it never changes by itself. It returns what to tell them.
func (a *App) Remember() (string, error) {
	store := &a.Settings.Store
	if err := a.Settings.Remember(); err != nil {
		return "", fmt.Errorf("cannot remember the choice of store: %w", err)
	}
	a.Guessed = false
	chosen := store.Name + " at " + store.ShownURL()
	if store.Name == config.Local {
		chosen = "the embedded store"
	} else if store.Kind == config.Local {
		chosen = store.Name
	}
	if other := config.StoreFromEnvironment(); other != "" && !strings.EqualFold(other, store.Name) {
		return fmt.Sprintf("Using %s, but your variables choose %s; unset them for agents to follow.", chosen, other), nil
	}
	return "Using " + chosen + " from now on.", nil
}

func modelDir(setting string) string {
	switch strings.ToLower(setting) {
	case "":
		return minilm.CacheDir()
	case config.Off:
		return ""
	}
	return setting
}

// NeedsModel reports whether FetchModel has something to download. A folder that the user named is never written to.
func (a *App) NeedsModel() bool {
	return a.Settings.Model == "" && !minilm.Present(minilm.CacheDir())
}

// StoreUsesModel reports whether the store's own search runs on the local model.
func (a *App) StoreUsesModel() bool {
	_, ok := a.Store.(memory.VectorSource)
	return ok
}

// FetchModel downloads the model if it is needed. Progress is in bytes.
func (a *App) FetchModel(ctx context.Context, progress memory.Progress) error {
	if !a.NeedsModel() {
		return nil
	}
	return minilm.Fetch(ctx, minilm.CacheDir(), progress)
}

// FillVectors embeds the memories that were saved without the model. It is quick when there are none.
func (a *App) FillVectors(ctx context.Context, progress memory.Progress) error {
	source, ok := a.Store.(memory.VectorSource)
	if !ok {
		return nil
	}
	if err := source.FillVectors(ctx, progress); !errors.Is(err, memory.ErrNoModel) {
		return err
	}
	return nil
}
