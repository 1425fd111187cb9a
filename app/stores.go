package app

import (
	"context"
	"fmt"

	"tilik/config"
	"tilik/local"
	"tilik/memory"
)

func openStore(settings *config.Settings, model memory.Embedder) (memory.Store, error) {
	switch store := &settings.Store; store.Kind {
	case config.Local:
		return local.Open(store.Path, model), nil
	case config.Off:
		return nil, ErrOff
	default:
		return nil, fmt.Errorf("unknown kind of store %q", store.Kind)
	}
}

// guessStore picks the store for a user who has chosen none.
func guessStore(_ context.Context, settings config.Settings) (config.Settings, error) {
	return settings.WithStore(config.Local)
}
