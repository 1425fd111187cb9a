package widget

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/theme"
)

// Completer is a one-line box that suggests how to finish its last word.
type Completer struct {
	*Line
	// Suggest returns the end of the text that is being typed, and what could replace it.
	Suggest func(text string) (word string, options []string)
	// Alone says that the box is no field of a form, so Tab and the arrows choose before a word is begun too.
	Alone  bool
	chosen int
	picked bool // the user has moved among the suggestions
}

// Matching returns the first few names that start with word, in any letter case. One that equals it comes first.
func Matching(names []string, word string) []string {
	const most = 12
	var matching []string
	for _, name := range names {
		switch {
		case name == word:
			matching = append([]string{name}, matching...)
		case len(matching) < most && len(name) >= len(word) && strings.EqualFold(name[:len(word)], word):
			matching = append(matching, name)
		}
	}
	return matching
}

// Names suggests from a list, for a box that holds one name.
func Names(names func() []string) func(string) (string, []string) {
	return func(text string) (string, []string) { return text, Matching(names(), text) }
}

func (c *Completer) options() (string, []string) {
	if c.Suggest == nil {
		return "", nil
	}
	word, options := c.Suggest(c.Value())
	if slices.Contains(options, word) {
		return word, nil // it is whole, so Tab must not turn it into a longer one
	}
	return word, options
}

// Type takes a key or a paste, and reports whether the text changed.
func (c *Completer) Type(msg tea.Msg) bool {
	c.chosen, c.picked = 0, false
	return c.Line.Type(msg)
}

// Actions returns the keys that choose among the suggestions and take one, or none if no word is begun.
// After a completion it calls changed.
func (c *Completer) Actions(changed func()) []keymap.Action {
	word, options := c.options()
	if word == "" && !c.Alone || len(options) == 0 {
		return nil
	}
	step := func(by int) func() {
		return func() {
			if c.picked || word != "" || by < 0 { // else none is lit yet, and the first comes next
				c.chosen = (c.chosen + by + len(options)) % len(options)
			}
			c.picked = true
		}
	}
	complete := func() {
		c.SetValue(strings.TrimSuffix(c.Value(), word) + options[c.chosen%len(options)])
		c.chosen, c.picked = 0, false
		changed()
	}
	actions := []keymap.Action{keymap.NextField.Do(complete).As("complete"), keymap.NextChoice.Do(step(1)), keymap.PrevChoice.Do(step(-1))}
	if c.picked {
		actions = append(actions, keymap.Accept.Do(complete).As(""))
	}
	return actions
}

// Suggestions draws them on one line, starting late enough to show the chosen one.
func (c *Completer) Suggestions(t *theme.Theme, width int) string {
	word, options := c.options()
	if len(options) == 0 {
		return ""
	}
	chosen, first := c.chosen%len(options), 0
	for first < chosen && Width(strings.Join(options[first:chosen+1], "  "))+2 > width {
		first++
	}
	var line strings.Builder
	for i, option := range options[first:] {
		style := t.Muted
		if first+i == chosen && (word != "" || c.picked) {
			style = t.Chip
		}
		line.WriteString(style.Render(" " + option + " "))
	}
	return Cut(line.String(), width)
}
