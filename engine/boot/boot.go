// Package boot briefs an agent at the start of a conversation, and again after compaction.
package boot

import (
	"context"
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
}

// Preview returns what Inject would, and leaves no trace.
func Preview(ctx context.Context, e *engine.Engine, project string) (Briefing, error) {
	memories, warnings, err := gather(ctx, e, project)
	if err != nil {
		return Briefing{}, err
	}
	return write(arrange(memories, e.Now()), project, warnings, e.Settings.Recall.BootBudget), nil
}

// Inject is a real briefing for the engine's actor. What it gives whole is counted, and is not recalled
// again in the conversation. If only the journal or the count fails, the error comes with a block fit for use.
func Inject(ctx context.Context, e *engine.Engine, project string) (Briefing, error) {
	started := time.Now()
	briefing, err := Preview(ctx, e, project)
	return briefing, recall.Record(ctx, e, journal.Recall{
		Kind: journal.Briefed, Project: project, Took: time.Since(started), Bytes: len(briefing.Block), Injected: briefing.injected,
	}, err)
}
