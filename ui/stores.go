package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// storeLabel names the store and its size for the header.
func (m *Model) storeLabel(long bool) string {
	s, t := m.s, m.s.Theme
	name, total, state := s.App.Settings.Store.Name, engine.Number(s.State.Live), ""
	if long && s.Remote() {
		name += " " + s.Info.Version
	}
	if s.Loading && s.Info.Total > s.State.Live {
		total += " of " + engine.Number(s.Info.Total)
	}
	switch {
	case errors.Is(s.Outage, memory.ErrUnauthorized):
		state = t.Bad.Render("refused")
	case s.Outage != nil:
		state = t.Bad.Render("offline")
	case s.ReadOnly() != "":
		state = t.Warn.Render("read-only")
	}
	if s.State.Live == 0 && !s.State.Complete {
		total = ""
	}
	return widget.Dotted(t, t.Muted.Render(s.Line(name)), t.Muted.Render(total), state)
}

func (m *Model) chooseStore() {
	settings := &m.s.App.Settings
	var choices []dialog.Choice
	for _, name := range settings.StoreNames {
		current := name == settings.Store.Name
		choices = append(choices, dialog.Choice{
			Label: safe.Line(name), On: current,
			Disabled: keymap.If(current, "This one is open"),
			Run:      func() { m.switchStore(name) },
		})
	}
	if len(choices) < 2 {
		m.s.Warn("There is no other store. Name one under [stores] in " + settings.Paths.Config)
		return
	}
	dialog.Menu(m.s, "Store, for the app and your agents", choices)
}

// switchStore opens another store and, only if it answers, makes it the one in use.
func (m *Model) switchStore(name string) {
	var next *app.App
	old := m.s
	old.Write(shell.Job{
		Title: "Opening " + safe.Line(name),
		Run: func(ctx context.Context, _ memory.Progress) (_ string, err error) {
			if next, err = old.App.Switch(name); err != nil {
				return "", err
			}
			if _, err = next.Store.Info(ctx); err != nil {
				return "", errors.Join(fmt.Errorf("staying on %s: %w", old.App.Settings.Store.Name, err), next.Close())
			}
			return "", nil
		},
		Then: func(err error) {
			if err != nil {
				return
			}
			unkept := old.End()
			next.Guessed = true // so that the new shell records the choice, and says so
			m.s = furnish(shell.New(m.ctx, next, old.Keys, old.Theme, old.Zone))
			if old.App != m.given {
				m.s.Go(func(context.Context) (any, error) { return nil, old.App.Close() }, func(any, error) {})
			}
			if m.s.Begin(); unkept != nil {
				m.s.Fail(unkept)
			}
		},
	})
}

// showStatus says what the header and the banner have no room for.
func (m *Model) showStatus() {
	const shownFailures = 10
	s := m.s
	problems := s.Problems()
	s.SeenFailures()
	dialog.Page(s, "Status", func(width int) []string {
		t, store := s.Theme, &s.App.Settings.Store
		var lines []string
		for _, problem := range problems {
			lines = append(append(lines, widget.Styled(t.Warn, "▲ "+problem.Text, width)...), "")
		}
		location := store.Path
		if s.Remote() {
			location = store.ShownURL()
		}
		for _, fact := range [][2]string{
			{"Store", store.Name + " (" + strings.TrimSpace(store.Kind+" "+s.Info.Version) + ")"}, {"Where", location},
			{"Holds", engine.Memories(s.State.Live)}, {"Saves to", store.Namespace}, {"Project", s.Project},
			{"Access", s.ReadOnly()}, {"Config", s.App.Settings.Paths.Config}, {"Notices", strings.Join(s.Info.Notices, ". ")},
		} {
			if fact[1] != "" {
				lines = append(lines, widget.Labelled(t, fact[0], s.Line(fact[1]), 10, width)...)
			}
		}
		if len(s.Failures) > 0 {
			lines = append(lines, "", widget.Heading(t, "Agents' failures", width))
		}
		for _, failure := range s.Failures[:min(len(s.Failures), shownFailures)] {
			text := s.Line(failure.Agent + " " + failure.During + ": " + failure.Message)
			lines = append(lines, widget.Labelled(t, widget.Age(failure.At, s.Now()), text, 10, width)...)
		}
		return append(lines, "", t.Muted.Render("tilik doctor checks the store and each agent, and names the fix."))
	}, keymap.Refresh.Do(s.Reload).As("try again"))
}
