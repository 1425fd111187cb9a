package browse

import (
	"strings"

	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/safe"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/widget"
)

// The menu writes filter words into the search box, so there is one place to look for what narrows the list.

const trashWord = "is:trash"

var states = []struct{ word, label string }{
	{"is:pinned", "Pinned"}, {"is:auto", "Auto-saved"}, {"-is:auto", "Saved on purpose"},
	{"-is:used", "Never injected or read"}, {trashWord, "In the trash"},
}

func word(key, value string) string {
	if strings.ContainsAny(value, " \t") {
		value = `"` + value + `"`
	}
	return key + ":" + value
}

func (b *Screen) hasWord(word string) bool {
	return strings.Contains(" "+b.box.Value()+" ", " "+word+" ")
}

// toggleWord puts a filter word at the start of the box, or takes it out.
func (b *Screen) toggleWord(word string) {
	text := word + " " + b.box.Value()
	if b.hasWord(word) {
		text = strings.TrimSpace(strings.Replace(" "+b.box.Value()+" ", " "+word+" ", " ", 1))
	}
	b.box.SetValue(text)
	b.panes.Focus = &b.results
	b.ask()
}

func (b *Screen) chooseFilter() {
	var choices []dialog.Choice
	add := func(word, label, note string) {
		choices = append(choices, dialog.Choice{Label: label, Note: note, On: b.hasWord(word), Run: func() { b.toggleWord(word) }})
	}
	for _, state := range states {
		add(state.word, state.label, state.word)
	}
	view := &b.found.view
	for _, group := range []struct {
		key    string
		counts []catalog.Count
	}{{"type", view.Types}, {"author", view.Authors}, {"room", view.Rooms}} {
		for _, count := range group.counts {
			if safe.Line(count.Name) == count.Name {
				add(word(group.key, count.Name), word(group.key, count.Name), engine.Number(count.Count))
			}
		}
	}
	dialog.Menu(b.s, "Filter", choices)
}

// chooseProject reaches one among hundreds by typing, and keeps the search.
func (b *Screen) chooseProject() {
	var choices []dialog.Choice
	current, _ := b.projects.Current()
	for _, project := range b.projects.Items() {
		choices = append(choices, dialog.Choice{
			Label: b.projects.name(project), Note: engine.Number(project.Count), On: project.Name == current.Name,
			Run: func() { b.projects.choose(project.Name); b.ask() },
		})
	}
	dialog.Menu(b.s, "Project", choices)
}

func (b *Screen) chooseOrder() {
	labels := map[memory.Order]string{memory.Newest: "Date, newest first", memory.MostUsed: "Use by agents", memory.MostImportant: "Importance"}
	var choices []dialog.Choice
	for _, order := range memory.Orders {
		choices = append(choices, dialog.Choice{Label: labels[order], On: order == b.order, Run: func() { b.order = order; b.ask() }})
	}
	dialog.Menu(b.s, "Sort by", choices)
}

// suggest completes the value of a filter word.
func (b *Screen) suggest(text string) (string, []string) {
	last := text[strings.LastIndexByte(text, ' ')+1:]
	key, value, isFilter := strings.Cut(last, ":")
	if !isFilter {
		return "", nil
	}
	names := &b.s.Names
	known := map[string][]string{
		"tag": names.Tags, "project": names.Projects, "ns": names.Namespaces, "namespace": names.Namespaces,
		"type": names.Types, "room": names.Rooms, "author": names.Authors,
		"is": {"pinned", "auto", "used", "global", "trash"},
	}[strings.TrimPrefix(strings.ToLower(key), "-")]
	options := widget.Matching(known, value)
	for i, name := range options {
		options[i] = word(key, name)
	}
	return last, options
}
