package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/safe"
	"tilik/engine/status"
)

func statusCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the store, and the last recall, save and error",
		Args:  needs(0, 0),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := s.withApp(s.status)(cmd, args)
			if errors.Is(err, app.ErrOff) {
				return s.print(map[string]string{"store": config.Off}, func(w io.Writer) {
					fmt.Fprintln(w, "tilik is off: nothing is recalled or saved.")
				})
			}
			return err
		},
	}
}

func (s *shell) status(ctx context.Context, a *app.App, _ []string) error {
	report, err := status.Read(ctx, a.Engine)
	if err == nil && report.Outbox.Waiting > 0 {
		s.deliver(ctx, a)
		report, err = status.Read(ctx, a.Engine)
	}
	report.Search = searchMode(a)
	return errors.Join(s.print(report, func(w io.Writer) { writeStatus(w, &report, a) }), err)
}

func searchMode(a *app.App) string {
	if !a.StoreUsesModel() {
		return "by the server's model"
	}
	if err := a.Model.Ready(); err != nil {
		return "keywords only: " + err.Error()
	}
	return "by meaning and keywords"
}

func writeStatus(w io.Writer, r *status.Report, a *app.App) {
	field := func(name string, parts ...string) {
		fmt.Fprintf(w, "%-13s%s\n", name, safe.Line(strings.Join(parts, " ")))
	}
	field("store", r.Store, r.Version, "at", r.Location)
	if r.Error == "" {
		field("memories", engine.Number(r.Total))
	}
	field("namespace", r.Namespace)
	field("project", cmp.Or(r.Project, "none"))
	field("search", r.Search)
	field("auto-recall", map[string]string{
		config.RecallEveryTurn: "on", config.RecallFirstTurn: "on the first turn only", config.RecallNever: "off",
	}[a.Settings.Recall.When])
	switch mode := a.Settings.Store.Hindsight.RetainMode; {
	case !r.Autosave:
		field("auto-save", "off")
	case mode != "":
		field("auto-save", "transcripts,", mode)
	default:
		field("auto-save", "on")
	}
	for _, last := range []struct {
		name  string
		event *status.Event
	}{{"last recall", r.LastRecall}, {"last save", r.LastSave}, {"last error", r.LastError}} {
		if last.event == nil {
			field(last.name, "none")
		} else {
			field(last.name, last.event.At.Local().Format(time.DateTime), last.event.Agent, last.event.What)
		}
	}
	if r.Outbox.Waiting > 0 {
		field("outbox", engine.Memories(r.Outbox.Waiting), "waiting since", moment(r.Outbox.Oldest))
	}
	field("config", a.Settings.Paths.Config)
	for _, notice := range r.Notices {
		field("note", notice)
	}
}
