// Package prune suggests what to clean out of a store. It removes nothing by itself:
// a suggestion becomes a batch only when the user accepts it.
package prune

import (
	"context"
	"slices"
	"strings"

	"tilik/internal/task"

	"tilik/engine"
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

// Keeping returns the suggestion with another of its memories as the one to keep.
func (s Suggestion) Keeping(index int) Suggestion {
	return Suggest(s.Kind, s.Reason, slices.Concat(s.Memories[index:index+1], s.Memories[:index], s.Memories[index+1:])...)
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
	var report Report
	var singles, alike []Suggestion
	tasks, taskCtx := task.WithContext(ctx)
	tasks.Go(func() (err error) {
		singles, err = judgeEach(taskCtx, live, e.Now(), neverUsed(e.Store))
		return err
	})
	tasks.Go(func() (err error) {
		alike, report.Notice, err = findAlike(taskCtx, e, live, dismissed, progress)
		return err
	})
	if err := tasks.Wait(); err != nil {
		return Report{}, err
	}
	retired, err := keepRetired(ctx, e, memories)
	singles = slices.DeleteFunc(append(singles, retired...), func(s Suggestion) bool { return dismissed.has(s.Kind, s.IDs[0]) })
	report.Suggestions = slices.Concat(alike, withoutSpares(singles, alike))
	slices.SortStableFunc(report.Suggestions, func(a, b Suggestion) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	return report, err
}

// withoutSpares drops what would be suggested twice: a spare duplicate need not be called stale as well.
func withoutSpares(singles, alike []Suggestion) []Suggestion {
	spare := map[string]bool{}
	for _, s := range alike {
		for _, id := range s.IDs[1:] {
			spare[id] = spare[id] || s.Kind == Duplicate
		}
	}
	return slices.DeleteFunc(singles, func(s Suggestion) bool { return s.Kind == Stale && spare[s.IDs[0]] })
}
