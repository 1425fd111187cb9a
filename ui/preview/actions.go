package preview

import (
	"strings"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/act"
	"tilik/ui/dialog"
	"tilik/ui/widget"
)

func (p *Screen) copyBlock() keymap.Action {
	return keymap.Copy.Do(func() { act.Copy(p.s, p.answer.block, "the block") }).As("copy").
		Unless(keymap.If(p.answer.block == "", "Nothing would be injected"))
}

func (p *Screen) addTrigger(m *memory.Memory) {
	const mostWords = 40
	words := search.NewKeywords(strings.ToLower(safe.Text(p.box.value())), false, mostWords).Typed
	help := "The memory then comes with every prompt that holds the word."
	if !m.InScope(p.in()) {
		help += " That is only in its own project, " + p.s.Line(m.Project()) + "."
	}
	dialog.Ask(p.s, dialog.Input{
		Title: "Trigger for " + widget.Cut(p.s.Title(m), 44), Placeholder: "a word of the prompt", Help: help,
		Suggest: widget.Names(func() []string { return words }),
		Accept: func(word string) error {
			if err := memory.ValidateName("trigger", word); err != nil {
				return err
			}
			p.s.Commit("Tagging", "Added a trigger to", func() engine.Batch {
				return engine.Tagging([]memory.Memory{*m}, []string{memory.TriggerPrefix + strings.ToLower(word)}, nil)
			})
			return nil
		},
	})
}
