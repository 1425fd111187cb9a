package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tilik/engine/journal"
	"tilik/engine/secrets"
	"tilik/memory"
)

// Batch is a set of changes that one undo takes back. A memory may appear in it once.
type Batch struct {
	// Label says what is done, such as "forget {}". The braces become the memory's
	// short id or the number of memories. It must not quote a memory's text.
	Label    string
	Changes  []memory.Change
	Progress memory.Progress
	// Always records the batch even if no memory changes, for a step whose effect is elsewhere.
	Always bool
	// Also makes such an effect, given the batch's id, once the store has taken a change or if there is none to make.
	Also func(ctx context.Context, batch int64) error

	twins  *memory.Twins        // for a single addition
	rebase func(*memory.Memory) // makes the change again on a memory that someone changed meanwhile
}

// Outcome is what came of a batch or of its undo.
type Outcome struct {
	Batch   int64           `json:"batch,omitempty"` // 0 if there was nothing to do
	Label   string          `json:"label"`
	Changes []memory.Change `json:"changes"` // those that were made; After is what reads back
	Failed  []Failure       `json:"failed,omitempty"`
	Left    int             `json:"left,omitempty"` // not tried, because the store failed or the user stopped it
}

// Failure is a change that the store refused.
type Failure struct {
	ID     string `json:"id"` // as the change gave it
	Reason string `json:"reason"`
	Err    error  `json:"-"`
}

// Commit masks, checks, journals and makes a batch of changes, leaving out those that change nothing.
// If it fails part-way, the outcome says what was done, and the batch can be finished or undone.
func (e *Engine) Commit(ctx context.Context, batch Batch) (Outcome, error) {
	changes, err := e.Prepare(batch.Changes)
	if err != nil {
		return Outcome{}, err
	}
	return e.commit(ctx, batch, changes)
}

func (e *Engine) commit(ctx context.Context, batch Batch, changes []memory.Change) (_ Outcome, err error) {
	run := e.newRun(journal.Batch{At: e.Now(), Label: batch.Describe(changes), Actor: e.Actor}, journal.Done, batch.Progress)
	if len(changes) == 0 && !batch.Always && batch.Also == nil {
		return run.outcome, nil
	}
	steps := make([]step, len(changes))
	journalled := make([]memory.Change, len(changes))
	for i, change := range changes {
		steps[i], journalled[i] = step{position: i, change: change}, maskedChange(change)
	}
	if run.outcome.Batch, err = e.Journal.Begin(ctx, run.batch, journalled); err != nil {
		return Outcome{}, err
	}
	run.twins = batch.twins
	if batch.rebase != nil {
		run.onConflict = run.rebaseWith(batch.rebase)
	}
	err = run.apply(ctx, steps)
	err = errors.Join(run.explain(err), run.end(ctx, err))
	if batch.Also != nil && (len(changes) == 0 || len(run.outcome.Changes) > 0) {
		err = errors.Join(err, batch.Also(context.WithoutCancel(ctx), run.outcome.Batch))
	}
	return run.outcome, err
}

// Describe returns the label for these changes.
func (b *Batch) Describe(changes []memory.Change) string {
	subject := Memories(len(changes))
	if len(changes) == 1 && changes[0].Before != nil {
		subject = memory.ShortID(changes[0].Before.ID)
	}
	return secrets.Mask(strings.Replace(b.Label, "{}", subject, 1))
}

// Prepare returns the changes that Commit would make, which is all that a dry run needs.
func (e *Engine) Prepare(changes []memory.Change) ([]memory.Change, error) {
	prepared := make([]memory.Change, 0, len(changes))
	seen := make(map[string]bool, len(changes))
	for _, change := range changes {
		change, err := e.prepare(change)
		if err != nil {
			if change.Before != nil {
				err = fmt.Errorf("memory %s: %w", memory.ShortID(change.Before.ID), err)
			}
			return nil, err
		}
		if !seen[change.After.ID] && !changesNothing(change) {
			seen[change.After.ID] = true
			prepared = append(prepared, change)
		}
	}
	return prepared, nil
}

func (e *Engine) prepare(change memory.Change) (memory.Change, error) {
	switch change.Op() {
	case memory.OpForget, memory.OpRestore:
		// These two never edit.
		after := *change.Before
		after.Forgotten, after.ForgetReason, after.ForgottenAt = change.After.Forgotten, "", time.Time{}
		if after.Forgotten {
			after.ForgetReason, after.ForgottenAt = change.After.ForgetReason, e.Now()
		}
		change.After = after
		return change, nil
	case memory.OpAdd:
		e.fillDefaults(&change.After)
	case memory.OpUpdate:
		if changesNothing(change) {
			return change, nil
		}
		if change.Before.Forgotten {
			return change, memory.Errorf(memory.ErrInvalid, "it is in the trash; restore it first")
		}
		e.followProject(&change.After, change.Before.Project())
		reassert(&change)
	}
	if err := CheckNames(newNames(change)...); err != nil {
		return change, err
	}
	if size := len(change.After.Content); size <= 2*memory.MaxContentBytes {
		change.After = maskNew(change.Before, change.After)
	}
	if change.Before != nil {
		return change, change.After.ValidateEdit(change.Before)
	}
	return change, change.After.Validate()
}

// followProject puts a memory that has come to a project in that project's bank, where each has one: recall looks nowhere else.
func (e *Engine) followProject(m *memory.Memory, formerProject string) {
	if project := m.Project(); project != "" && project != formerProject && m.Namespace == e.Settings.NamespaceOf(formerProject) {
		m.Namespace = e.Settings.NamespaceOf(project)
	}
}

func (e *Engine) fillDefaults(m *memory.Memory) {
	m.Namespace = cmp.Or(m.Namespace, e.Namespace())
	e.followProject(m, "")
	m.Type = cmp.Or(strings.ToLower(secrets.Mask(m.Type)), memory.DefaultType)
	m.Forgotten = false
	if m.ID == "" {
		m.ID = memory.NewID()
	}
}

func changesNothing(change memory.Change) bool {
	return change.Op() == memory.OpUpdate && change.Before.Same(&change.After) && memory.SameSet(change.Before.Rooms, change.After.Rooms)
}
