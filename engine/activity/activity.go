// Package activity merges recalls, failures and changes into one timeline.
package activity

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/block"
	"tilik/engine/failures"
	"tilik/engine/journal"
	"tilik/engine/safe"
)

// Kind is a source of events.
type Kind string

// The three kinds.
const (
	Recall Kind = "recall" // briefings too
	Error  Kind = "error"
	Change Kind = "change"
)

// Event is one thing that happened. The field that its Kind names is set.
type Event struct {
	At      time.Time         `json:"at"`
	Kind    Kind              `json:"kind"`
	Recall  *journal.Recall   `json:"recall,omitempty"`
	Failure *failures.Failure `json:"error,omitempty"`
	Change  *journal.Batch    `json:"change,omitempty"`
}

// Query picks events. Its zero value picks all.
type Query struct {
	Kinds    []Kind
	Project  string // narrows recalls; errors and changes have no project
	MemoryID string // narrows recalls to those that injected it
	Limit    int
}

// Read returns events, newest first. If the journal fails, the errors still come, since they may say why.
func Read(ctx context.Context, e *engine.Engine, query Query) (events []Event, err error) {
	wants := func(kind Kind) bool { return len(query.Kinds) == 0 || slices.Contains(query.Kinds, kind) }
	events = []Event{}
	if wants(Error) {
		for _, failure := range e.Failures() {
			events = append(events, Event{At: failure.At, Kind: Error, Failure: &failure})
		}
	}
	if wants(Recall) {
		var recalls []journal.Recall
		recalls, err = e.Journal.Recalls(ctx, journal.RecallQuery{
			Kinds: []journal.RecallKind{journal.Recalled, journal.Briefed}, Project: query.Project, MemoryID: query.MemoryID, Limit: query.Limit,
		})
		for _, recall := range recalls {
			events = append(events, Event{At: recall.At, Kind: Recall, Recall: &recall})
		}
	}
	if wants(Change) && err == nil {
		var batches []journal.Batch
		batches, err = e.Journal.Batches(ctx, journal.BatchQuery{Limit: query.Limit})
		for _, batch := range batches {
			events = append(events, Event{At: batch.At, Kind: Change, Change: &batch})
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return b.At.Compare(a.At) })
	if query.Limit > 0 {
		events = events[:min(len(events), query.Limit)]
	}
	return events, err
}

// Agent names the host that the event came from, or "" for the user.
func (e Event) Agent() string {
	switch e.Kind {
	case Recall:
		return e.Recall.Agent
	case Error:
		return e.Failure.Agent
	default:
		return e.Change.Actor.Name
	}
}

// Summary says what happened, on one line that is fit to show.
func (e Event) Summary() string {
	switch {
	case e.Kind == Recall:
		return safe.Line(recallSummary(e.Recall))
	case e.Kind == Error:
		return safe.Line(e.Failure.During + ": " + e.Failure.Message)
	case e.Change.State == journal.Done:
		return safe.Line(e.Change.Label)
	}
	return safe.Line(fmt.Sprintf("%s (%s)", e.Change.Label, e.Change.State))
}

func recallSummary(r *journal.Recall) string {
	outcome := engine.Memories(len(r.Injected))
	switch {
	case r.Error != "":
		outcome = "failed"
	case r.Kind == journal.Recalled && len(r.Injected) == 0:
		outcome = "quiet"
	}
	subject := block.Head(r.Prompt, 300)
	if r.Kind == journal.Briefed {
		subject = "briefing"
	}
	return fmt.Sprintf("%s, %d ms: %s", outcome, r.Took.Milliseconds(), subject)
}
