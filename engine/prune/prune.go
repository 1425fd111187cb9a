// Package prune suggests what to clean out of a store. It removes nothing by itself:
// a suggestion becomes a batch only when the user accepts it.
package prune

import (
	"context"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/internal/task"
	"tilik/memory"
)

// Kind is a sort of suggestion.
type Kind string

// The kinds of suggestion.
const (
	Secret    Kind = "secret"
	Conflict  Kind = "conflict"
	Duplicate Kind = "duplicate"
	Junk      Kind = "junk"
	Expired   Kind = "expired"
	Stale     Kind = "stale"
	// Retired is the odd one out: the server has already removed these, and the suggestion is to bring them back.
	Retired Kind = "retired"
)

// Kinds lists them, the most pressing first.
var Kinds = []Kind{Secret, Retired, Conflict, Duplicate, Junk, Expired, Stale}

// ParseKind reads a kind's name, in the plural too.
func ParseKind(name string) (Kind, bool) {
	kind := Kind(strings.TrimSuffix(strings.ToLower(name), "s"))
	return kind, slices.Contains(Kinds, kind)
}

var wording = map[Kind]struct {
	title, remedy string
}{
	Secret:    {"Secrets", "mask them"},
	Retired:   {"Retired by the server", "restore them"},
	Conflict:  {"Conflicts", "let the first of each supersede the second"},
	Duplicate: {"Duplicates", "keep the first of each, with the tags of all"},
	Junk:      {"Junk", "forget them"},
	Expired:   {"Expired", "forget them"},
	Stale:     {"Stale", "forget them"},
}

// Title names a group of this kind.
func (k Kind) Title() string { return wording[k].title }

// Remedy says what accepting such suggestions does.
func (k Kind) Remedy() string { return wording[k].remedy }

// Suggestion is one thing to decide.
type Suggestion struct {
	Kind   Kind     `json:"kind"`
	IDs    []string `json:"ids"`
	Reason string   `json:"reason"`
	// Uncertain marks one that is for a person to read, and not to accept in bulk.
	Uncertain bool `json:"uncertain,omitempty"`
	// Memories goes with IDs. Of duplicates and of a conflict, the first is the one to keep.
	Memories []*memory.Memory `json:"-"`
}

// Suggest returns a suggestion about memories.
func Suggest(kind Kind, reason string, memories ...*memory.Memory) Suggestion {
	s := Suggestion{Kind: kind, Reason: reason, Memories: memories, IDs: make([]string, len(memories))}
	for i, m := range memories {
		s.IDs[i] = m.ID
	}
	return s
}

// doubted returns the suggestion marked as uncertain, if there is a doubt.
func (s Suggestion) doubted(doubt string) Suggestion {
	if doubt != "" {
		s.Uncertain, s.Reason = true, s.Reason+"; "+doubt
	}
	return s
}

// Keeping returns the suggestion with another of its memories as the one to keep.
func (s Suggestion) Keeping(index int) Suggestion {
	turned := Suggest(s.Kind, s.Reason, slices.Concat(s.Memories[index:], s.Memories[:index])...)
	turned.Uncertain = s.Uncertain
	return turned
}

// Certain leaves out the uncertain suggestions.
func Certain(suggestions []Suggestion) []Suggestion {
	return slices.DeleteFunc(slices.Clone(suggestions), func(s Suggestion) bool { return s.Uncertain })
}

// OfKind picks the suggestions of one kind.
func OfKind(suggestions []Suggestion, kind Kind) []Suggestion {
	return slices.DeleteFunc(slices.Clone(suggestions), func(s Suggestion) bool { return s.Kind != kind })
}

// Heads returns the first memory of each suggestion.
func Heads(suggestions []Suggestion) []memory.Memory {
	heads := make([]memory.Memory, len(suggestions))
	for i, s := range suggestions {
		heads[i] = *s.Memories[0]
	}
	return heads
}

// Report is the result of a scan.
type Report struct {
	Suggestions []Suggestion // in the order of Kinds
	Notice      string       // why the scan may have missed some
}

// Scan looks through memories, which may include the trash. Progress counts the texts
// that have to be embedded, which takes long only on a server's first scan.
func Scan(ctx context.Context, e *engine.Engine, memories []*memory.Memory, progress memory.Progress) (Report, error) {
	dismissed, err := readDismissed(ctx, e)
	if err != nil {
		return Report{}, err
	}
	live := slices.DeleteFunc(slices.Clone(memories), func(m *memory.Memory) bool { return m.Forgotten })
	superseded := supersededAmong(ctx, e, live)
	current := slices.DeleteFunc(slices.Clone(live), func(m *memory.Memory) bool { return superseded[m] || m.Expired(e.Now()) })
	var report Report
	var singles, alike []Suggestion
	tasks, taskCtx := task.WithContext(ctx)
	tasks.Go(func() (err error) {
		singles, err = judgeEach(taskCtx, live, superseded, e.Now(), neverUsed(e.Store))
		return err
	})
	tasks.Go(func() (err error) {
		alike, report.Notice, err = findAlike(taskCtx, e, current, dismissed, progress)
		return err
	})
	if err := tasks.Wait(); err != nil {
		return Report{}, err
	}
	retired, err := keepRetired(ctx, e, memories)
	singles = slices.DeleteFunc(append(singles, retired...), func(s Suggestion) bool { return dismissed.has(s.Kind, s.IDs[0]) })
	report.Suggestions = slices.Concat(alike, withoutDuplicates(singles, alike))
	slices.SortStableFunc(report.Suggestions, func(a, b Suggestion) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	return report, err
}

// supersededAmong returns the memories that another still replaces.
func supersededAmong(ctx context.Context, e *engine.Engine, live []*memory.Memory) map[*memory.Memory]bool {
	isLive := make(map[string]bool, len(live))
	for _, m := range live {
		isLive[m.ID] = true
	}
	found := map[*memory.Memory]bool{}
	for _, m := range live {
		if id := m.SupersededBy(); isLive[id] {
			found[m] = true
		} else if _, superseded := e.Successor(ctx, m); superseded {
			found[m] = true
		}
	}
	return found
}

// withoutDuplicates calls no spare duplicate stale as well, nor the one to keep unless all its copies are.
func withoutDuplicates(singles, alike []Suggestion) []Suggestion {
	stale, exempt := map[string]bool{}, map[string]bool{}
	for _, s := range OfKind(singles, Stale) {
		stale[s.IDs[0]] = true
	}
	for _, s := range OfKind(alike, Duplicate) {
		for _, spare := range s.IDs[1:] {
			exempt[spare], exempt[s.IDs[0]] = true, exempt[s.IDs[0]] || !stale[spare]
		}
	}
	return slices.DeleteFunc(singles, func(s Suggestion) bool { return s.Kind == Stale && exempt[s.IDs[0]] })
}
