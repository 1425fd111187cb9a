package widget

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/theme"
)

// Sieve is a box in a list's title that narrows the list to the rows that hold every word in it.
type Sieve struct {
	box     *Line
	words   []string
	typing  bool
	move    func(by int)
	changed func()
}

// NewSieve takes the function that moves the list's cursor, and one that fills the list again with what Passes.
func NewSieve(move func(by int), changed func()) *Sieve {
	return &Sieve{box: NewLine("", ""), move: move, changed: changed}
}

// Typing reports whether the box has the keys.
func (s *Sieve) Typing() bool { return s.typing }

// Type gives the box the keys, and edits it.
func (s *Sieve) Type(msg tea.Msg) {
	if s.typing = true; s.box.Type(msg) {
		s.words = strings.Fields(strings.ToLower(s.box.Value()))
		s.changed()
	}
}

// Leave gives the keys back to the list, which stays narrowed.
func (s *Sieve) Leave() { s.typing = false }

func (s *Sieve) clear() {
	s.box.SetValue("")
	s.typing, s.words = false, nil
	s.changed()
}

// Typed returns what is in the box.
func (s *Sieve) Typed() string { return s.box.Value() }

// Narrowed reports whether some rows may be hidden.
func (s *Sieve) Narrowed() bool { return len(s.words) > 0 }

// Passes reports whether a row with these texts is to be listed.
func (s *Sieve) Passes(texts ...string) bool {
	if !s.Narrowed() {
		return true
	}
	text := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(s.words, func(word string) bool { return !strings.Contains(text, word) })
}

// Label returns a pane's title, followed by the box while that is in use.
func (s *Sieve) Label(t *theme.Theme, title string) string {
	if !s.typing && !s.Narrowed() {
		return title
	}
	return title + " / " + strings.TrimRight(s.box.Draw(t, 30, s.typing), " ")
}

// Keys returns those of the box or, outside it, the ones that enter and clear it.
func (s *Sieve) Keys() []keymap.Action {
	enter := keymap.Narrow.Do(func() { s.typing = true })
	switch {
	case s.typing:
		return []keymap.Action{
			keymap.Accept.Do(s.Leave), keymap.NextField.Do(s.Leave).As(""), keymap.Cancel.Do(s.clear).As("clear"),
			keymap.NextChoice.Do(func() { s.move(1) }), keymap.PrevChoice.Do(func() { s.move(-1) }),
		}
	case s.Narrowed():
		return []keymap.Action{keymap.Back.Do(s.clear).As("clear"), enter}
	}
	return []keymap.Action{enter}
}

// NothingPasses fills a list that the words have emptied. back names the key that clears them.
func NothingPasses(t *theme.Theme, width int, back string) []string {
	return Notice(t, width, "No row holds those words", back+" shows them all.")
}
