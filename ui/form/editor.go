package form

import (
	"context"
	"fmt"
	"io"
	"os"

	tea "charm.land/bubbletea/v2"

	"tilik/internal/editor"
	"tilik/ui/shell"
)

// editing runs the user's editor while Bubble Tea has let go of the terminal.
type editing struct{ text string }

// inEditor lets the user edit text, and gives the result to then.
func inEditor(s *shell.Shell, text string, then func(string)) {
	e := &editing{text: text}
	s.Do(tea.Exec(e, func(err error) tea.Msg {
		return shell.Reply{From: s, Apply: func() {
			if err != nil {
				s.Fail(fmt.Errorf("the editor failed (%w), so nothing changed; set VISUAL or EDITOR to one that works", err))
				return
			}
			then(e.text)
		}}
	}))
}

// The editor gets the process's own streams, since through a wrapper it would see a pipe and no terminal.
func (*editing) SetStdin(io.Reader)  {}
func (*editing) SetStdout(io.Writer) {}
func (*editing) SetStderr(io.Writer) {}

func (e *editing) Run() error {
	draft, err := editor.New(e.text)
	if err != nil {
		return err
	}
	defer draft.Remove()
	command := draft.Command(context.Background())
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return err
	}
	e.text, err = draft.Text()
	return err
}
