package act

import (
	"context"
	"slices"

	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Reflect offers to ask the store a question.
func Reflect(s *shell.Shell) keymap.Action {
	_, can := s.App.Store.(memory.Reflector)
	return keymap.Reflect.Do(func() {
		dialog.Ask(s, dialog.Input{
			Title: "Ask the store", Placeholder: "a question",
			Help: "The server's language model answers from its memories.",
			Accept: func(question string) error {
				if question != "" {
					reflect(s, question)
				}
				return nil
			},
		})
	}).Unless(keymap.If(!can, "Only a Hindsight store answers questions, since that takes a language model"))
}

func reflect(s *shell.Shell, question string) {
	var reflection memory.Reflection
	project := s.Project
	s.Start(shell.Job{
		Title: "Reflecting",
		Run: func(ctx context.Context, _ memory.Progress) (_ string, err error) {
			reflection, err = s.App.Reflect(ctx, question, project)
			return "", err
		},
		Then: func(err error) {
			if err == nil {
				showReflection(s, question, reflection)
			}
		},
	})
}

func showReflection(s *shell.Shell, question string, reflection memory.Reflection) {
	var answer inspect.Text
	var sources []dialog.Choice
	for _, m := range reflection.BasedOn {
		sources = append(sources, dialog.Choice{
			Label: s.Title(&m), Disabled: keymap.If(s.Catalog.Get(m.ID) == nil, "The store does not list it"),
			Run: func() { s.Visit[shell.Browser]().Reveal(m.ID) },
		})
	}
	dialog.Page(s, s.Line(question), func(width int) []string {
		lines := append(slices.Clone(answer.Lines(s, reflection.Answer, width)), "")
		if len(sources) == 0 {
			return append(lines, s.Theme.Warn.Render("▲ The answer names no memory that it rests on"))
		}
		lines = append(lines, widget.Heading(s.Theme, "Rests on", width))
		for _, source := range sources {
			lines = append(lines, widget.Labelled(s.Theme, "•", source.Label, 2, width)...)
		}
		return lines
	},
		keymap.Open.Do(func() { dialog.Menu(s, "Go to a memory", sources) }).As("memories").Unless(keymap.If(len(sources) == 0, "It rests on none")),
		keymap.Copy.Do(func() { Copy(s, reflection.Answer, "the answer") }).As("copy"))
}
