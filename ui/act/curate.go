// Package act holds what the user can do to selected memories, on any screen that lists them.
package act

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/form"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Curate offers the everyday keys: edit, tag, pin, forget, restore and copy.
func Curate(s *shell.Shell, on shell.Selection) []keymap.Action {
	fixed := []string{on.None(), s.ReadOnly(), on.Trashed()}
	several := keymap.If(on.Count > 1, "Memories are edited one at a time. Unmark the others first")
	pinning := keymap.Pin.Do(func() { pin(s, on) }).Unless(fixed...)
	if on.Count == 1 && on.Current != nil && on.Current.Pinned {
		pinning = pinning.As("unpin")
	}
	return []keymap.Action{
		keymap.Edit.Do(func() { form.Edit(s, *on.All()[0]) }).Unless(fixed...).Unless(several),
		keymap.Editor.Do(func() { form.InEditor(s, *on.All()[0]) }).Unless(fixed...).Unless(several),
		keymap.Forget.Do(func() { forget(s, on) }).Unless(on.None(), s.ReadOnly(), keymap.If(on.Trashed() != "", "It is in the trash already")),
		keymap.Tag.Do(func() { tag(s, on) }).Unless(fixed...),
		pinning,
		keymap.Restore.Do(func() { change(s, on, "Restoring", "Restored", engine.Restoring) }).
			Unless(on.None(), s.ReadOnly(), keymap.If(on.Trashed() == "", "It is not in the trash")),
		keymap.Copy.Do(func() { copyEach(s, on, "text", "\n\n", func(m *memory.Memory) string { return m.Content }) }).Unless(on.None()),
		keymap.CopyID.Do(func() { copyEach(s, on, "id", " ", func(m *memory.Memory) string { return m.ID }) }).Unless(on.None()),
	}
}

func change(s *shell.Shell, on shell.Selection, doing, did string, batch func([]memory.Memory) engine.Batch) {
	commit(s, on, on.All(), doing, did, batch)
}

// commit takes the memories as they were selected, since the list may move on while a dialog is open.
func commit(s *shell.Shell, on shell.Selection, all []*memory.Memory, doing, did string, batch func([]memory.Memory) engine.Batch) {
	on.Unmark()
	s.Commit(doing, did, func() engine.Batch { return batch(shell.Values(all)) })
}

// pin pins them all, unless all are pinned already.
func pin(s *shell.Shell, on shell.Selection) {
	pinned := slices.ContainsFunc(on.All(), func(m *memory.Memory) bool { return !m.Pinned })
	doing, did := "Pinning", "Pinned"
	if !pinned {
		doing, did = "Unpinning", "Unpinned"
	}
	change(s, on, doing, did, func(all []memory.Memory) engine.Batch { return engine.Pinning(all, pinned) })
}

// forget acts on one memory at once, and asks first about many.
func forget(s *shell.Shell, on shell.Selection) {
	all := on.All()
	do := func() { commit(s, on, all, "Forgetting", "Forgot", engine.Forgetting) }
	if len(all) == 1 {
		do()
		return
	}
	const named = 4
	var titles []string
	for _, m := range all[:min(len(all), named)] {
		titles = append(titles, s.Theme.Muted.Render("• "+widget.Cut(s.Title(m), 56)))
	}
	if len(all) > named {
		titles = append(titles, s.Theme.Muted.Render("  and "+engine.Number(len(all)-named)+" more"))
	}
	text := strings.Join(titles, "\n") + "\n\nThey go to the trash, and agents stop seeing them. " + s.Key(keymap.Undo) + " brings them all back."
	if pinned := len(slices.DeleteFunc(slices.Clone(all), func(m *memory.Memory) bool { return !m.Pinned })); pinned > 0 {
		text += "\n\n" + s.Theme.Warn.Render(engine.Plural(pinned, "of them is pinned.", "of them are pinned."))
	}
	dialog.Confirm(s, "Forget "+engine.Memories(len(all))+"?", text, do)
}

func tag(s *shell.Shell, on shell.Selection) {
	all := on.All()
	AskTags(s, all, func(add, remove []string) {
		commit(s, on, all, "Tagging", "Tagged", func(all []memory.Memory) engine.Batch { return engine.Tagging(all, add, remove) })
	})
}

// AskTags asks which tags to add to some memories, and which to take from them.
func AskTags(s *shell.Shell, all []*memory.Memory, then func(add, remove []string)) {
	const listed = 1000
	var have []string
	for _, m := range all[:min(len(all), listed)] {
		for _, tag := range m.Tags {
			if tag = s.Line(tag); len(have) < memory.MaxTags && !slices.Contains(have, tag) {
				have = append(have, tag)
			}
		}
	}
	help := "Separate tags with commas. A minus removes one: ci, -flaky"
	if len(have) > 0 {
		help += "\nNow: " + strings.Join(have[:min(len(have), 12)], ", ")
	}
	dialog.Ask(s, dialog.Input{
		Title: "Tag " + engine.Memories(len(all)), Help: help, Placeholder: "tags to add, or -tag to remove",
		Suggest: func(text string) (string, []string) {
			word, options := form.SuggestTags(s.Names.Tags, text)
			if removing, ok := strings.CutPrefix(word, "-"); ok {
				return form.SuggestTags(have, removing)
			}
			return word, options
		},
		Accept: func(text string) error {
			var add, remove []string
			for _, tag := range memory.SplitTags(text) {
				name, removing := strings.CutPrefix(tag, "-")
				if err := memory.ValidateName("tag", name); err != nil {
					return err
				}
				if removing {
					remove = append(remove, strings.TrimPrefix(strings.TrimSpace(name), "#"))
				} else {
					add = append(add, name)
				}
			}
			if len(add)+len(remove) > 0 {
				then(add, remove)
			}
			return nil
		},
	})
}

func copyEach(s *shell.Shell, on shell.Selection, what, between string, part func(*memory.Memory) string) {
	const most = 1 << 20
	all := on.All()
	s.Go(func(context.Context) (string, error) {
		var text strings.Builder
		for _, m := range all {
			if text.WriteString(part(m) + between); text.Len() > most {
				return "", errors.New("that is more than the 1 MB that a clipboard takes; use `tilik export` instead")
			}
		}
		return strings.TrimSuffix(text.String(), between), nil
	}, func(text string, err error) {
		if err != nil {
			s.Fail(err)
			return
		}
		Copy(s, text, "the "+what+" of "+engine.Memories(len(all)))
	})
}

// Copy puts text on the clipboard: through the terminal, which works over SSH, and through
// the system, for terminals that refuse.
func Copy(s *shell.Shell, text, what string) {
	text = safe.Text(text)
	s.Do(tea.SetClipboard(text))
	s.Say("Copied " + what)
	s.Go(func(context.Context) (any, error) { return nil, clipboard.WriteAll(text) }, func(any, error) {})
}
