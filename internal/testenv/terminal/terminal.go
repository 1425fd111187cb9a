// Package terminal runs a program in a real pseudo-terminal, and reads its screen through an emulator.
package terminal

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"charm.land/cvt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// Options describe the terminal.
type Options struct {
	Width, Height int
	Background    color.Color // nil makes a terminal that answers no query at all
}

// Terminal is a running program and its screen.
type Terminal struct {
	Command *exec.Cmd

	pty      *os.File
	mu       sync.Mutex
	emulator *cvt.Emulator
	output   bytes.Buffer
	written  chan struct{} // signalled after output, and closed at its end
}

// Start runs the command with the terminal as its controlling one.
func Start(command *exec.Cmd, options Options) (*Terminal, error) {
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(options.Width), Rows: uint16(options.Height)})
	if err != nil {
		return nil, err
	}
	t := &Terminal{Command: command, pty: file, emulator: cvt.NewEmulator(options.Width, options.Height), written: make(chan struct{}, 1)}
	answers := io.Discard
	if options.Background != nil {
		t.emulator.SetDefaultBackgroundColor(options.Background)
		answers = file
	}
	go func() { _, _ = io.Copy(answers, t.emulator) }()
	go t.read()
	return t, nil
}

func (t *Terminal) read() {
	defer close(t.written)
	buffer := make([]byte, 64<<10)
	for {
		n, err := t.pty.Read(buffer)
		t.mu.Lock()
		t.output.Write(buffer[:n])
		_, _ = t.emulator.Write(buffer[:n])
		t.mu.Unlock()
		select {
		case t.written <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// Send writes what a keyboard would.
func (t *Terminal) Send(keys string) error {
	_, err := t.pty.WriteString(keys)
	return err
}

// Look lends the screen to a function.
func (t *Terminal) Look(look func(*cvt.Emulator)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	look(t.emulator)
}

// Text returns the screen without its styles.
func (t *Terminal) Text() (text string) {
	t.Look(func(screen *cvt.Emulator) { text = screen.String() })
	return text
}

// Output returns every byte that the program has written.
func (t *Terminal) Output() (output string) {
	t.Look(func(*cvt.Emulator) { output = t.output.String() })
	return output
}

// Await waits until the screen shows a text.
func (t *Terminal) Await(text string) error {
	timeout := time.After(time.Minute)
	for open := true; !strings.Contains(t.Text(), text); {
		if !open {
			return fmt.Errorf("the program ended without showing %q:\n%s", text, t.Text())
		}
		select {
		case _, open = <-t.written:
		case <-timeout:
			return fmt.Errorf("the screen never showed %q:\n%s", text, t.Text())
		}
	}
	return nil
}

// AwaitQuiet waits until the program has written nothing for a while.
func (t *Terminal) AwaitQuiet(span time.Duration) {
	for open := true; open; {
		select {
		case _, open = <-t.written:
		case <-time.After(span):
			return
		}
	}
}

// Modes returns the terminal's line settings, which a program must leave as it found them.
func (t *Terminal) Modes() (*term.State, error) { return term.GetState(int(t.pty.Fd())) }

// Close kills the program if it still runs, and frees the terminal.
func (t *Terminal) Close() {
	_ = t.Command.Process.Kill()
	_ = t.Command.Wait()
	_ = t.pty.Close()
	if pipe, ok := t.emulator.InputPipe().(io.Closer); ok {
		_ = pipe.Close()
	}
}
