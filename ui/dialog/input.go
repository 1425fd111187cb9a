package dialog

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Input asks for one line.
type Input struct {
	Title, Help        string
	Value, Placeholder string
	Suggest            func(text string) (word string, options []string) // optional; see widget.Names
	// Accept gets the trimmed text. An error keeps the box open, and is shown in it.
	Accept func(text string) error
}

type input struct {
	Input
	s       *shell.Shell
	box     widget.Completer
	problem error
}

// Ask opens the box.
func Ask(s *shell.Shell, in Input) {
	s.Open(&input{Input: in, s: s, box: widget.Completer{Line: widget.NewLine(in.Value, in.Placeholder), Suggest: in.Suggest, Alone: true}})
}

func (in *input) Typing() bool { return true }

func (in *input) Type(msg tea.Msg) {
	if in.box.Type(msg) {
		in.problem = nil
	}
}

func (in *input) Mouse(widget.Mouse) {}

func (in *input) Actions() []keymap.Action {
	accept := func() {
		if in.problem = in.Accept(strings.TrimSpace(in.box.Value())); in.problem == nil {
			in.s.Close(in)
		}
	}
	return append(in.box.Actions(func() { in.problem = nil }),
		keymap.Accept.Do(accept), keymap.Submit.Do(accept).As(""), keymap.Cancel.Do(func() { in.s.Close(in) }))
}

func (in *input) Draw(width, height int) []string {
	t := in.s.Theme
	width = min(width, usualWidth)
	lines := []string{t.Accent.Render("› ") + in.box.Draw(t, width-6, true)}
	if in.Suggest != nil {
		lines = append(lines, " "+in.box.Suggestions(t, width-5))
	}
	switch {
	case in.problem != nil:
		lines = append(append(lines, ""), widget.Styled(t.Bad, shell.Explain(in.problem), width-4)...)
	case in.Help != "":
		lines = append(append(lines, ""), widget.Styled(t.Muted, in.Help, width-4)...)
	}
	return box(in.s, in.Title, width, height, lines)
}
