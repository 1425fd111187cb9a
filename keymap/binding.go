// Package keymap is the one table of key bindings. Dispatch, the footer, the help and docs/keys.md all read it.
package keymap

import "slices"

// Binding is one thing that a key can do.
type Binding struct {
	Name  string // what the config's [keys] table calls it
	Hint  string // a word for the footer; without one, only the help lists it
	Spare bool   // the footer has it only if room is left after the others
	About string // a line for the help and the docs
	Group *Group
	keys  []string
}

// Group is a set of bindings that belong together.
type Group struct {
	Title    string
	Bindings []*Binding
	rank     int
	with     []*Group
	typing   bool
}

var groups []*Group

// group adds a section to the table. Sections are listed by rank. Its keys must differ from those
// of the groups that it is live with.
func group(rank int, title string, with ...*Group) *Group {
	g := &Group{Title: title, rank: rank, with: with}
	groups = append(groups, g)
	slices.SortStableFunc(groups, func(a, b *Group) int { return a.rank - b.rank })
	return g
}

// whileTyping marks a group that is live in a text box, where a letter can never be a shortcut.
func (g *Group) whileTyping() *Group {
	g.typing = true
	return g
}

func (g *Group) bind(name, hint, about string, keys ...string) *Binding {
	b := &Binding{Name: name, Hint: hint, About: about, Group: g, keys: keys}
	g.Bindings = append(g.Bindings, b)
	return b
}

func (b *Binding) spare(hint string) *Binding {
	b.Hint, b.Spare = hint, true
	return b
}

// Groups returns the whole table.
func Groups() []*Group { return groups }

// Action is a binding as a screen offers it at this moment.
type Action struct {
	*Binding
	Run      func()
	Label    string // the word in the footer; "" keeps it out
	Disabled string // why it cannot run now
}

// Do offers the binding with a handler.
func (b *Binding) Do(run func()) Action { return Action{Binding: b, Run: run, Label: b.Hint} }

// As changes the word in the footer.
func (a Action) As(label string) Action {
	a.Label = label
	return a
}

// Unless disables the action for the first reason that is not empty. Its key then shows that reason.
func (a Action) Unless(reasons ...string) Action {
	for _, reason := range reasons {
		if a.Disabled == "" {
			a.Disabled = reason
		}
	}
	return a
}

// If returns reason when the condition holds, for use with Unless.
func If(condition bool, reason string) string {
	if condition {
		return reason
	}
	return ""
}
