//go:build unix

package ui_test

import (
	"context"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/cli"
	"tilik/internal/testenv/sandbox"
	"tilik/internal/testenv/terminal"
	"tilik/memory"
	"tilik/ui"
)

// TestMain lets the test binary stand in for tilik, so that it can be made to panic.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "tilik" {
		os.Exit(m.Run())
	}
	os.Exit(cli.Main(func(ctx context.Context, a *app.App) error {
		if where := os.Getenv("PANIC_IN"); where != "" {
			store := &panicking{Store: a.Store, inCommand: where == "command"}
			a.Store = store
			a.Now = func() time.Time {
				if store.searched.Load() {
					panic("on purpose")
				}
				return time.Now()
			}
		}
		return ui.Run(ctx, a)
	}))
}

type panicking struct {
	memory.Store
	inCommand bool
	searched  atomic.Bool
}

func (p *panicking) Candidates(context.Context, memory.Query) (memory.Candidates, error) {
	if p.inCommand {
		panic("on purpose")
	}
	p.searched.Store(true)
	return memory.Candidates{}, nil
}

var self = sync.OnceValues(os.Executable)

func newHome(t testing.TB, texts ...string) sandbox.Home {
	home := sandbox.Home{Programs: t.TempDir(), Dir: t.TempDir()}.With("TERM=xterm-256color", "COLORTERM=truecolor")
	program, err := self()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(program, filepath.Join(home.Programs, "tilik")))
	for _, text := range texts {
		_, err := sandbox.Output(home.Command("tilik", "save", text), "")
		require.NoError(t, err)
	}
	return home
}

// session is a program in a pseudo-terminal.
type session struct {
	*terminal.Terminal
	t testing.TB
}

func launch(t testing.TB, command *exec.Cmd, options terminal.Options) session {
	term, err := terminal.Start(command, options)
	require.NoError(t, err)
	t.Cleanup(term.Close)
	return session{term, t}
}

var mute = terminal.Options{Width: 80, Height: 24}

func (s session) do(keys, shows string) session {
	s.t.Helper()
	require.NoError(s.t, s.Send(keys))
	require.NoError(s.t, s.Await(shows))
	return s
}

// inShell starts tilik from an interactive shell, which mends nothing, and returns a check that the terminal is as it was.
func inShell(t *testing.T, home sandbox.Home) (s session, pid int, restored func()) {
	shell := exec.Command("sh", "-i")
	shell.Dir, shell.Env = home.Dir, home.With("PS1=ready> ").Environment()
	s = launch(t, shell, mute).do("", "ready>")
	before, err := s.Modes()
	require.NoError(t, err)
	s.do(fmt.Sprintf("clear; sh -c 'echo $$ > pid; exec %s/tilik'\n", home.Programs), "1 of 1")
	written, err := os.ReadFile(filepath.Join(home.Dir, "pid"))
	require.NoError(t, err)
	_, err = fmt.Sscan(string(written), &pid)
	require.NoError(t, err)

	return s, pid, func() {
		t.Helper()
		s.do("", "ready>")
		after, err := s.Modes()
		require.NoError(t, err)
		assert.Equal(t, before, after)
		s.Look(func(screen *cvt.Emulator) {
			assert.False(t, screen.IsAltScreen())
			assert.False(t, screen.CursorHidden())
		})
		output := s.Output()
		assert.Greater(t, strings.LastIndex(output, "\x1b[?1002l"), strings.LastIndex(output, "\x1b[?1002h"), "the mouse is let go")
	}
}

