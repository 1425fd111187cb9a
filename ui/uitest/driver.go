// Package uitest drives the whole app in a test: it presses keys, runs every command to completion
// on a clock of its own, and reads the frame. Nothing in it sleeps or polls.
package uitest

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/engine"
	"tilik/ui"
	"tilik/ui/shell"
)

// Epoch is the time at which every test starts.
var Epoch = time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)

// Driver is a running app.
type Driver struct {
	Quit bool      // the app has asked to quit
	Sent []tea.Msg // what it has asked of the terminal

	t             testing.TB
	model         *ui.Model
	width, height int
	passed        atomic.Int64
	results       chan tea.Msg
	running       int
	timers        []timer
	holding       bool
	held          []shell.Reply
}

type timer struct {
	due   time.Duration
	reply shell.Reply
}

// Clock puts an engine on the tests' clock, for memories that are saved before the app starts.
func Clock(e *engine.Engine) *engine.Engine {
	e.Now = func() time.Time { return Epoch }
	return e
}

// Start opens the app on an engine in a window of 80 by 24, and waits until it has loaded.
// It downloads no model, and works in the project "here" unless the settings name one.
func Start(t testing.TB, e *engine.Engine) *Driver {
	e.Settings.Model = cmp.Or(e.Settings.Model, "off")
	return Launch(t, &app.App{Engine: e}).Settle()
}

// Launch opens the app without waiting for anything.
func Launch(t testing.TB, a *app.App) *Driver {
	d := &Driver{t: t, results: make(chan tea.Msg, 1024), width: 80, height: 24}
	a.Settings.Project = cmp.Or(a.Settings.Project, "here")
	a.Now = func() time.Time { return Epoch.Add(time.Duration(d.passed.Load())) }
	var err error
	d.model, err = ui.New(t.Context(), a, time.UTC)
	require.NoError(t, err)
	t.Cleanup(d.Stop)
	d.run(d.model.Init())
	return d.Send(tea.WindowSizeMsg{Width: d.width, Height: d.height})
}

// Stop ends the app's background work, and waits for it.
func (d *Driver) Stop() {
	require.NoError(d.t, d.model.Close())
	for ; d.running > 0; d.running-- {
		<-d.results
	}
}

// Send hands the app one message, and starts its commands without waiting for them.
func (d *Driver) Send(msg tea.Msg) *Driver {
	_, command := d.model.Update(msg)
	d.run(command)
	return d
}

func (d *Driver) run(command tea.Cmd) {
	if command != nil {
		d.running++
		go func() { d.results <- command() }()
	}
}

// step takes the result of one command, and reports whether there was any to wait for.
func (d *Driver) step() bool {
	d.t.Helper()
	const stuck = 2 * time.Minute
	if d.running == 0 {
		return false
	}
	select {
	case msg := <-d.results:
		d.running--
		d.take(msg)
	case <-time.After(stuck):
		d.t.Fatalf("a command never ended:\n%s", d.Frame())
	}
	return true
}

func (d *Driver) take(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		for _, command := range msg {
			d.run(command)
		}
	case shell.Timer:
		d.timers = append(d.timers, timer{time.Duration(d.passed.Load()) + msg.Delay, msg.Reply})
	case shell.Reply:
		if d.holding {
			d.held = append(d.held, msg)
		} else {
			d.Send(msg)
		}
	case tea.QuitMsg:
		d.Quit = true
	default:
		d.Sent = append(d.Sent, msg)
	}
}

// moment is the longest delay that a test need not wait out, such as the pause after typing.
const moment = 200 * time.Millisecond

// fire delivers the timers that are due, and reports whether there were any.
func (d *Driver) fire() bool {
	var due []timer
	d.timers = slices.DeleteFunc(d.timers, func(t timer) bool {
		isDue := t.due <= time.Duration(d.passed.Load())+moment
		if isDue {
			due = append(due, t)
		}
		return isDue
	})
	for _, t := range due {
		d.Send(t.reply)
	}
	return len(due) > 0
}

// Settle runs commands until the app is idle.
func (d *Driver) Settle() *Driver {
	d.t.Helper()
	for busy := true; busy; {
		busy = d.step() || d.fire()
	}
	return d
}

// Until runs commands until the frame shows a text, for an app that has work which is blocked.
func (d *Driver) Until(text string) *Driver {
	d.t.Helper()
	for !strings.Contains(d.Frame(), text) {
		if !d.fire() && !d.step() {
			d.t.Fatalf("the app is idle and does not show %q:\n%s", text, d.Frame())
		}
	}
	return d
}

// Wait moves the clock on, so that the app polls and its messages fade.
func (d *Driver) Wait(span time.Duration) *Driver {
	d.passed.Add(int64(span))
	return d.Settle()
}

// Reversed holds back the replies to whatever act does, and then delivers them last first.
func (d *Driver) Reversed(act func()) *Driver {
	d.holding = true
	act()
	d.Settle()
	held := d.held
	d.holding, d.held = false, nil
	for _, reply := range slices.Backward(held) {
		d.Send(reply)
	}
	return d.Settle()
}

// Resize changes the window.
func (d *Driver) Resize(width, height int) *Driver {
	d.width, d.height = width, height
	return d.Send(tea.WindowSizeMsg{Width: width, Height: height}).Settle()
}

// Styled returns the frame with its styles.
func (d *Driver) Styled() string { return d.model.View().Content }

// Frame returns the frame as plain text, and fails unless it fills the window exactly.
func (d *Driver) Frame() string {
	d.t.Helper()
	frame := ansi.Strip(d.Styled())
	lines := strings.Split(frame, "\n")
	require.Len(d.t, lines, d.height, frame)
	for i, line := range lines {
		require.Equal(d.t, d.width, ansi.StringWidth(line), "line %d of:\n%s", i, frame)
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
