package form

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tilik/engine"
	"tilik/engine/secrets"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/shell"
)

// submit closes the form at once, so that the next keys go to the screen. A failed save brings it back.
func (f *form) submit() {
	after, err := f.result()
	if f.problem = err; err != nil {
		return
	}
	f.close()
	if draft := f.KeepDraft(); draft != nil {
		draft.Saving = true
	}
	s, before, isNew, save := f.s, f.base, f.isNew(), f.save
	var current memory.Memory // as the store has it afterwards
	s.Write(shell.Job{
		Title: "Saving", Keep: true,
		Run: func(ctx context.Context, _ memory.Progress) (summary string, err error) {
			switch {
			case save != nil:
				summary, err = save(ctx, before, after)
			case isNew:
				summary, current, err = add(ctx, s, after)
			default:
				summary, current, err = update(ctx, s, before, after)
			}
			if err == nil && after.Content != before.Content && len(secrets.Find(after.Content)) > 0 {
				summary += " · a secret in it was masked"
			}
			return summary, err
		},
		Then: func(err error) {
			if err != nil {
				f.failed(err, current)
				return
			}
			s.Drafts.Drop(f.draftID)
			if browser, ok := s.Current().(shell.Browser); ok && isNew {
				browser.Reveal(current.ID)
			}
		},
	})
}

func add(ctx context.Context, s *shell.Shell, m memory.Memory) (string, memory.Memory, error) {
	if here, err := s.App.Project("."); err == nil && strings.EqualFold(here.Name, m.Project()) {
		if _, err := s.App.ClaimProject(ctx, "."); err != nil {
			return "", m, err
		}
	}
	saved, err := s.App.Save(ctx, m)
	summary, err := s.Applied("Saved", saved.Outcome, err)
	if err == nil && saved.Twin {
		summary = "A memory has this text already, so none was added"
		if len(saved.Changes) > 0 {
			summary = s.Undoable("A memory has this text already, and took the new tags")
		}
	}
	return summary, saved.Memory, err
}

func update(ctx context.Context, s *shell.Shell, before, after memory.Memory) (string, memory.Memory, error) {
	outcome, err := s.App.Commit(ctx, engine.Editing(before, after))
	summary, err := s.Applied("Saved", outcome, err)
	if errors.Is(err, memory.ErrChanged) {
		if current, readErr := s.App.Get(ctx, before.ID); readErr == nil && !current.Forgotten {
			return "", current, err
		}
	}
	return summary, before, err
}

// failed keeps the draft, and shows it again unless the user has moved on to another dialog.
func (f *form) failed(err error, current memory.Memory) {
	if f.problem = err; errors.Is(err, memory.ErrChanged) && current.ID != "" && !current.Same(&f.base) {
		f.base = current
		f.problem = fmt.Errorf("someone changed this memory meanwhile; %s again writes your changes over theirs", f.s.Keys.Key(keymap.Submit))
	}
	if f.KeepDraft(); len(f.s.Dialogs()) == 0 {
		f.s.Message = nil
		f.s.Open(f)
	}
}
