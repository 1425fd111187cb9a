package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"tilik/client"
	"tilik/client/hindsight"
	"tilik/client/uteke"
	"tilik/config"
	"tilik/engine"
	"tilik/local"
	"tilik/memory"
)

func openStore(settings *config.Settings, model memory.Embedder) (memory.Store, error) {
	store := &settings.Store
	options := client.Options{URL: store.URL, Token: store.Token, Headers: store.Headers, Timeout: store.Timeout}
	if store.Name != store.Kind {
		options.Table = "stores." + store.Name
	}
	switch store.Kind {
	case config.Local:
		return local.Open(store.Path, model), nil
	case config.Uteke:
		return uteke.New(options)
	case config.Hindsight:
		h := &store.Hindsight
		if h.Debug {
			options.Debug = debugLog(filepath.Join(settings.Paths.Data, "hindsight.log"))
		}
		return hindsight.New(options, hindsight.Options{
			Bank: store.Namespace, Budget: h.RecallBudget, MaxTokens: h.RecallMaxTokens, Mission: h.BankMission, WholeBank: !h.TagsProjects(),
		})
	case config.Off:
		return nil, ErrOff
	default:
		return nil, fmt.Errorf("unknown kind of store %q", store.Kind)
	}
}

// enterProject picks the working directory's bank, on a store that has one for each project.
func enterProject(e *engine.Engine) error {
	if !e.Settings.Store.Hindsight.BankPerProject() {
		return nil
	}
	here, err := e.Project(".")
	e.Settings.EnterProject(here.Name)
	return err
}

// debugLog appends to a file, since standard error belongs to the screen or to an agent.
type debugLog string

func (path debugLog) Write(line []byte) (int, error) {
	if err := os.MkdirAll(filepath.Dir(string(path)), 0o700); err != nil {
		return 0, err
	}
	const rotateAt = 4 << 20
	if info, err := os.Stat(string(path)); err == nil && info.Size() > rotateAt {
		_ = os.Rename(string(path), string(path)+".old") // another process may just have
	}
	file, err := os.OpenFile(string(path), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.Write(line)
}

// guessStore picks the store for a user who has chosen none.
func guessStore(ctx context.Context, settings config.Settings) (config.Settings, error) {
	if !uteke.Answers(ctx, settings.ProbeURL) {
		return settings.WithStore(config.Local)
	}
	return settings.WithUteke(settings.ProbeURL)
}
