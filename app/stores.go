package app

import (
	"context"
	"fmt"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/config"
	"tilik/local"
	"tilik/memory"
)

func openStore(settings *config.Settings, model memory.Embedder) (memory.Store, error) {
	store := &settings.Store
	options := client.Options{URL: store.URL, Token: store.Token, Headers: store.Headers, Timeout: store.Timeout}
	switch store.Kind {
	case config.Local:
		return local.Open(store.Path, model), nil
	case config.Uteke:
		return uteke.New(options)
	case config.Off:
		return nil, ErrOff
	default:
		return nil, fmt.Errorf("unknown kind of store %q", store.Kind)
	}
}

// guessStore picks the store for a user who has chosen none.
func guessStore(ctx context.Context, settings config.Settings) (config.Settings, error) {
	if !uteke.Answers(ctx, settings.ProbeURL) {
		return settings.WithStore(config.Local)
	}
	return settings.WithUteke(settings.ProbeURL)
}
