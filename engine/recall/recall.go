// Package recall decides which memories a prompt brings, if any. The hook, the command line
// and the Preview screen all run it, so what one shows is what the other injects.
package recall

import (
	"context"
	"errors"
	"time"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/recall/gate"
	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/internal/task"
	"tilik/memory"
)

// How many memories the store is asked for, in scope and outside it.
const (
	askInScope   = 20
	askElsewhere = 6
)

// logGrace is how long writing the log may take once the deadline has passed.
const logGrace = 100 * time.Millisecond

// Request is a prompt in a project. The agent and the conversation are the engine's Actor.
type Request struct {
	Prompt  string
	Project string // "" means none
}

// Result is what a prompt brings, and why.
type Result struct {
	Block    string      `json:"block"` // empty when recall stays quiet
	Budget   int         `json:"budget"`
	Kept     []Candidate `json:"kept"`
	Dropped  []Candidate `json:"dropped"`            // the nearest misses first
	Degraded string      `json:"degraded,omitempty"` // why only words were matched, if so
}

// Candidate is a memory that was weighed.
type Candidate struct {
	search.Hit
	// Relevance runs from 0 to 1, and passes from Bar on.
	Relevance float64      `json:"relevance"`
	Reason    string       `json:"reason"`
	Signals   gate.Signals `json:"-"`

	elsewhere bool // it belongs to another project

	tally            search.Tally
	wordScore        float64 // BM25, with 1 for a word that only this memory holds
	weighedByMeaning bool

	trigger  string // the word that brought it
	replaced bool   // by a newer memory
	text     string // as it goes in the block, before any cut
}

// Preview returns what Inject would, and leaves no trace.
func Preview(ctx context.Context, e *engine.Engine, request Request) (Result, error) {
	var history journal.Conversation
	var err error
	if e.Actor.Conversation != "" {
		if history, err = e.Journal.Conversation(ctx, e.Actor.Conversation); err != nil {
			return Result{}, err
		}
	}
	return run(ctx, e, readPrompt(request.Prompt), request.Project, func() []journal.Injection { return history.Held })
}

// Inject is a real recall: it leaves out what the conversation has been given, counts what it injects, and is logged
// even if it fails or stays quiet. If only the journal or the count fails, the error comes with a block fit for use.
func Inject(ctx context.Context, e *engine.Engine, request Request) (Result, error) {
	started := time.Now()
	// Reading also opens the journal for the write, while the store works.
	readHistory := task.Start(func() (journal.Conversation, error) { return e.Journal.Conversation(ctx, e.Actor.Conversation) })
	p := readPrompt(request.Prompt)
	result, err := run(ctx, e, p, request.Project, func() []journal.Injection {
		history, _ := readHistory()
		return history.Held
	})
	entry := journal.Recall{Kind: journal.Recalled, Project: request.Project, Prompt: p.Text, Took: time.Since(started), Bytes: len(result.Block)}
	for _, c := range result.Kept {
		entry.Injected = append(entry.Injected, journal.Injection{ID: c.Memory.ID, Text: c.text})
	}
	if _, readErr := readHistory(); readErr != nil && ctx.Err() == nil {
		return result, errors.Join(err, readErr, count(ctx, e, entry))
	}
	return result, Record(ctx, e, entry, err)
}

// NotePrompt logs a prompt without recalling, since auto-save needs it after the turn.
func NotePrompt(ctx context.Context, e *engine.Engine, request Request) error {
	return Record(ctx, e, journal.Recall{Kind: journal.Prompted, Project: request.Project, Prompt: readPrompt(request.Prompt).Text}, nil)
}

// NoteCompaction lets every memory be injected in the conversation again.
func NoteCompaction(ctx context.Context, e *engine.Engine) error {
	return Record(ctx, e, journal.Recall{Kind: journal.Compacted}, nil)
}

// Record logs an entry for the engine's actor with its failure, if any, and counts what it injected.
// It returns that failure and its own.
func Record(ctx context.Context, e *engine.Engine, entry journal.Recall, failure error) error {
	if failure != nil {
		entry.Error = safe.Line(failure.Error())
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), logGrace)
		defer cancel()
	}
	entry.At, entry.Agent, entry.Conversation = e.Now(), e.Actor.Name, e.Actor.Conversation
	if _, ownFile := e.Store.(memory.Counter); !ownFile {
		return errors.Join(failure, e.Journal.AddRecall(ctx, entry), count(ctx, e, entry))
	}
	counting := task.NewGroup()
	counting.Go(func() error { return count(ctx, e, entry) })
	return errors.Join(failure, e.Journal.AddRecall(ctx, entry), counting.Wait())
}

func count(ctx context.Context, e *engine.Engine, entry journal.Recall) error {
	ids := make([]string, len(entry.Injected))
	for i, injected := range entry.Injected {
		ids[i] = injected.ID
	}
	return e.Count(ctx, memory.Injected, ids...)
}

func run(ctx context.Context, e *engine.Engine, p *prompt, project string, held func() []journal.Injection) (Result, error) {
	result := Result{Budget: e.Settings.Recall.Budget, Kept: []Candidate{}, Dropped: []Candidate{}}
	found, triggered, err := gather(ctx, e, p, project)
	if err != nil {
		return result, err
	}
	result.Degraded = found.Degraded
	_, localModel := e.Store.(memory.VectorSource)
	weighing := scale{prompt: p, project: project, texts: texts{}, now: e.Now(), localModel: localModel}
	candidates := addTriggered(weighing.weigh(found), triggered, p, project)
	s := newSelection(ctx, e, weighing.texts)
	s.held, s.candidates = held(), candidates
	s.choose()
	result.Block = s.block()
	for _, c := range s.kept {
		result.Kept = append(result.Kept, *c)
	}
	for _, c := range s.dropped() {
		result.Dropped = append(result.Dropped, *c)
	}
	return result, nil
}

// gather asks the store for its candidates and for the memories with a trigger in the prompt.
func gather(ctx context.Context, e *engine.Engine, p *prompt, project string) (found memory.Candidates, triggered []memory.Memory, err error) {
	group, ctx := task.WithContext(ctx)
	if len(p.keywords.Terms) > 0 {
		query := memory.Query{Text: p.Core, Terms: p.keywords.Terms, Namespace: e.Namespace(), Scoped: true, Project: project, Limit: askInScope}
		if e.Settings.Recall.Fallback {
			query.Elsewhere = askElsewhere
		}
		group.Go(func() (err error) {
			found, err = e.Store.Candidates(ctx, query)
			return err
		})
	}
	group.Go(func() (err error) {
		triggered, err = p.triggers.Fetch(ctx, e.Store, e.Namespace())
		return err
	})
	err = group.Wait()
	return found, triggered, err
}

// addTriggered marks the candidates in scope whose trigger the prompt holds, and adds those that the search missed.
func addTriggered(candidates []*Candidate, triggered []memory.Memory, p *prompt, project string) []*Candidate {
	have := map[string]bool{}
	for _, c := range candidates {
		have[c.Memory.ID] = true
	}
	for _, m := range triggered {
		if m.InScope(project) && !have[m.ID] {
			have[m.ID] = true
			candidates = append(candidates, &Candidate{Memory: m, Matched: []string{}})
		}
	}
	for _, c := range candidates {
		if !c.elsewhere {
			c.trigger = p.triggers.Firing(&c.Memory)
		}
	}
	return candidates
}
