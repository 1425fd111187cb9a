// Package boot briefs an agent at the start of a conversation, and again after compaction.
package boot

import (
	"context"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/memory"
)

// Briefing is what an agent is told of its memory.
type Briefing struct {
	Block  string `json:"block"`
	Budget int    `json:"budget"`
	// Full holds the memories that the block gives whole. It only names the others.
	Full []memory.Memory `json:"full"`
	// Warnings say what could not be read.
	Warnings []string `json:"warnings,omitempty"`

	injected []journal.Injection
	survey   *journal.Survey
}

// Preview returns what Inject would, and leaves no trace.
func Preview(ctx context.Context, e *engine.Engine, project string) (Briefing, error) {
	g := &gatherer{engine: e, project: project, found: map[string]memory.Memory{}}
	memories, warnings, err := g.gather(ctx)
	if err != nil {
		return Briefing{}, err
	}
	parts := arrange(memories, e.Now())
	parts.contradicted = recall.Contradicted(ctx, e, slices.Concat(parts.recent, parts.focus[:min(len(parts.focus), listLength)]))
	briefing := write(parts, project, warnings, e.Settings.Recall.BootBudget)
	briefing.survey = g.survey
	return briefing, nil
}

// Inject is a real briefing for the engine's actor. What it gives whole is counted, and is not recalled
// again in the conversation. If only the journal or the count fails, the error comes with a block fit for use.
func Inject(ctx context.Context, e *engine.Engine, project string) (Briefing, error) {
	started := time.Now()
	briefing, err := Preview(ctx, e, project)
	err = recall.Record(ctx, e, journal.Recall{
		Kind: journal.Briefed, Project: project, Took: time.Since(started), Bytes: len(briefing.Block), Injected: briefing.injected,
	}, err)
	if err == nil && briefing.survey != nil {
		err = e.Journal.SetSurvey(ctx, e.Namespace(), *briefing.survey)
	}
	return briefing, err
}
