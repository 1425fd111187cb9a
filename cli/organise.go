package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/organise"
	"tilik/memory"
)

// census completes a command that counts memories by one kind of name.
func (s *shell) census(cmd *cobra.Command, names func(*catalog.View) []catalog.Count, subcommands ...*cobra.Command) *cobra.Command {
	var alike bool
	cmd.Use += " [FILTER...]"
	cmd.Long = cmd.Short + "." + filterHelp
	cmd.Flags().BoolVar(&alike, "alike", false, "show only names that look like one another, such as db, DB and database")
	cmd.AddCommand(subcommands...)
	cmd.RunE = s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		filter, err := s.filter(args)
		if err != nil {
			return err
		}
		all := catalog.New(a.Engine)
		if err := all.Load(ctx, nil); err != nil {
			return err
		}
		view := all.Select(filter, memory.Newest)
		counts := append([]catalog.Count{}, names(&view)...)
		if alike {
			groups := append([][]catalog.Count{}, organise.LookAlikes(counts)...)
			return s.print(groups, func(w io.Writer) { writeLookAlikes(w, groups) })
		}
		return s.print(counts, func(w io.Writer) {
			for _, count := range counts {
				fmt.Fprintf(w, "%7s  %s\n", engine.Number(count.Count), count.Name)
			}
		})
	})
	return cmd
}

func writeLookAlikes(w io.Writer, groups [][]catalog.Count) {
	if len(groups) == 0 {
		fmt.Fprintln(w, "No names look alike.")
	}
	for _, group := range groups {
		names := make([]string, len(group))
		for i, count := range group {
			names[i] = fmt.Sprintf("%s (%s)", count.Name, engine.Number(count.Count))
		}
		fmt.Fprintln(w, strings.Join(names, ", "))
	}
}

// sweeper makes a batch from the memories that may bear a name.
type sweeper func(a *app.App, all []*memory.Memory, args []string) (engine.Batch, error)

// sweep completes a command that changes a name wherever --project and --namespace allow. If ofTags, its arguments are tags.
func (s *shell) sweep(cmd *cobra.Command, ofTags bool, plan sweeper) *cobra.Command {
	var c caution
	c.addFlags(cmd)
	cmd.RunE = s.withApp(func(ctx context.Context, a *app.App, args []string) error {
		filter := s.flagFilter()
		if ofTags {
			filter.AnyTag = args
		}
		all, err := a.List(ctx, filter, 0)
		if err != nil {
			return err
		}
		batch, err := plan(a, pointers(all), args)
		if err != nil {
			return err
		}
		return s.commit(ctx, a, batch, c, false)
	})
	return cmd
}

func tagsCommand(s *shell) *cobra.Command {
	return s.census(&cobra.Command{Use: "tags", Short: "Count, rename, merge and delete tags"},
		func(view *catalog.View) []catalog.Count { return view.Tags },
		s.sweep(&cobra.Command{
			Use: "rename OLD... NEW", Aliases: []string{"merge"}, Args: needs(2, -1),
			Short: "Rename tags, merging them into NEW if that is in use",
		}, true, func(_ *app.App, all []*memory.Memory, args []string) (engine.Batch, error) {
			return organise.RenameTags(all, args[:len(args)-1], args[len(args)-1])
		}),
		s.sweep(&cobra.Command{Use: "delete TAG...", Short: "Remove tags from every memory", Args: needs(1, -1)}, true,
			func(_ *app.App, all []*memory.Memory, args []string) (engine.Batch, error) {
				return organise.DeleteTags(all, args), nil
			}),
	)
}

func projectsCommand(s *shell) *cobra.Command {
	return s.census(&cobra.Command{Use: "projects", Short: "Count, rename and merge projects"},
		func(view *catalog.View) []catalog.Count { return view.Projects },
		s.sweep(&cobra.Command{
			Use: "rename OLD NEW", Aliases: []string{"merge", "join"}, Args: needs(2, 2),
			Short: "Rename a project, or merge it into another; its repository follows",
		}, false, func(a *app.App, all []*memory.Memory, args []string) (engine.Batch, error) {
			batch, err := organise.RenameProject(a.Engine, all, args[0], args[1])
			if s.flags.Namespace != "" {
				batch.Also = nil // the other namespaces keep the old name, so the repository must too
			}
			return batch, err
		}),
		&cobra.Command{
			Use: "current", Short: "Show the working directory's project", Args: needs(0, 0),
			RunE: s.withApp(func(_ context.Context, a *app.App, _ []string) error {
				project, err := a.Project(".")
				if err != nil {
					return err
				}
				if advice := project.Advice(); advice != "" {
					s.sayf("%s", advice)
				}
				return s.print(project, func(w io.Writer) { fmt.Fprintln(w, project.Name) })
			}),
		},
	)
}

func namespacesCommand(s *shell) *cobra.Command {
	return s.census(&cobra.Command{Use: "namespaces", Short: "Count namespaces, and turn them into tags"},
		func(view *catalog.View) []catalog.Count { return view.Namespaces },
		s.sweep(&cobra.Command{Use: "to-tags NAME", Short: "Move a namespace's memories to the default one, tagged ns:NAME", Args: needs(1, 1)}, false,
			func(a *app.App, all []*memory.Memory, args []string) (engine.Batch, error) {
				return organise.NamespaceToTags(a.Engine, all, args[0])
			}),
	)
}

func roomsCommand(s *shell) *cobra.Command {
	return s.census(&cobra.Command{Use: "rooms", Short: "Count the memories in each room"},
		func(view *catalog.View) []catalog.Count { return view.Rooms })
}

func moveCommand(s *shell) *cobra.Command {
	var project, namespace, room string
	var global bool
	cmd := s.bulk(&cobra.Command{
		Use:     "move --to-project NAME | --global | --to-namespace NAME | --to-room NAME",
		Short:   "Move memories to a project or namespace, or put them in a room",
		Example: "  tilik move --to-project shop project:shop-old tag:payments",
	}, false, func(ctx context.Context, a *app.App, picked selection) (engine.Batch, error) {
		switch {
		case room != "":
			return organise.PutInRoom(ctx, a.Engine, picked.memories, room)
		case namespace != "":
			return organise.MoveToNamespace(picked.memories, namespace), nil
		}
		return organise.MoveToProject(picked.memories, project).Within(picked.project), nil
	})
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if given := slices.DeleteFunc([]bool{project != "", namespace != "", room != "", global}, func(set bool) bool { return !set }); len(given) != 1 {
			return errors.New("give one of --to-project, --global, --to-namespace and --to-room")
		}
		return nil
	}
	cmd.Flags().StringVar(&project, "to-project", "", "the project to move to")
	cmd.Flags().BoolVar(&global, "global", false, "belong to no project, so that every project recalls them")
	cmd.Flags().StringVar(&namespace, "to-namespace", "", "the namespace to move to")
	cmd.Flags().StringVar(&room, "to-room", "", "a room to put them in")
	return cmd
}
