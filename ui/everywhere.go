package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/act"
	"tilik/ui/dialog"
	"tilik/ui/form"
	"tilik/ui/shell"
)

// everywhere returns the keys that work on any screen.
func (m *Model) everywhere() []keymap.Action {
	s := m.s
	var draft memory.Memory
	draft.SetProject(s.Project)
	return append(s.Switching(),
		keymap.New.Do(func() { form.New(s, draft) }).Unless(s.ReadOnly()),
		keymap.Undo.Do(func() { act.Undo(s) }).Unless(s.ReadOnly()),
		keymap.Redo.Do(func() { act.Redo(s) }).Unless(s.ReadOnly()),
		keymap.Refresh.Do(func() { s.Say("Reading the store again"); s.Reload() }),
		keymap.Learn.Do(func() { s.Visit[shell.Reviewer]().Learn() }),
		act.Reflect(s),
		keymap.Stores.Do(m.chooseStore).Unless(keymap.If(s.Writing(), "A change is still being made")),
		keymap.Status.Do(m.showStatus),
		keymap.Help.Do(m.showHelp),
		m.suspend(),
		keymap.Quit.Do(m.quit),
	)
}

func (m *Model) suspend() keymap.Action { return keymap.Suspend.Do(func() { m.s.Do(tea.Suspend) }) }

// showHelp lists the keys that work here, the screen's own first. Choosing one runs it.
func (m *Model) showHelp() {
	actions := distinct(m.actions())
	sections := []*keymap.Group{nil, keymap.Memories, keymap.Everywhere, keymap.Lists} // nil is the screen's own
	section := func(a keymap.Action) int { return max(0, slices.Index(sections, a.Group)) }
	slices.SortStableFunc(actions, func(a, b keymap.Action) int { return section(a) - section(b) })
	var choices []dialog.Choice
	for _, action := range actions {
		choice := dialog.Choice{
			Section: "This screen",
			Key:     m.s.Keys.Key(action.Binding), Label: strings.ReplaceAll(action.About, "`", ""), Disabled: action.Disabled, Run: action.Run,
		}
		if section(action) > 0 {
			choice.Section = action.Group.Title
		}
		const keysWidth = 9
		if all := strings.Join(m.s.Keys.Keys(action.Binding), " "); all != "" && len(all) <= keysWidth {
			choice.Key = all
		}
		choices = append(choices, choice)
	}
	dialog.Menu(m.s, "Keys in "+m.s.Current().Title(), choices)
}
