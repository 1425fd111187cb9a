// Package autosave decides what to remember of a finished turn, and sees it into the store exactly once.
package autosave

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"strings"
	"time"

	"tilik/engine"
	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
)

// Turn is a prompt and the final reply to it.
type Turn struct {
	User, Assistant string
	// Injected holds the texts of the memories that the agent was given in this conversation.
	Injected []string
	Project  string
	// Unassigned is true in a folder of several repositories, where nobody can tell which one a turn is about.
	Unassigned          bool
	Agent, Conversation string
}

// Outcome is what became of a turn.
type Outcome struct {
	Verdict  judge.Verdict `json:"verdict"`
	Takeaway string        `json:"takeaway"`
	Type     string        `json:"type"`
	Reason   string        `json:"reason"`
	// ID is the memory that was stored, or the one that the turn repeats.
	ID string `json:"id,omitempty"`
	// Queued is true while the save waits in the outbox.
	Queued bool `json:"queued,omitempty"`
}

// Source is the turn behind a takeaway, stripped and masked.
type Source struct {
	User      judge.Passage `json:"user"`
	Assistant judge.Passage `json:"assistant"`
}

// AfterTurn judges a turn and acts on the verdict, and delivers whatever else waits in the outbox.
// The turn is in the journal before the store is asked. If the store fails, the error comes with a valid outcome.
func AfterTurn(ctx context.Context, e *engine.Engine, turn Turn) (Outcome, error) {
	c := capture(e, &turn, judge.Judge(turn.User, turn.Assistant, turn.Injected))
	if c.Memory.Content == "" {
		_, err := Deliver(ctx, e)
		return outcomeOf(&c), err
	}
	if err := e.Journal.AddCapture(ctx, &c); err != nil {
		return Outcome{}, err
	}
	if c.State == journal.Held {
		if err := screenHeld(ctx, e, &c); err != nil {
			return outcomeOf(&c), err
		}
	}
	_, err := deliver(ctx, e, c.State == journal.Queued)
	if c.State == journal.Queued {
		// Another process may have delivered it.
		if settled, found, _ := e.Journal.CaptureByID(context.WithoutCancel(ctx), c.ID); found {
			c = settled
		}
	}
	return outcomeOf(&c), err
}

// AfterInterruption keeps a rule from the prompt before a turn's own, if that one was never answered.
// It leaves delivery to AfterTurn.
func AfterInterruption(ctx context.Context, e *engine.Engine, turn Turn) (err error) {
	if turn.User, err = e.Journal.UnansweredPrompt(ctx, turn.Conversation); turn.User == "" {
		return err
	}
	if j := judge.Sift(turn.User, ""); j.Verdict == judge.Save {
		c := capture(e, &turn, j)
		return e.Journal.AddCapture(ctx, &c)
	}
	return nil
}

// DryRun returns what AfterTurn would make of a turn, and writes nothing.
func DryRun(ctx context.Context, e *engine.Engine, turn Turn) (Outcome, error) {
	c := capture(e, &turn, judge.Judge(turn.User, turn.Assistant, turn.Injected))
	var err error
	if c.State != journal.Skipped {
		_, err = screen(ctx, e, &c)
	}
	outcome := outcomeOf(&c)
	outcome.Queued = false
	return outcome, err
}

// screenHeld keeps repeats out of Review too. Without the store, a held turn simply stays held.
func screenHeld(ctx context.Context, e *engine.Engine, c *journal.Capture) error {
	if _, err := screen(ctx, e, c); err != nil {
		return err
	}
	return e.Journal.UpdateCapture(ctx, c)
}

// capture turns a judgement into the memory that it would be.
func capture(e *engine.Engine, turn *Turn, j judge.Judgement) journal.Capture {
	m := memory.Memory{
		ID: memory.NewID(), Content: j.Takeaway, Type: j.Type, Tags: []string{memory.AutoSaveTag}, Namespace: e.Namespace(),
		Importance: memory.DefaultImportance, Author: turn.Agent, AuthorType: memory.Agent, Source: memory.AutoSaveTag, CreatedAt: e.Now(),
	}
	m.SetProject(turn.Project)
	if turn.Agent != "" {
		m.Metadata = m.Metadata.With(memory.KeyAgent, turn.Agent)
	}
	if turn.Conversation != "" {
		m.Metadata = m.Metadata.With(memory.KeyConversation, turn.Conversation)
	}
	c := journal.Capture{
		At: e.Now(), State: journal.Skipped, Memory: engine.Masked(m), Reason: j.Reason,
		Actor: journal.Actor{Name: safe.Line(turn.Agent), Role: journal.Automatic, Conversation: safe.Line(turn.Conversation)},
	}
	c.Turn, _ = json.Marshal(Source{j.User, j.Assistant}) // strings and numbers always encode
	switch {
	case j.Verdict == judge.Skip:
		return c
	case j.Verdict == judge.Hold:
		c.State = journal.Held
	case turn.Unassigned:
		c.State, c.Reason = journal.Held, "Unassigned: the agent ran in a folder of several repositories. Give it the right project, then keep it."
	default:
		c.State = journal.Queued
	}
	c.Fingerprint = turn.fingerprint()
	return c
}

func (t *Turn) fingerprint() int64 {
	sum := sha256.Sum256([]byte(memory.ProjectKey(t.Project) + "\x00" + strings.TrimSpace(t.User) + "\x00" + strings.TrimSpace(t.Assistant)))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

func outcomeOf(c *journal.Capture) Outcome {
	outcome := Outcome{Verdict: judge.Save, Takeaway: c.Memory.Content, Type: c.Memory.Type, Reason: c.Reason}
	switch c.State {
	case journal.Stored:
		outcome.ID = c.Memory.ID
	case journal.Queued:
		outcome.Queued = true
	case journal.Held:
		outcome.Verdict = judge.Hold
	case journal.Skipped:
		outcome.Verdict, outcome.ID = judge.Skip, c.Repeats
	}
	return outcome
}

// lastWords bounds a journal write that must be made although the caller's time is up.
func lastWords(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 300*time.Millisecond)
}
