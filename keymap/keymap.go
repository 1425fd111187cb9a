package keymap

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Interrupt quits from anywhere, and cannot be rebound.
const Interrupt = "ctrl+c"

// Map is the table with the user's changes applied. The zero value holds the defaults.
type Map struct{ changed map[*Binding][]string }

// Load applies the config's [keys] table, which maps a binding's name to its keys.
// Its error lists every mistake in the table.
func Load(config map[string][]string) (Map, error) {
	m := Map{changed: map[*Binding][]string{}}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(config)) {
		if err := m.rebind(name, config[name]); err != nil {
			problems = append(problems, err)
		}
	}
	if problems = append(problems, m.clashes()...); len(problems) > 0 {
		return Map{}, fmt.Errorf("in the [keys] table: %w", errors.Join(problems...))
	}
	return m, nil
}

func (m Map) rebind(name string, keys []string) error {
	b := named(name)
	if b == nil {
		return fmt.Errorf("no action is called %q; docs/keys.md lists their names", name)
	}
	m.changed[b] = nil
	for _, written := range keys {
		key, err := canonical(written)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		case key == Interrupt:
			return fmt.Errorf("%s: %s always quits; choose another key", name, Interrupt)
		case b.Group.typing && IsText(key):
			return fmt.Errorf("%s works while you type, so %q would be text; add ctrl+ or alt+", name, key)
		}
		m.changed[b] = append(m.changed[b], key)
	}
	return nil
}

func named(name string) *Binding {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	for _, g := range groups {
		if i := slices.IndexFunc(g.Bindings, func(b *Binding) bool { return b.Name == name }); i >= 0 {
			return g.Bindings[i]
		}
	}
	return nil
}

// clashes finds keys with two meanings at one time.
func (m Map) clashes() []error {
	var problems []error
	for _, g := range groups {
		var earlier []*Binding
		for _, other := range g.with {
			earlier = append(earlier, other.Bindings...)
		}
		for _, b := range g.Bindings {
			for _, key := range m.Keys(b) {
				if i := slices.IndexFunc(earlier, func(o *Binding) bool { return slices.Contains(m.Keys(o), key) }); i >= 0 {
					problems = append(problems, fmt.Errorf("%q is bound to both %s and %s; give one of them another key", key, earlier[i].Name, b.Name))
				}
			}
			earlier = append(earlier, b)
		}
	}
	return problems
}

// Keys returns the keys of a binding, the main one first.
func (m Map) Keys(b *Binding) []string {
	if keys, ok := m.changed[b]; ok {
		return keys
	}
	return b.keys
}

// Key names a binding's main key, for hints in running text.
func (m Map) Key(b *Binding) string {
	keys := m.Keys(b)
	switch {
	case len(keys) == 0:
		return "(unbound)"
	case b == Screen:
		return keys[0] + "-" + keys[len(keys)-1]
	}
	return keys[0]
}

// Find returns the first action that the key is bound to.
func (m Map) Find(actions []Action, key string) (Action, bool) {
	for _, action := range actions {
		if slices.Contains(m.Keys(action.Binding), key) {
			return action, true
		}
	}
	return Action{}, false
}
