// Package demo fills a throwaway store with sample memories, and with the traces that agents would leave.
package demo

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"time"

	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/memory"
)

//go:embed samples.toml
var samplesFile string

// Project is the sample project that the app starts on.
const Project = "paygate"

type samples struct {
	Memories []sample
	Prompts  []event
	Turns    []event
}

type sample struct {
	Days, Expires, Importance                      float64
	Project, Namespace, Type, Tags, By, When, Text string
	Rewritten                                      string // what its agent has since changed the text to
	Injected, Read                                 int
	Pinned, Auto, Forgotten                        bool
}

type event struct {
	Hours                              float64
	Project, By, Text, User, Assistant string
}

// Open returns an app on a filled store in a folder. Of the user's settings it takes only the looks, keys and model.
func Open(ctx context.Context, user config.Settings, dir string) (*app.App, error) {
	settings := config.Defaults(config.PathsIn(dir))
	settings.Theme, settings.Keys, settings.Model = user.Theme, user.Keys, user.Model
	settings.Project, settings.StoreNames = Project, nil
	settings.Store = config.Store{Name: "demo", Kind: config.Local, Namespace: memory.DefaultNamespace, Path: filepath.Join(dir, "demo.db")}
	a, err := app.New(settings)
	if err != nil {
		return nil, err
	}
	if err := Fill(ctx, a.Engine); err != nil {
		_ = a.Close()
		return nil, fmt.Errorf("cannot make the sample store: %w", err)
	}
	return a, nil
}

// Fill adds the memories to an empty store, and then does what agents would have done over the last few days.
func Fill(ctx context.Context, e *engine.Engine) error {
	if err := AddMemories(ctx, e); err != nil {
		return err
	}
	return replay(ctx, e)
}

func load() (all samples, err error) {
	err = config.DecodeTOML("samples.toml", samplesFile, &all)
	return all, err
}

// AddMemories adds only the memories, dated back from the engine's clock.
func AddMemories(ctx context.Context, e *engine.Engine) error {
	all, err := load()
	if err != nil {
		return err
	}
	// Not the user's own step, or their first undo would empty the store.
	seeder := before(e, 600, journal.Actor{Name: "demo", Role: journal.Automatic})
	batch := engine.Batch{Label: "add {}"}
	var forgotten []memory.Memory
	for i, s := range all.Memories {
		m := s.memory(i, e.Now())
		if batch.Changes = append(batch.Changes, memory.Change{After: m}); s.Forgotten {
			forgotten = append(forgotten, m)
		}
	}
	if _, err := seeder.Commit(ctx, batch); err != nil {
		return err
	}
	_, err = seeder.Commit(ctx, engine.Forgetting(forgotten))
	return err
}

// id is fixed for each sample, which keeps the pictures and golden frames the same from run to run.
func id(number int) string {
	return fmt.Sprintf("01900000-0000-7000-8000-0000%08x", uint32(number+1)*2654435761)
}

// before returns the engine as someone used it some hours ago.
func before(e *engine.Engine, hours float64, actor journal.Actor) *engine.Engine {
	then := e.Now().Add(-time.Duration(hours * float64(time.Hour)))
	past := e.As(actor)
	past.Now = func() time.Time { return then }
	return past
}

func (s *sample) memory(number int, now time.Time) memory.Memory {
	days := func(n float64) time.Duration { return time.Duration(n * 24 * float64(time.Hour)) }
	m := memory.Memory{
		ID:      id(number),
		Content: s.Text, Tags: memory.SplitTags(s.Tags), Type: s.Type, Namespace: cmp.Or(s.Namespace, memory.DefaultNamespace),
		Importance: cmp.Or(s.Importance, memory.DefaultImportance), Pinned: s.Pinned,
		Author: s.By, AuthorType: memory.Human, RecallCount: s.Injected, AccessCount: s.Read,
		CreatedAt: now.Add(-days(s.Days)),
	}
	m.UpdatedAt = m.CreatedAt
	if s.By != "" {
		m.AuthorType = memory.Agent
	}
	if s.Auto {
		m.AddTags(memory.AutoSaveTag)
	}
	if s.Expires != 0 {
		m.Metadata = m.Metadata.With(memory.KeyExpiresAt, now.Add(days(s.Expires)).Format(time.DateOnly))
	}
	m.SetProject(s.Project)
	m.SetWhen(s.When)
	return m
}
