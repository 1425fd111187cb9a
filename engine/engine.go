// Package engine is the one way to read and change memories. It masks secrets, journals each
// change before the store is asked, and can undo it. The packages below it add recall,
// auto-save, review and pruning.
package engine

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"tilik/config"
	"tilik/engine/failures"
	"tilik/engine/journal"
	"tilik/engine/project"
	"tilik/internal/task"
	"tilik/memory"
)

// Engine works on one store. It is safe for concurrent use.
type Engine struct {
	Store    memory.Store
	Journal  *journal.Journal
	Embedder memory.Embedder // the model on this machine, whatever the store; may answer ErrNoModel
	Projects project.Registry
	Settings config.Settings
	Actor    journal.Actor
	Now      func() time.Time
}

// New returns an engine that acts for the user. It does no I/O.
func New(settings config.Settings, store memory.Store, embedder memory.Embedder) *Engine {
	journalPath := settings.JournalPath()
	return &Engine{
		Store:    store,
		Journal:  journal.Open(journalPath),
		Embedder: embedder,
		Projects: project.Registry{Path: filepath.Join(settings.Paths.Data, "projects.json"), Store: filepath.Base(journalPath)},
		Settings: settings,
		Actor:    journal.Actor{Role: journal.Person},
		Now:      func() time.Time { return time.Now().UTC() },
	}
}

// As returns the same engine acting for someone else.
func (e *Engine) As(actor journal.Actor) *Engine {
	acting := *e
	acting.Actor = actor
	return &acting
}

// Close closes the store and the journal.
func (e *Engine) Close() error {
	closing := task.NewGroup()
	closing.Go(e.Journal.Close)
	return errors.Join(e.Store.Close(), closing.Wait())
}

// Namespace is where saves go and recall looks.
func (e *Engine) Namespace() string { return e.Settings.Store.Namespace }

// RecordFailure keeps an error that nobody is watching for, so that status and the UI can show it.
func (e *Engine) RecordFailure(during string, err error) {
	_ = failures.Record(e.Settings.Paths.Data, failures.Failure{
		At: e.Now(), Store: e.Settings.Store.Name, Agent: e.Actor.Name, During: during, Message: err.Error(),
	})
}

// Failures returns the recorded failures, newest first.
func (e *Engine) Failures() []failures.Failure {
	return failures.Recent(e.Settings.Paths.Data, e.Settings.Store.Name)
}

// Memories words a number of them: "1 memory", "1,200 memories".
func Memories(count int) string { return Plural(count, "memory", "memories") }

// Plural puts a number before the right form of a noun.
func Plural(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return Number(count) + " " + many
}

// Number groups a count's digits in threes.
func Number(count int) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%s,%03d", Number(count/1000), count%1000)
}
