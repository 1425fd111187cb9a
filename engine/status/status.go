// Package status says how a store is, and whether recall and auto-save are still at work.
package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/memory"
)

// Report is the state of one store.
type Report struct {
	Store string `json:"store"` // its name
	memory.Info
	Error      string         `json:"error,omitempty"` // why the store did not answer
	Namespace  string         `json:"namespace"`
	Project    string         `json:"project"`
	Search     string         `json:"search,omitempty"`
	Autosave   bool           `json:"autosave"`
	Outbox     journal.Outbox `json:"outbox"`
	LastRecall *Event         `json:"last_recall"`
	LastSave   *Event         `json:"last_save"`
	LastError  *Event         `json:"last_error"`
}

// Event is something that happened.
type Event struct {
	At    time.Time `json:"at"`
	Agent string    `json:"agent,omitempty"`
	What  string    `json:"what"`
}

// Read gathers all that it can, and returns the first thing that failed as well.
func Read(ctx context.Context, e *engine.Engine) (Report, error) {
	store := &e.Settings.Store
	r, journalErr := ReadJournal(ctx, e)
	info, storeErr := e.Store.Info(ctx)
	if r.Info = info; storeErr != nil {
		r.Info, r.Error = memory.Info{Kind: store.Kind, Location: cmp.Or(store.Path, store.ShownURL())}, storeErr.Error()
	}
	if r.ReadOnly {
		r.Notices = append(r.Notices, "The store is read-only here, so nothing can be saved or changed.")
	}
	if r.CountsSearches {
		r.Notices = append(r.Notices, "This server counts recalls: every one it is asked for raises its counters, injected or not. uteke 0.21 and later do not.")
	}
	if notice := unfinished(ctx, e.Journal); notice != "" {
		r.Notices = append(r.Notices, notice)
	}
	project, projectErr := e.Project(".")
	if r.Project = project.Name; project.Taken {
		r.Notices = append(r.Notices, project.Advice())
	}
	return r, cmp.Or(storeErr, projectErr, journalErr)
}

// unfinished speaks of the user's latest step that has changes still to make. ReadJournal reports a journal that fails.
func unfinished(ctx context.Context, j *journal.Journal) string {
	latest, _ := j.Batches(ctx, journal.BatchQuery{Roles: []journal.Role{journal.Person}, States: []journal.State{journal.Pending, journal.Partial}, Limit: 1})
	if len(latest) == 0 {
		return ""
	}
	entries, _ := j.Entries(ctx, latest[0].ID)
	if !slices.ContainsFunc(entries, func(entry journal.Entry) bool { return entry.State == journal.Pending }) {
		return ""
	}
	return fmt.Sprintf("The step %q is unfinished. Unless it is still running, `tilik finish` completes it and `tilik undo` takes it back.", latest[0].Label)
}

// ReadJournal fills in only what this machine knows, and never asks the store.
func ReadJournal(ctx context.Context, e *engine.Engine) (Report, error) {
	r := Report{Store: e.Settings.Store.Name, Namespace: e.Namespace(), Autosave: e.Settings.Autosave}
	if failures := e.Failures(); len(failures) > 0 {
		r.LastError = &Event{failures[0].At, failures[0].Agent, failures[0].During + ": " + failures[0].Message}
	}
	err := r.readJournal(ctx, e.Journal)
	return r, err
}

func (r *Report) readJournal(ctx context.Context, j *journal.Journal) (err error) {
	if r.Outbox, err = j.Outbox(ctx); err != nil {
		return err
	}
	recalls, err := j.Recalls(ctx, journal.RecallQuery{Kinds: []journal.RecallKind{journal.Recalled}, Limit: 1})
	if err != nil {
		return err
	}
	for _, last := range recalls {
		r.LastRecall = &Event{last.At, last.Agent, cmp.Or(last.Error, "injected "+engine.Memories(len(last.Injected)))}
	}
	saves, err := j.Batches(ctx, journal.BatchQuery{Op: memory.OpAdd, Limit: 1})
	for _, last := range saves {
		r.LastSave = &Event{last.At, last.Actor.Name, last.Label}
	}
	return err
}
