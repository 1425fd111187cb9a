package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/memory"
)

// fields are the flags that save and edit share. Only those that were given are applied.
type fields struct {
	given                     *pflag.FlagSet
	tags                      []string
	kind, when, expires       string
	importance                float64
	pinned, belongsEverywhere bool
}

func (f *fields) addFlags(cmd *cobra.Command) {
	f.given = pflag.NewFlagSet("", pflag.ContinueOnError)
	f.given.StringArrayVar(&f.tags, "tags", nil, "tags, with commas between")
	f.given.StringVar(&f.kind, "type", "", strings.Join(memory.Types, ", "))
	f.given.Float64Var(&f.importance, "importance", memory.DefaultImportance, "from 0 to 1")
	f.given.BoolVar(&f.pinned, "pin", false, "put it in the briefing that starts each conversation")
	f.given.StringVar(&f.when, "when", "", "one line on when an agent should read it")
	f.given.StringVar(&f.expires, "expires", "", "a date, or a span such as 30d, after which it is not recalled")
	f.given.BoolVar(&f.belongsEverywhere, "global", false, "belong to no project, so that every project recalls it")
	cmd.Flags().AddFlagSet(f.given)
}

func (f *fields) applyTo(m *memory.Memory, now time.Time) error {
	if f.given.Changed("tags") {
		projects := m.Projects()
		m.Tags = memory.SplitTags(strings.Join(f.tags, ","))
		if m.Project() == "" {
			for _, project := range projects {
				m.AddTags(memory.ProjectPrefix + project)
			}
		}
	}
	if f.belongsEverywhere {
		m.SetProject("")
	}
	if f.given.Changed("type") {
		if m.Type = strings.ToLower(f.kind); !slices.Contains(memory.Types, m.Type) {
			return fmt.Errorf("%q is not a type; use one of %s", f.kind, strings.Join(memory.Types, ", "))
		}
	}
	if f.given.Changed("importance") {
		m.Importance = f.importance
	}
	if f.given.Changed("pin") {
		m.Pinned = f.pinned
	}
	if f.given.Changed("when") {
		m.SetWhen(f.when)
	}
	if f.given.Changed("expires") {
		return m.SetExpiry(f.expires, now)
	}
	return nil
}

func saveCommand(s *shell) *cobra.Command {
	var f fields
	cmd := &cobra.Command{
		Use:     "save [--tags a,b] TEXT",
		Short:   "Save a memory in the current project",
		Long:    "Save a memory in the current project. A TEXT of - reads standard input. Secrets are masked.",
		Example: "  tilik save --type decision --tags db \"We use WAL, since readers must not block the writer.\"",
		Args:    needs(1, -1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			m, err := s.draft(ctx, a, &f, args)
			if err != nil {
				return err
			}
			if err := errors.Join(s.keepStore(a), s.awaitModel(ctx, a)); err != nil {
				return err
			}
			saved, queued, err := autosave.SaveOrQueue(ctx, a.Engine, m)
			if err != nil {
				return err
			}
			if !queued {
				s.deliver(ctx, a)
			}
			switch {
			case queued:
				s.sayf("The store is unavailable, so the memory waits in the outbox until it is back; `tilik status` says more.")
			case saved.Twin:
				s.sayf("This text was already saved; it has these tags now.")
			case saved.Memory.Content != m.Content:
				s.sayf("A secret in the text was masked.")
			}
			return s.print(&saved.Memory, func(w io.Writer) { fmt.Fprintln(w, memoryLine(&saved.Memory, s.width())) })
		}),
	}
	f.addFlags(cmd)
	return cmd
}

// draft builds the memory to save, and checks it before anything slow is done.
func (s *shell) draft(ctx context.Context, a *app.App, f *fields, args []string) (memory.Memory, error) {
	text, err := s.text(args)
	if err != nil {
		return memory.Memory{}, err
	}
	m := memory.Memory{Content: text, Source: "cli"}
	if err := f.applyTo(&m, a.Now()); err != nil {
		return m, err
	}
	if s.flags.Project != "" {
		m.AddTags(memory.ProjectPrefix + s.flags.Project)
	} else if m.Project() == "" && !f.belongsEverywhere {
		project, err := a.ClaimProject(ctx, ".")
		if err != nil {
			return m, err
		}
		if project.Unassigned() {
			return m, errors.New("this folder holds several repositories; say which the memory is about with --project NAME, or use --global")
		}
		m.SetProject(project.Name)
	}
	_, err = a.Prepare([]memory.Change{{After: m}})
	return m, err
}

func editCommand(s *shell) *cobra.Command {
	var f fields
	cmd := &cobra.Command{
		Use:   "edit ID [TEXT]",
		Short: "Change a memory's text or fields",
		Long: "Change a memory's text or fields. A TEXT of - reads standard input; with neither text nor flags, $EDITOR opens.\n" +
			"--tags replaces the tags but keeps the project. An empty --when or --expires clears it.",
		Args: needs(1, -1),
	}
	cmd.RunE = s.onMemory(func(ctx context.Context, a *app.App, before memory.Memory, args []string) (err error) {
		after := before.Clone()
		if err := f.applyTo(&after, a.Now()); err != nil {
			return err
		}
		if len(args) > 0 {
			if after.Content, err = s.text(args); err != nil {
				return err
			}
		}
		commit := func() error {
			if after.Content != before.Content {
				if err := s.awaitModel(ctx, a); err != nil {
					return err
				}
			}
			return s.commit(ctx, a, engine.Editing(before, after), caution{}, false)
		}
		if len(args) > 0 || f.anyGiven() {
			return commit()
		}
		return s.inEditor(ctx, &after, commit)
	})
	f.addFlags(cmd)
	return cmd
}

func (f *fields) anyGiven() (given bool) {
	f.given.VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed })
	return given
}
