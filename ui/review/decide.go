package review

import (
	"context"
	"slices"

	"tilik/engine"
	"tilik/engine/review"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/act"
	"tilik/ui/dialog"
	"tilik/ui/form"
	"tilik/ui/shell"
)

type verdict func(context.Context, *engine.Engine, []review.Item, memory.Progress) (engine.Outcome, error)

func (r *Screen) decisions() []keymap.Action {
	current, listed := r.list.Current()
	nothing := keymap.If(!listed, "There is nothing to review")
	blocked := []string{nothing, r.s.ReadOnly()}
	one := r.list.Marked() <= 1
	keep, reject, deleted := "keep", "reject", ""
	switch {
	case r.skipped:
		keep = "rescue"
	case listed && r.list.Marked() == 0 && current.Kind == review.Deleted:
		keep, reject, deleted = "accept", "restore", "The agent deleted it. Restore it first"
	case listed && r.list.Marked() == 0 && current.Kind == review.Edited:
		keep, reject = "accept", "roll back"
	}
	return []keymap.Action{
		keymap.Keep.Do(func() { r.keep(r.selected()) }).As(keep).Unless(blocked...),
		keymap.Forget.Do(r.reject).As(reject).Unless(blocked...).Unless(keymap.If(r.skipped, "It was never saved")),
		keymap.Edit.Do(r.edit).Unless(blocked...).Unless(deleted, keymap.If(!one, "Takeaways are edited one at a time. Unmark the others first")),
		keymap.Tag.Do(r.retag).Unless(blocked...).Unless(deleted),
		keymap.Copy.Do(func() { act.Copy(r.s, current.Memory.Content, "the takeaway") }).Unless(nothing),
	}
}

func (r *Screen) selected() []review.Item {
	var items []review.Item
	for _, item := range r.list.Selection() {
		items = append(items, *item)
	}
	return items
}

func (r *Screen) keep(items []review.Item) {
	did := "Kept"
	if r.skipped {
		did = "Rescued"
	}
	r.decide("Keeping", did, review.Keep, items)
}

func (r *Screen) reject() {
	items := r.selected()
	if len(items) == 1 {
		did := "Rejected"
		if items[0].Before != nil || items[0].Kind == review.Deleted {
			did = "Rolled back"
		}
		r.decide("Rejecting", did, review.Reject, items)
		return
	}
	text := "Takeaways are dropped and will not be saved again, and agents' changes are rolled back. " + r.s.Key(keymap.Undo) + " takes it all back."
	dialog.Confirm(r.s, "Reject "+engine.Number(len(items))+" items?", text, func() { r.decide("Rejecting", "Rejected", review.Reject, items) })
}

func (r *Screen) decide(doing, did string, do verdict, items []review.Item) {
	r.list.Unmark()
	r.s.Write(shell.Job{Title: doing, Run: func(ctx context.Context, progress memory.Progress) (string, error) {
		return carryOut(ctx, r.s, did, do, items, progress)
	}})
}

func carryOut(ctx context.Context, s *shell.Shell, did string, do verdict, items []review.Item, progress memory.Progress) (string, error) {
	outcome, err := do(ctx, s.App.Engine, items, progress)
	if err != nil {
		return s.Applied(did, outcome, err)
	}
	s.Catalog.Apply(outcome.Changes)
	subject := engine.Number(len(items)) + " items"
	if len(items) == 1 {
		subject = shell.Quoted(&items[0].Memory)
	}
	return s.Undoable(did + " " + subject), nil
}

func (r *Screen) edit() {
	item := r.selected()[0]
	form.EditWith(r.s, item.Key, "Edit, then keep", item.Memory, func(ctx context.Context, _, after memory.Memory) (string, error) {
		edited := item
		edited.Memory = after
		return carryOut(ctx, r.s, "Edited and kept", review.Keep, []review.Item{edited}, nil)
	})
}

func (r *Screen) retag() {
	items := slices.DeleteFunc(r.selected(), func(item review.Item) bool { return item.Kind == review.Deleted })
	memories := make([]*memory.Memory, len(items))
	for i := range items {
		memories[i] = &items[i].Memory
	}
	act.AskTags(r.s, memories, func(add, remove []string) {
		for _, m := range memories {
			m.RemoveTags(remove...)
			m.AddTags(add...)
		}
		r.decide("Keeping", "Tagged and kept", review.Keep, items)
	})
}
