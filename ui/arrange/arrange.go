// Package arrange holds the menus that move memories, and that rename and merge tags, projects and namespaces.
package arrange

import (
	"cmp"
	"context"

	"tilik/engine"
	"tilik/engine/organise"
	"tilik/engine/prune"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Offer gives the keys that organise and that empty the trash.
func Offer(s *shell.Shell, on shell.Selection) []keymap.Action {
	purge := keymap.Purge.Do(func() { deleteForGood(s, on) }).
		Unless(on.None(), keymap.If(on.Trashed() == "", "Only what is in the trash can be deleted for good"), s.ReadOnly(), reason(s.App.CanEmptyTrash()))
	if purge.Disabled == "" {
		purge = purge.As("delete for good")
	}
	return []keymap.Action{keymap.Organise.Do(func() { menu(s, on) }).Unless(s.ReadOnly()), purge}
}

func reason(err error) string {
	if err == nil {
		return ""
	}
	return shell.Explain(err)
}

func menu(s *shell.Shell, on shell.Selection) {
	unfit := cmp.Or(on.None(), on.Trashed())
	var chosen []*memory.Memory
	if unfit == "" {
		chosen = on.All()
	}
	these := "it"
	if len(chosen) > 1 {
		these = engine.Memories(len(chosen))
	}
	move := func(title, help string, names []string, plan func(context.Context, []memory.Memory, string) (engine.Batch, error)) func() {
		return func() {
			askName(s, dialog.Input{Title: title, Help: help}, names, func(name string) {
				on.Unmark()
				commit(s, "Moving", "Moved", func(ctx context.Context) (engine.Batch, error) { return plan(ctx, shell.Values(chosen), name) })
			})
		}
	}
	dialog.Menu(s, "Organise", []dialog.Choice{
		{Label: "Move " + these + " to a project…", Disabled: unfit, Run: move("Move to the project", "", s.Names.Projects,
			func(_ context.Context, all []memory.Memory, name string) (engine.Batch, error) {
				return organise.MoveToProject(all, name), nil
			})},
		{Label: "Share " + these + " with every project", Disabled: unfit, Run: func() {
			on.Unmark()
			s.Commit("Sharing", "Shared", func() engine.Batch { return organise.MoveToProject(shell.Values(chosen), "") })
		}},
		{Label: "Move " + these + " to a namespace…", Disabled: unfit, Run: move("Move to the namespace", "Agents recall from "+s.Line(s.App.Namespace())+" only.", s.Names.Namespaces,
			func(_ context.Context, all []memory.Memory, name string) (engine.Batch, error) {
				return organise.MoveToNamespace(all, name), nil
			})},
		{Label: "Put " + these + " in a room…", Disabled: cmp.Or(unfit, reason(organise.CanUseRooms(s.App.Engine))),
			Run: move("Put in the room", "Rooms are named as in team:payments.", s.Names.Rooms,
				func(ctx context.Context, all []memory.Memory, name string) (engine.Batch, error) {
					return organise.PutInRoom(ctx, s.App.Engine, all, name)
				})},
		{Label: "Merge the marked into the first", Disabled: keymap.If(len(chosen) < 2, "Mark two or more first"), Run: func() {
			on.Unmark()
			s.Commit("Merging", "Merged", func() engine.Batch {
				return prune.Merge([]prune.Suggestion{prune.Suggest(prune.Duplicate, "", chosen...)})
			})
		}},
		{Label: "Tags that look alike…", Run: func() { withCounts(s, lookAlikes) }},
		{Label: "Rename, merge or delete a tag…", Note: engine.Number(len(s.Names.Tags)), Run: func() { withCounts(s, tags) }},
		{Label: "Rename or merge a project…", Note: engine.Number(len(s.Names.Projects)), Run: func() { withCounts(s, projects) }},
		{Label: "Turn a namespace into a tag…", Note: engine.Number(len(s.Names.Namespaces)), Run: func() { withCounts(s, namespaces) }},
	})
}

// askName asks for one name, and completes it from those in use.
func askName(s *shell.Shell, input dialog.Input, names []string, then func(name string)) {
	input.Suggest = widget.Names(func() []string { return names })
	input.Accept = func(name string) error {
		if err := memory.ValidateName("name", name); err != nil {
			return err
		}
		then(name)
		return nil
	}
	dialog.Ask(s, input)
}

// commit is shell.Commit for a batch that may be refused while it is planned.
func commit(s *shell.Shell, doing, did string, plan func(context.Context) (engine.Batch, error)) {
	s.Write(shell.Job{Title: doing, Run: func(ctx context.Context, progress memory.Progress) (string, error) {
		batch, err := plan(ctx)
		if err != nil {
			return "", err
		}
		outcome, err := s.App.Commit(ctx, batch.With(progress))
		return s.Applied(did, outcome, err)
	}})
}

func deleteForGood(s *shell.Shell, on shell.Selection) {
	chosen := on.All()
	dialog.Confirm(s, "Delete "+engine.Memories(len(chosen))+" for good?",
		s.Theme.Warn.Render("This cannot be undone.")+" The history and the journal's copies go too.", func() {
			on.Unmark()
			s.Write(shell.Job{Title: "Deleting", Keep: true, Run: func(ctx context.Context, _ memory.Progress) (string, error) {
				ids, err := s.App.EmptyTrash(ctx, shell.Values(chosen))
				s.Catalog.Remove(ids)
				return "Deleted " + engine.Memories(len(ids)) + " for good", err
			}})
		})
}