func TestTheTerminalIsRestored(t *testing.T) {
	home := newHome(t, "one")
	for name, key := range map[string]string{"q": "q", "ctrl+c in a form": "n\x03"} {
		t.Run(name, func(t *testing.T) {
			s, _, restored := inShell(t, home)
			require.NoError(t, s.Send(key))
			restored()
			s.do("echo status $?\n", "status 0")
		})
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			_, pid, restored := inShell(t, home)
			require.NoError(t, syscall.Kill(pid, signal))
			restored()
		})
	}
	for _, where := range []string{"command", "frame"} {
		t.Run("panic in a "+where, func(t *testing.T) {
			s, _, restored := inShell(t, home.With("PANIC_IN="+where))
			require.NoError(t, s.Send("/x"))
			restored()
			assert.Contains(t, s.Output(), "on purpose")
		})
	}
	t.Run("suspend", func(t *testing.T) {
		s, _, restored := inShell(t, home)
		require.NoError(t, s.Send("\x1a"))
		restored()
		require.NoError(t, s.do("clear; fg\n", "1 of 1").do("p", "Pinned").Send("q"))
		restored()
	})
}

func TestATerminalThatAnswersNothingGetsRowsAndKeys(t *testing.T) {
	s := launch(t, newHome(t, "one").Command("tilik"), mute).do("p", "one")
	assert.Contains(t, s.Output(), "\x1b]11;?", "it did ask")
	require.NoError(t, s.do("?", "Keys in Browse").Send("\x03"))
	assert.NoError(t, s.Command.Wait())
}

func TestQuittingWaitsForNoAnswer(t *testing.T) {
	s := launch(t, newHome(t, "one").Command("tilik"), mute).do("", "1 of 1")
	asked := strings.Count(s.Output(), ansi.RequestPrimaryDeviceAttributes)
	require.NoError(t, s.Send("q"))
	require.NoError(t, s.Command.Wait())
	assert.Equal(t, asked, strings.Count(s.Output(), ansi.RequestPrimaryDeviceAttributes))
}

func TestADraftOutlivesAClosedTerminal(t *testing.T) {
	home := newHome(t, "one")
	s := launch(t, home.Command("tilik"), mute).do("", "1 of 1").do("nhard-won words", "hard-won words")
	require.NoError(t, s.Command.Process.Signal(syscall.SIGHUP))
	require.NoError(t, s.Command.Wait())
	launch(t, home.Command("tilik"), mute).do("", "You left a draft").do("n", "hard-won words")
}

func TestColoursFollowTheTerminal(t *testing.T) {
	home := newHome(t, "one")
	light := launch(t, home.Command("tilik"), terminal.Options{Width: 80, Height: 24, Background: color.White}).do("", "1 of 1").do("?", "Keys in")
	assert.Contains(t, light.Output(), "38;2;39;87;199")

	plain := launch(t, home.With("NO_COLOR=1").Command("tilik"), mute).do("", "┏ Memories")
	assert.NotContains(t, plain.Output(), "38;")
}

func TestTheUsersEditor(t *testing.T) {
	home := newHome(t, "port 5432")
	script := filepath.Join(home.Dir, "my editor")
	require.NoError(t, os.WriteFile(script, []byte("#!/bin/sh\n[ -t 0 ] && [ -t 1 ] || exit 1\nprintf '%s\\r\\n' \"$1\" > \"$2\"\n"), 0o700))

	launch(t, home.With("EDITOR=false").Command("tilik"), mute).do("", "port 5432").do("E", "The editor failed").Close()
	launch(t, home.With("EDITOR='"+script+"' ''").Command("tilik"), mute).do("", "port 5432").do("E", "Write the memory's text first").Close()
	launch(t, home.With("EDITOR='"+script+"' 'port 5433'").Command("tilik"), mute).do("", "port 5432").do("E", "Saved “port 5433”").
		do("n", "New memory").do("\x0f", "│ port 5433  ")
}

func TestTheDemoLeavesNothingBehind(t *testing.T) {
	temp := t.TempDir()
	home := newHome(t).With("TMPDIR=" + temp)
	s := launch(t, home.Command("tilik", "demo"), mute).do("", "Refund calls").do("u", "nothing to undo")
	require.NoError(t, s.Send("q"))
	require.NoError(t, s.Command.Wait())
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.NoDirExists(t, home.Data())
}
