package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tilik/engine/journal"
	"tilik/memory"
)

// Saved is the result of a Save.
type Saved struct {
	Memory memory.Memory
	Twin   bool // a memory already had this text, and took the new tags
	Outcome
}

// Save stores a text as the engine's actor. An importance of 0 means the default.
// If a memory already has exactly this text, that one takes the new tags instead.
func (e *Engine) Save(ctx context.Context, m memory.Memory) (Saved, error) {
	m.Importance = cmp.Or(m.Importance, memory.DefaultImportance)
	if m.CreatedAt.IsZero() {
		m.CreatedAt = e.Now()
	}
	m.Author = cmp.Or(m.Author, e.Actor.Name)
	if m.AuthorType == "" {
		m.AuthorType = memory.Agent
		if e.Actor.Role == journal.Person {
			m.AuthorType = memory.Human
		}
	}
	saved, err := e.add(ctx, m, memory.RefuseTwin)
	refusal, ok := errors.AsType[*memory.TwinError](err)
	if !ok {
		return saved, err
	}
	// Merging would narrow a memory of every project to one, or fail to widen a project's own.
	twin := refusal.Twin
	if (twin.Project() == "") != (m.Project() == "") {
		if twin, ok, err = e.twinInScope(ctx, m); err != nil {
			return Saved{}, err
		}
		if !ok {
			return e.add(ctx, m, memory.KeepTwin)
		}
	}
	saved = Saved{Memory: twin, Twin: true}
	saved.Outcome, err = e.Commit(ctx, Each("save {} again", []memory.Memory{twin}, func(twin *memory.Memory) { absorb(twin, &m) }))
	if len(saved.Changes) > 0 {
		saved.Memory = saved.Changes[0].After
	}
	return saved, err
}

// twinInScope finds the twin that is in m's project or, like m, in none.
func (e *Engine) twinInScope(ctx context.Context, m memory.Memory) (memory.Memory, bool, error) {
	text := Masked(m).Content
	all, err := e.List(ctx, memory.Filter{Namespace: cmp.Or(m.Namespace, e.Namespace()), Project: m.Project(), NoProject: m.Project() == ""}, 0)
	if i := slices.IndexFunc(all, func(other memory.Memory) bool { return other.Content == text }); i >= 0 {
		return all[i], true, nil
	}
	return memory.Memory{}, false, err
}

func (e *Engine) add(ctx context.Context, m memory.Memory, twins memory.Twins) (Saved, error) {
	outcome, err := e.Commit(ctx, Batch{Label: "save {}", Changes: []memory.Change{{After: m}}, twins: &twins})
	saved := Saved{Outcome: outcome}
	if len(outcome.Changes) > 0 {
		saved.Memory = outcome.Changes[0].After
	}
	return saved, err
}

// absorb gives a twin what a second save of its text adds. Saying it again on purpose makes it current again.
func absorb(twin, again *memory.Memory) {
	twin.AddTags(slices.DeleteFunc(slices.Clone(again.Tags), func(tag string) bool { return tag == memory.AutoSaveTag })...)
	if again.AutoSaved() {
		return
	}
	twin.Pinned = twin.Pinned || again.Pinned
	if again.Type != "" && again.Type != memory.DefaultType {
		twin.Type = again.Type
	}
	if again.Importance != memory.DefaultImportance {
		twin.Importance = again.Importance
	}
	twin.Metadata = twin.Metadata.Without(memory.KeySupersededBy)
	if when := again.Metadata.Get(memory.KeyWhen); when.Exists() {
		twin.Metadata = twin.Metadata.With(memory.KeyWhen, when.String())
	}
	byHand := again.AuthorType == memory.Human
	if byHand && twin.AutoSaved() && !twin.Metadata.Get(memory.KeyReviewedAt).Exists() {
		twin.Metadata = twin.Metadata.With(memory.KeyReviewedAt, again.CreatedAt.Format(time.RFC3339))
	}
	// An agent cannot make a lasting memory lapse by repeating it.
	if _, expires := twin.ExpiresAt(); expires || byHand {
		twin.Metadata = twin.Metadata.Without(memory.KeyExpiresAt)
		if expiry := again.Metadata.Get(memory.KeyExpiresAt); expiry.Exists() {
			twin.Metadata = twin.Metadata.With(memory.KeyExpiresAt, expiry.String())
		}
	}
}

// Changed returns the change that a function makes to a copy of a memory.
func Changed(m memory.Memory, change func(*memory.Memory)) memory.Change {
	after := m.Clone()
	change(&after)
	return memory.Change{Before: &m, After: after}
}

// Editing returns the batch that replaces one version of a memory with another, and fails with ErrChanged if
// before is out of date. after may hold stored secrets masked: lines that were not touched keep their stored bytes.
func Editing(before, after memory.Memory) Batch {
	return Batch{Label: "edit {}", Changes: []memory.Change{{Before: &before, After: after}}}
}

// Each returns the batch that makes one change to each of many memories.
// A memory that someone edits meanwhile keeps that edit and gets the change as well.
func Each(label string, memories []memory.Memory, change func(*memory.Memory)) Batch {
	batch := Batch{Label: label, Changes: make([]memory.Change, len(memories)), rebase: change}
	for i, m := range memories {
		batch.Changes[i] = Changed(m, change)
	}
	return batch
}

// Tagging returns the batch that adds and removes tags.
func Tagging(memories []memory.Memory, add, remove []string) Batch {
	return Each("tag {}", memories, func(m *memory.Memory) {
		m.RemoveTags(remove...)
		m.AddTags(add...)
	})
}

// Pinning returns the batch that pins or unpins.
func Pinning(memories []memory.Memory, pinned bool) Batch {
	label := "pin {}"
	if !pinned {
		label = "unpin {}"
	}
	return Each(label, memories, func(m *memory.Memory) { m.Pinned = pinned })
}

// Forgetting returns the batch that moves memories to the trash. One that has changed since it was read stays.
func Forgetting(memories []memory.Memory) Batch {
	batch := Each("forget {}", memories, func(m *memory.Memory) { m.Forgotten = true })
	batch.rebase = nil
	return batch
}

// Within keeps a batch that forgets or moves one project's memories from taking them away from the other projects that have them too.
func (b Batch) Within(project string) Batch {
	for i := range b.Changes {
		before, after := b.Changes[i].Before, &b.Changes[i].After
		if project == "" || len(before.Projects()) < 2 || after.Project() == "" {
			continue
		}
		if after.Forgotten {
			after.Forgotten = false
			after.RemoveTags(memory.ProjectPrefix + project)
		}
		for _, other := range before.Projects() {
			if memory.ProjectKey(other) != memory.ProjectKey(project) {
				after.AddTags(memory.ProjectPrefix + other)
			}
		}
	}
	return b
}

// Restoring returns the batch that takes memories out of the trash.
// One that the store has deleted for good comes back from the journal's copy, perhaps under a new id.
func Restoring(memories []memory.Memory) Batch {
	return Each("restore {}", memories, func(m *memory.Memory) { m.Forgotten = false })
}

// With returns the batch with a progress report.
func (b Batch) With(progress memory.Progress) Batch {
	b.Progress = progress
	return b
}
