package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tilik/agent/connect"
	"tilik/app"
	"tilik/config"
	"tilik/engine/safe"
)

// wiring is one run of connect or disconnect.
type wiring struct {
	*shell
	caution
	verb    string // "Connect" or "Disconnect"
	reports []wiringReport
}

type wiringReport struct {
	Agent   string `json:"agent"`
	Applied bool   `json:"applied"`
	*connect.Plan
	Backups []string `json:"backups,omitempty"`
}

func (w *wiring) command(short, long string, run func(*cobra.Command, []string) error) *cobra.Command {
	cmd := &cobra.Command{
		Use:       strings.ToLower(w.verb) + " [pi|omp|claude|codex]...",
		Short:     short,
		Long:      long,
		ValidArgs: []string{"pi", "omp", "claude", "codex"},
		RunE:      run,
	}
	w.addFlags(cmd)
	return cmd
}

func connectCommand(s *shell) *cobra.Command {
	w := &wiring{shell: s, verb: "Connect"}
	return w.command("Give a coding agent recall, auto-save and the memory tools",
		"Give a coding agent recall, auto-save and the memory tools. Without a name, it offers the agents that it finds.\n"+
			"It shows each change first, backs up the files, and leaves your other settings as they are.",
		s.withApp(w.connect))
}

func disconnectCommand(s *shell) *cobra.Command {
	w := &wiring{shell: s, verb: "Disconnect"}
	return w.command("Take tilik out of a coding agent's settings",
		"Take tilik's own entries out of a coding agent's settings, or out of every agent's. The memories stay.",
		func(_ *cobra.Command, names []string) error {
			hosts, err := chooseHosts(names)
			if err != nil {
				return err
			}
			for _, host := range hosts {
				err = errors.Join(err, w.change(host, host.Disconnect))
			}
			return errors.Join(err, w.finish())
		})
}

func chooseHosts(names []string) ([]connect.Host, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	hosts := make([]connect.Host, len(names))
	for i, name := range names {
		if hosts[i], err = connect.Find(home, name); err != nil {
			return nil, err
		}
	}
	if len(names) == 0 {
		if hosts = slices.DeleteFunc(connect.Hosts(home), func(host connect.Host) bool { return !host.Present() }); len(hosts) == 0 {
			return nil, errors.New("no coding agent was found here; name one of pi, omp, claude and codex")
		}
	}
	return hosts, nil
}

func (w *wiring) connect(ctx context.Context, a *app.App, names []string) error {
	hosts, err := chooseHosts(names)
	if err != nil {
		return err
	}
	target, err := connect.ThisProgram()
	if err != nil {
		return err
	}
	settings, spare, err := w.offerHindsight(a, hosts)
	if err != nil {
		return err
	}
	for _, host := range hosts {
		err = errors.Join(err, w.change(host, func() (*connect.Plan, error) {
			plan, err := host.Connect(target)
			if err != nil {
				return nil, err
			}
			return plan, plan.Record(&settings, spare)
		}))
	}
	if !w.dryRun && len(w.reports) > 0 {
		err = errors.Join(err, w.prepareStore(ctx, settings))
	}
	return errors.Join(err, w.finish())
}

// offerHindsight returns the settings to connect with, which are omp's if the user takes those.
// --yes alone does not replace a store that the user has chosen: omp's is then only a spare.
func (w *wiring) offerHindsight(a *app.App, hosts []connect.Host) (settings config.Settings, spare *config.Store, err error) {
	i := slices.IndexFunc(hosts, func(host connect.Host) bool { return host.Name == "omp" })
	if i < 0 {
		return a.Settings, nil, nil
	}
	variables, inUse := connect.OmpHindsight(hosts[i])
	if variables == nil || !inUse && slices.Contains(a.Settings.StoreNames, config.Hindsight) {
		return a.Settings, nil, nil
	}
	taken, err := a.Settings.WithHindsight(variables)
	if err != nil {
		return a.Settings, nil, fmt.Errorf("in omp's config: %w", err)
	}
	w.sayf("omp has settings for Hindsight at %s.", taken.Store.ShownURL())
	switch {
	case !w.yes && !w.dryRun && isTerminal(w.in):
		if accepted := w.confirm("Use that as tilik's store, for every agent?") == nil; !accepted {
			return a.Settings, nil, nil
		}
	case !a.Guessed && a.Settings.Store.Name != config.Hindsight:
		w.sayf("The store stays %s. To use Hindsight instead, run `tilik connect omp --store hindsight`.", a.Settings.Store.Name)
		return a.Settings, &taken.Store, nil
	}
	return taken, nil, nil
}

// prepareStore does the slow things now, since a hook never will.
func (w *wiring) prepareStore(ctx context.Context, settings config.Settings) error {
	a, err := app.New(settings)
	if err != nil {
		return err
	}
	defer a.Close()
	// Whatever the store, auto-save needs the model to know a reworded repeat.
	if a.StoreUsesModel() || a.Settings.Autosave {
		if err := w.fetchModel(ctx, a); err != nil {
			return err
		}
	}
	info, err := a.Store.Info(ctx)
	if err != nil {
		w.sayf("The store does not work yet, and saves will wait until it does: %v", err)
		return nil
	}
	w.sayf("Memories are kept in the store %s, at %s.", a.Settings.Store.Name, info.Location)
	bar := w.progress("Embedding")
	defer bar.finish()
	return a.FillVectors(ctx, bar.report)
}

// change shows a plan, asks, and applies it.
func (w *wiring) change(host connect.Host, makePlan func() (*connect.Plan, error)) error {
	plan, err := makePlan()
	if err != nil {
		return err
	}
	report := wiringReport{Agent: host.Name, Plan: plan}
	if !w.json {
		fmt.Fprint(w.out, safe.Text(plan.Diff()))
	}
	if len(plan.Edits) > 0 && !w.dryRun {
		if !w.yes {
			refusal := w.confirm(w.verb + " " + host.Title + "?")
			if declined := refusal != nil && isTerminal(w.in); declined {
				w.sayf("%s: nothing was changed.", host.Name)
				return nil
			}
			if refusal != nil {
				return refusal
			}
			// A running agent may have rewritten its files while the user read the diff.
			if report.Plan, err = makePlan(); err != nil {
				return err
			}
		}
		if report.Backups, err = report.Apply(time.Now()); err != nil {
			return err
		}
		report.Applied = true
	}
	w.reports = append(w.reports, report)
	return nil
}

func (w *wiring) finish() error {
	return w.print(append([]wiringReport{}, w.reports...), func(out io.Writer) {
		done := strings.ToLower(w.verb) + "ed"
		for _, report := range w.reports {
			switch {
			case report.Applied:
				fmt.Fprintf(out, "%s: %s, from its next start.\n", report.Agent, done)
			case len(report.Edits) > 0:
				fmt.Fprintf(out, "%s: nothing was changed, as this is a dry run.\n", report.Agent)
			default:
				fmt.Fprintf(out, "%s: already %s.\n", report.Agent, done)
			}
			for _, backup := range report.Backups {
				fmt.Fprintf(out, "  Backup: %s\n", backup)
			}
			for _, line := range slices.Concat(report.Notes, report.Obstacles) {
				fmt.Fprintf(out, "  %s\n", line)
			}
		}
	})
}
