package arrange

import (
	"context"
	"strings"

	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/organise"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
)

// census is the whole store's names, with their counts.
type census struct {
	catalog.View
	alike [][]catalog.Count
}

func withCounts(s *shell.Shell, open func(*shell.Shell, *census)) {
	if !s.State.Complete {
		s.Warn("The store is still loading, and a rename must reach all of it")
		return
	}
	s.Ask(&shell.Latest{Settles: true}, func(context.Context) (*census, error) {
		view := s.Catalog.Select(memory.Filter{}, memory.Newest)
		return &census{view, organise.LookAlikes(view.Tags)}, nil
	}, func(c *census, _ error) { open(s, c) })
}

// sweep makes a batch over the store as it is when the write's turn comes.
func sweep(s *shell.Shell, doing, did string, plan func(all []*memory.Memory) (engine.Batch, error)) {
	commit(s, doing, did, func(context.Context) (engine.Batch, error) { return plan(s.Catalog.Matching(memory.Filter{})) })
}

func choose(s *shell.Shell, title string, counts []catalog.Count, then func(catalog.Count)) {
	if len(counts) == 0 {
		s.Warn("There are no " + strings.ToLower(title) + " yet")
		return
	}
	choices := make([]dialog.Choice, len(counts))
	for i, count := range counts {
		choices[i] = dialog.Choice{Label: s.Line(count.Name), Note: engine.Number(count.Count), Run: func() { then(count) }}
	}
	dialog.Menu(s, title, choices)
}

func lookAlikes(s *shell.Shell, c *census) {
	if len(c.alike) == 0 {
		s.Say("No tags look alike")
		return
	}
	var choices []dialog.Choice
	for _, group := range c.alike {
		var names []string
		total := 0
		for _, count := range group {
			names, total = append(names, count.Name), total+count.Count
		}
		label := s.Line(strings.Join(names, ", "))
		choices = append(choices, dialog.Choice{Label: label, Note: engine.Number(total), Run: func() {
			renameTags(s, dialog.Input{Title: "Merge " + label + " into", Value: s.Line(names[0])}, names)
		}})
	}
	dialog.Menu(s, "Tags that look alike", choices)
}

func tags(s *shell.Shell, c *census) {
	choose(s, "Tags", c.Tags, func(tag catalog.Count) {
		name := s.Line(tag.Name)
		dialog.Menu(s, "#"+name+" on "+engine.Memories(tag.Count), []dialog.Choice{
			{Label: "Rename, or merge into another…", Run: func() {
				renameTags(s, dialog.Input{Title: "Rename #" + name + " to", Help: "A tag that is in use takes it in."}, []string{tag.Name})
			}},
			{Label: "Remove the tag; the memories stay", Run: func() {
				sweep(s, "Untagging", "Untagged", func(all []*memory.Memory) (engine.Batch, error) {
					return organise.DeleteTags(all, []string{tag.Name}), nil
				})
			}},
		})
	})
}

func renameTags(s *shell.Shell, input dialog.Input, from []string) {
	askName(s, input, s.Names.Tags, func(to string) {
		sweep(s, "Retagging", "Retagged", func(all []*memory.Memory) (engine.Batch, error) {
			return organise.RenameTags(all, from, strings.TrimPrefix(to, "#"))
		})
	})
}

func projects(s *shell.Shell, c *census) {
	choose(s, "Projects", c.Projects, func(project catalog.Count) {
		askName(s, dialog.Input{
			Title: "Rename " + s.Line(project.Name) + " to",
			Help:  "A project that exists takes it in. Its repository saves and recalls under the new name from now on.",
		}, s.Names.Projects, func(to string) {
			sweep(s, "Moving", "Moved", func(all []*memory.Memory) (engine.Batch, error) {
				return organise.RenameProject(s.App.Engine, all, project.Name, to)
			})
		})
	})
}

func namespaces(s *shell.Shell, c *census) {
	choose(s, "Namespaces", c.Namespaces, func(namespace catalog.Count) {
		if _, err := organise.NamespaceToTags(s.App.Engine, nil, namespace.Name); err != nil {
			s.Warn(shell.Explain(err))
			return
		}
		name := s.Line(namespace.Name)
		dialog.Confirm(s, "Turn "+name+" into a tag?",
			engine.Memories(namespace.Count)+" will move to "+s.Line(s.App.Namespace())+", where agents recall from, with the tag "+
				organise.NamespacePrefix+name+". "+s.Key(keymap.Undo)+" takes it back.", func() {
				sweep(s, "Moving", "Moved", func(all []*memory.Memory) (engine.Batch, error) {
					return organise.NamespaceToTags(s.App.Engine, all, namespace.Name)
				})
			})
	})
}
