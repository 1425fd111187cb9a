// Package doctor checks each thing that an agent's memory depends on, and says how to mend what is broken.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tilik/agent/hook"
	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/status"
	"tilik/memory"
)

// patience is how long all the checks of the store may take.
const patience = 20 * time.Second

// Level says how bad a finding is.
type Level string

// The three levels. Only Fail means that recall or saving does not work.
const (
	OK   Level = "ok"
	Warn Level = "warn"
	Fail Level = "fail"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Level  Level  `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

type checkup struct {
	*app.App
	checks []Check
}

func (c *checkup) add(name string, level Level, detail, fix string) {
	c.checks = append(c.checks, Check{name, level, detail, fix})
}

// Run makes every check that the ones before it leave possible. It changes no memory and raises no counter.
func Run(ctx context.Context, flags config.Flags, home string) []Check {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	a, err := app.Open(ctx, flags)
	c := &checkup{App: a}
	switch {
	case errors.Is(err, app.ErrOff):
		c.add("store", Warn, "tilik is off, so nothing is recalled or saved", `Unset TILIK_STORE, or set store = "local" in the config.`)
	case err != nil:
		c.add("config", Fail, err.Error(), "Correct that setting. Until then agents recall and save nothing.")
	default:
		defer a.Close()
		c.add("config", OK, a.Settings.Paths.Config, "")
		c.engine(ctx)
	}
	c.hosts(home)
	return c.checks
}

func (c *checkup) engine(ctx context.Context) {
	c.model()
	if info, err := c.Store.Info(ctx); c.store(info, err) {
		c.search(ctx, info)
	}
	// The store has had its time; a store that hangs must not hide what the journal knows.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.Settings.Deadline)
	defer cancel()
	report, err := status.ReadJournal(ctx, c.Engine)
	if err != nil {
		c.add("journal", Fail, err.Error(), "Close any program that holds "+c.Journal.Path()+"; if it is damaged, move it away, which loses undo and the outbox.")
	} else {
		c.history(&report)
	}
	if project, err := c.Project("."); err != nil {
		c.add("project", Fail, err.Error(), "Correct that file.")
	} else if project.Taken {
		c.add("project", Warn, project.Name, project.Advice())
	}
}

func (c *checkup) model() {
	const fetch = "Run `tilik connect`, which downloads it, or point TILIK_MODEL at a folder that holds it."
	switch err := c.Model.Ready(); {
	case err == nil:
		c.add("model", OK, "all-MiniLM-L6-v2 loads", "")
	case strings.EqualFold(c.Settings.Model, config.Off):
		c.add("model", OK, "switched off", "")
	case c.StoreUsesModel():
		c.add("model", Fail, err.Error(), fetch)
	default:
		c.add("model", Warn, "missing, so auto-save knows a repeat by its words alone", fetch)
	}
}

// store reports whether the store answers.
func (c *checkup) store(info memory.Info, err error) bool {
	settings := &c.Settings.Store
	setToken := fmt.Sprintf("Set %s and run `tilik connect` again, or correct token under [stores.%s] in the config.",
		map[string]string{config.Uteke: "UTEKE_TOKEN", config.Hindsight: "HINDSIGHT_API_TOKEN"}[settings.Kind], settings.Name)
	switch {
	case errors.Is(err, memory.ErrUnauthorized):
		c.add("token", Fail, err.Error(), setToken)
	case err != nil && settings.Kind == config.Local:
		c.add("store", Fail, err.Error(), "Close any program that holds "+settings.Path+", free some disk space, or put back a copy of it.")
	case err != nil:
		c.add("store", Fail, err.Error(), "Start the server at "+settings.ShownURL()+", or correct its URL. Saves wait in the outbox meanwhile.")
	default:
		c.add("store", OK, fmt.Sprintf("%s at %s, %s", settings.Name, info.Location, engine.Memories(info.Total)), "")
		for _, notice := range info.Notices {
			c.add("store", Warn, notice, "")
		}
	}
	if err != nil || settings.Kind == config.Local {
		return err == nil
	}
	switch {
	case info.ReadOnly:
		c.add("token", Warn, "read-only, so nothing can be saved", setToken)
	case settings.Token == "":
		c.add("token", OK, "none needed", "")
	default:
		c.add("token", OK, "accepted", "")
	}
	if info.CountsSearches {
		c.add("version", Warn, info.Kind+" "+info.Version+" counts every recall as a use", "Upgrade to uteke 0.21 or later.")
	} else {
		c.add("version", OK, info.Kind+" "+info.Version, "")
	}
	return true
}

func (c *checkup) history(report *status.Report) {
	if outbox := report.Outbox; outbox.Waiting == 0 {
		c.add("outbox", OK, "empty", "")
	} else {
		c.add("outbox", Warn, strings.TrimSuffix(fmt.Sprintf("%s waiting since %s: %s", engine.Memories(outbox.Waiting), moment(outbox.Oldest), outbox.LastError), ": "),
			"Once the store answers, the next turn or `tilik status` delivers them.")
	}
	c.add("last recall", OK, describe(report.LastRecall), "")
	c.add("last save", OK, describe(report.LastSave), "")
	const recent = 24 * time.Hour
	if last := report.LastError; last != nil && c.Now().Sub(last.At) < recent {
		c.add("last error", Warn, describe(last), "`tilik log` shows what led to it. If nothing here fails, it has passed.")
	} else {
		c.add("last error", OK, describe(last), "")
	}
	if until, ok := hook.BackoffUntil(&c.Settings); ok {
		c.add("deadline", Warn, "after a timeout, hooks wait only a moment until "+moment(until),
			"That ends as soon as the store answers quickly. For a store that is always slow, raise deadline_ms in the config.")
	}
}

func describe(event *status.Event) string {
	if event == nil {
		return "none"
	}
	return strings.Join(strings.Fields(moment(event.At)+" "+event.Agent+" "+event.What), " ")
}

func moment(at time.Time) string { return at.Local().Format(time.DateTime) }
