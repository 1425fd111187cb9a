// Package ui is the terminal app. Its root routes keys and replies, and draws the bars around a screen;
// each screen is a package of its own, over package shell.
package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"tilik/app"
	"tilik/keymap"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Run shows the app on a store until the user quits or the context ends.
func Run(ctx context.Context, a *app.App) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// The catalogue is most of the heap and never garbage, so the default of doubling would waste as much again.
	debug.SetGCPercent(50)
	m, err := New(ctx, a, time.Local)
	if err != nil {
		return err
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(120),
		tea.WithOutput(output{os.Stdout, &m.quitOnSight})).Run()
	if ctx.Err() != nil || errors.Is(err, errNoAnswerDue) {
		err = nil // a signal is a way to quit too
	}
	return errors.Join(err, m.Close())
}

// Model is the root of the app.
type Model struct {
	ctx   context.Context
	s     *shell.Shell
	given *app.App // the caller's, to close

	width, height int
	askTheme      bool // the terminal's background picks the theme
	graphemes     bool // the terminal measures text as the layout does
	quitting      bool
	quitOnSight   atomic.Bool // the key came once the store was on screen

	held  []tea.Msg // keys that wait for the rows to settle
	holds int

	frame   tea.View
	targets []target
	topArea widget.Rect
}

// New returns the app, with dates shown in a zone. It fails if the config's keys or theme are wrong.
func New(ctx context.Context, a *app.App, zone *time.Location) (*Model, error) {
	keys, err := keymap.Load(a.Settings.Keys)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", a.Settings.Paths.Config, err)
	}
	t, err := theme.Fixed(a.Settings.Theme)
	if err != nil {
		return nil, err
	}
	m := &Model{ctx: ctx, given: a, askTheme: t == nil}
	if t == nil {
		t = theme.Guess(os.Getenv("COLORFGBG"))
	}
	m.s = furnish(shell.New(ctx, a, keys, t, zone))
	m.frame = m.view(nil)
	return m, nil
}

// Close ends the background work, keeps the drafts, and closes any store that the user switched to.
func (m *Model) Close() error {
	err := m.s.End()
	if m.s.App != m.given {
		return errors.Join(err, m.s.App.Close())
	}
	return err
}

// Init starts loading. The first frame never waits for the terminal's answer about its background.
func (m *Model) Init() tea.Cmd {
	if m.askTheme {
		m.s.Do(tea.RequestBackgroundColor)
	}
	m.s.Begin()
	return m.s.Commands()
}

// Update takes a message, and draws the next frame, since drawing may ask for background work too.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case shell.Timer:
		return m, tea.Tick(msg.Delay, func(time.Time) tea.Msg { return msg.Reply })
	case shell.Reply:
		if failed := m.s.FailedWrites; msg.From == m.s {
			msg.Apply()
			m.quitting = m.quitting && m.s.FailedWrites == failed
		}
	case tea.KeyPressMsg, tea.PasteMsg:
		m.input(msg)
	case tea.MouseClickMsg:
		m.mouse(msg.Mouse())
	case tea.MouseWheelMsg:
		m.mouse(msg.Mouse())
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		if m.askTheme && !m.s.Theme.Mono {
			m.s.Theme = theme.New(msg.IsDark())
		}
	case tea.ColorProfileMsg:
		if msg.Profile <= colorprofile.ASCII {
			m.s.Theme = theme.Mono()
		}
	case tea.ModeReportMsg:
		m.graphemes = m.graphemes || msg.Mode == ansi.ModeUnicodeCore && !msg.Value.IsNotRecognized() && !msg.Value.IsPermanentlyReset()
	default:
		return m, nil
	}
	m.release()
	if m.quitting && !m.s.Writing() {
		return m, tea.Quit
	}
	m.frame = m.view(m.draw())
	return m, m.s.Commands()
}

// View returns the frame that Update drew.
func (m *Model) View() tea.View { return m.frame }

// quit lets a running write finish, unless it is asked twice. If that write fails, the app stays to say so.
func (m *Model) quit() {
	if m.quitting {
		m.s.Do(tea.Quit)
	}
	m.quitting = true
	m.quitOnSight.Store(m.s.State.Complete)
	if m.s.Writing() {
		m.s.Warn("Finishing a change, then quitting. " + keymap.Interrupt + " quits now")
	}
}
