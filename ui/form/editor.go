package form

import (
	"context"
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"

	"tilik/internal/editor"
	"tilik/ui/shell"
)

// editing runs the user's editor while Bubble Tea has let go of the terminal.
type editing struct {
	text           string
	stdin          io.Reader
	stdout, stderr io.Writer
}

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

func (e *editing) SetStdin(r io.Reader)  { e.stdin = r }
func (e *editing) SetStdout(w io.Writer) { e.stdout = w }
func (e *editing) SetStderr(w io.Writer) { e.stderr = w }

func (e *editing) Run() error {
	draft, err := editor.New(e.text)
	if err != nil {
		return err
	}
	defer draft.Remove()
	command := draft.Command(context.Background())
	command.Stdin, command.Stdout, command.Stderr = e.stdin, e.stdout, e.stderr
	if err := command.Run(); err != nil {
		return err
	}
	e.text, err = draft.Text()
	return err
}
