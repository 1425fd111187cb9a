package shell

import (
	"context"
	"strings"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/widget"
)

// Selection is what a key acts on: the marked memories of a list, or else the one under its cursor.
type Selection struct {
	Current *memory.Memory // under the cursor; nil if there is none
	Count   int
	// All walks the list, so call it when an action runs, and not when it is offered.
	All    func() []*memory.Memory
	Unmark func()
}

// Select reads a list's selection. of returns nil for a row that is no memory.
func Select[T any](list *widget.List[T], of func(T) *memory.Memory) Selection {
	selection := Selection{Count: list.Marked(), Unmark: list.Unmark}
	if row, ok := list.Current(); ok {
		selection.Current = of(row)
	}
	if selection.Current != nil {
		selection.Count = max(1, selection.Count)
	}
	selection.All = func() []*memory.Memory {
		var all []*memory.Memory
		for _, row := range list.Selection() {
			if m := of(row); m != nil {
				all = append(all, m)
			}
		}
		return all
	}
	return selection
}

// None is the reason to disable an action when nothing is selected, or "".
func (s Selection) None() string { return keymap.If(s.Current == nil, "No memory is selected") }

// Trashed is the reason to disable an edit in the trash, or "".
func (s Selection) Trashed() string {
	return keymap.If(s.Current != nil && s.Current.Forgotten, "It is in the trash. Restore it first")
}

// ActionsOn returns every key that acts on a selection.
func (s *Shell) ActionsOn(selection Selection) []keymap.Action {
	var actions []keymap.Action
	for _, offer := range s.Offers {
		actions = append(actions, offer(s, selection)...)
	}
	return actions
}

// Values copies memories out of the catalogue, as the engine's batches take them.
func Values(memories []*memory.Memory) []memory.Memory {
	values := make([]memory.Memory, len(memories))
	for i, m := range memories {
		values[i] = *m
	}
	return values
}

// Commit makes a batch in the background, and says for instance "Forgot 3 memories · u undoes it".
// doing and did are such words as "Forgetting" and "Forgot".
func (s *Shell) Commit(doing, did string, batch func() engine.Batch) {
	s.Write(Job{Title: doing, Run: func(ctx context.Context, progress memory.Progress) (string, error) {
		outcome, err := s.App.Commit(ctx, batch().With(progress))
		return s.Applied(did, outcome, err)
	}})
}

// Applied ends a job that made a batch: it puts the changes in the catalogue, and words them.
func (s *Shell) Applied(did string, outcome engine.Outcome, err error) (string, error) {
	s.Catalog.Apply(outcome.Changes)
	switch {
	case len(outcome.Changes) > 0:
		return s.Undoable(did + " " + Subject(outcome.Changes)), err
	case err != nil:
		return "", err
	}
	return "Nothing needed changing", nil
}

// Subject names the one memory that changed, or counts many.
func Subject(changes []memory.Change) string {
	if len(changes) == 1 {
		return Quoted(&changes[0].After)
	}
	return engine.Memories(len(changes))
}

// Deed is the label of a change to one memory, without the id or the count, for where that memory's title follows.
func Deed(label string, m *memory.Memory) string {
	return strings.NewReplacer(" "+memory.ShortID(m.ID), "", " "+engine.Memories(1), "").Replace(label)
}

// Quoted names a memory by the start of its text. It is safe to call from a job.
func Quoted(m *memory.Memory) string {
	return "“" + widget.Cut(emphasis.Replace(safe.Line(m.Title())), 36) + "”"
}

// Known returns the catalogue's copy of a memory that came straight from the store, if it is the same, since that has its rooms.
func (s *Shell) Known(m *memory.Memory) *memory.Memory {
	if known := s.Catalog.Get(m.ID); known != nil && known.Same(m) && known.Forgotten == m.Forgotten {
		return known
	}
	return m
}
