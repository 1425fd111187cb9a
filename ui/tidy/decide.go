package tidy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/engine/prune"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
)

// decisions returns the keys that settle the chosen suggestions. A suffix tells that they act on a whole group.
func (p *Screen) decisions(chosen func() []row, suffix string) []keymap.Action {
	current, _ := p.list.Current()
	on := func(decide func([]row)) func() { return func() { decide(chosen()) } }
	accept, dismiss := "accept"+suffix, "dismiss"+suffix
	if suffix == "" && p.list.Marked() == 0 {
		accept = verb(current.Kind)
		if current.Kind == prune.Conflict {
			dismiss = "keep both"
		}
	}
	actions := []keymap.Action{
		keymap.Follow.Do(on(func(rows []row) { p.accept(rows, prune.Accept) })).As(accept).Unless(p.nothing(), p.s.ReadOnly()),
		keymap.Dismiss.Do(on(p.dismiss)).As(dismiss).Unless(p.nothing()),
		keymap.Merge.Do(on(func(rows []row) { p.accept(rows, prune.Merge) })).As("merge"+suffix).
			Unless(p.nothing(), p.s.ReadOnly(), keymap.If(current.Kind != prune.Duplicate, "Only duplicates can be merged")),
	}
	if suffix == "" {
		actions = append(actions, keymap.KeepOther.Do(p.keepOther).Unless(keymap.If(len(current.IDs) < 2, "This is about one memory only")))
	}
	return actions
}

func verb(kind prune.Kind) string {
	switch kind {
	case prune.Secret:
		return "mask"
	case prune.Retired:
		return "restore"
	case prune.Conflict:
		return "supersede"
	case prune.Duplicate:
		return "keep one"
	default:
		return "forget"
	}
}

func suggestions(rows []row) []prune.Suggestion {
	all := make([]prune.Suggestion, len(rows))
	for i, r := range rows {
		all[i] = r.Suggestion
	}
	return all
}

// keepOther turns the set round by one, so that repeating it reaches every memory.
func (p *Screen) keepOther() {
	current, _ := p.list.Current()
	at := slices.IndexFunc(p.found, func(r row) bool { return r.id == current.id })
	p.found[at].Suggestion = current.Keeping(1)
	p.keepers[current.id] = current.IDs[1]
	p.show(p.found)
}

// accept acts on one suggestion at once, and asks first about many. Secrets are masked on their own, having no undo.
func (p *Screen) accept(rows []row, plan func([]prune.Suggestion) engine.Batch) {
	all := suggestions(rows)
	leaks := prune.OfKind(all, prune.Secret)
	if len(leaks) == len(all) {
		p.mask(prune.Heads(leaks))
		return
	}
	all = slices.DeleteFunc(all, func(s prune.Suggestion) bool { return s.Kind == prune.Secret })
	uncertain := len(all) - len(prune.Certain(all))
	onlyUncertain := uncertain == len(all)
	if !onlyUncertain {
		all = prune.Certain(all)
	}
	do := func() {
		p.list.Unmark()
		p.s.Write(shell.Job{Title: "Pruning", Run: func(ctx context.Context, progress memory.Progress) (string, error) {
			outcome, err := p.s.App.Commit(ctx, plan(all).With(progress))
			p.s.Catalog.Apply(outcome.Changes)
			if len(outcome.Changes) == 0 {
				return "", err
			}
			return p.s.Undoable(tell(all, outcome.Changes)), err
		}})
	}
	if len(rows) == 1 {
		do()
		return
	}
	var text strings.Builder
	for _, kind := range prune.Kinds {
		if count := len(prune.OfKind(all, kind)); count > 0 {
			fmt.Fprintf(&text, "%s: %s\n", p.s.Theme.Strong.Render(kind.Title()+" ("+engine.Number(count)+")"), kind.Remedy())
		}
	}
	if onlyUncertain {
		text.WriteString(p.s.Theme.Warn.Render("None of these is certain.") + "\n")
	} else if uncertain > 0 {
		text.WriteString(p.s.Theme.Muted.Render(engine.Plural(uncertain, "uncertain one is", "uncertain ones are")+" left for you to read.") + "\n")
	}
	if len(leaks) > 0 {
		text.WriteString(p.s.Theme.Muted.Render("Secrets are left for a step of their own.") + "\n")
	}
	dialog.Confirm(p.s, "Accept "+engine.Plural(len(all), "suggestion", "suggestions")+"?", text.String()+"\n"+p.s.Key(keymap.Undo)+" takes it all back.", do)
}

// tell words what a prune did.
func tell(accepted []prune.Suggestion, changes []memory.Change) string {
	// The two sides of a pair mostly begin alike, so a title would not say which went.
	if one := accepted[0]; len(accepted) == 1 && len(one.IDs) > 1 {
		kept, others := safe.Line(memory.ShortID(one.IDs[0])), engine.Plural(len(one.IDs)-1, "copy", "copies")
		switch {
		case one.Kind == prune.Conflict:
			return "Kept " + kept + ", which supersedes " + safe.Line(memory.ShortID(one.IDs[1]))
		case changes[0].Op() == memory.OpUpdate && changes[0].Before.Content != changes[0].After.Content:
			return "Merged " + others + " into " + kept
		}
		return "Kept " + kept + ", and forgot " + others
	}
	byOp := map[memory.Op][]memory.Change{}
	for _, change := range changes {
		byOp[change.Op()] = append(byOp[change.Op()], change)
	}
	forgot, restored := byOp[memory.OpForget], byOp[memory.OpRestore]
	switch {
	case len(forgot) > 0 && len(restored) > 0:
		return "Forgot " + shell.Subject(forgot) + ", and restored " + shell.Subject(restored)
	case len(forgot) > 0:
		return "Forgot " + shell.Subject(forgot)
	case len(restored) > 0:
		return "Restored " + shell.Subject(restored)
	}
	return "Changed " + shell.Subject(changes)
}

func (p *Screen) mask(memories []memory.Memory) {
	s := p.s
	dialog.Confirm(s, "Mask the secrets in "+engine.Memories(len(memories))+"?",
		s.Theme.Warn.Render("This cannot be undone.")+"\n\n"+s.App.WhereSecretsRemain(), func() {
			p.list.Unmark()
			s.Write(shell.Job{Title: "Masking", Run: func(ctx context.Context, progress memory.Progress) (string, error) {
				outcome, err := s.App.MaskSecrets(ctx, memories, progress)
				s.Catalog.Apply(outcome.Changes)
				return keymap.If(len(outcome.Changes) > 0, "Masked the secrets in "+engine.Memories(len(outcome.Changes))), err
			}})
		})
}

func (p *Screen) dismiss(rows []row) {
	s := p.s
	p.list.Unmark()
	gone := make(map[string]bool, len(rows))
	for _, r := range rows {
		gone[r.id] = true
	}
	s.Write(shell.Job{
		Title: "Dismissing",
		Run: func(ctx context.Context, _ memory.Progress) (string, error) {
			if _, err := s.App.Commit(ctx, prune.Dismiss(s.App.Engine, suggestions(rows))); err != nil {
				return "", err
			}
			return s.Undoable("Dismissed " + engine.Plural(len(rows), "suggestion", "suggestions")), nil
		},
		Then: func(err error) { p.drop(func(r row) bool { return err == nil && gone[r.id] }) },
	})
}
