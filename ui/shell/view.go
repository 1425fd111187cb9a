package shell

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/ui/widget"
)

// View is a screen or a dialog. The root calls its methods between frames; none of them may do I/O.
type View interface {
	// Draw returns a screen's rows, or a dialog's box within that size, which the root centres.
	Draw(width, height int) []string
	// Actions returns the keys that work now, in the footer's order. The first one for a key wins.
	Actions() []keymap.Action
	Mouse(widget.Mouse)
}

// Screen is a view with a tab.
type Screen interface {
	View
	Title() string
	// Refresh is called when the screen comes into view, and while it is there, whenever the memories change.
	Refresh()
}

// Typist is a view with a text box. While it is Typing, only its own actions are keys, and the rest goes to Type.
// A paste goes there at any time, and should put the focus in the box.
type Typist interface {
	Typing() bool
	Type(tea.Msg)
}

// Badger is a screen with a number on its tab.
type Badger interface {
	// Badge returns the number; 0 hides it.
	Badge() int
	// Recount is called while the screen is out of view, whenever the memories change.
	Recount()
}

// Poller is a screen that shows the journal, to which hooks add without changing any memory.
type Poller interface {
	// Poll is called every few seconds, in view or not.
	Poll(inView bool)
}

// Open puts a dialog on top. It gets every key until it is closed.
func (s *Shell) Open(dialog View) { s.dialogs = append(s.dialogs, dialog) }

// Close removes a dialog.
func (s *Shell) Close(dialog View) {
	s.dialogs = slices.DeleteFunc(s.dialogs, func(open View) bool { return open == dialog })
}

// Dialogs returns the open dialogs, the topmost last.
func (s *Shell) Dialogs() []View { return s.dialogs }

// Current returns the screen in view.
func (s *Shell) Current() Screen { return s.Screens[s.current] }

// Show brings the screen at a position into view. Positions wrap around.
func (s *Shell) Show(position int) {
	s.moveOn()
	s.current = (position + len(s.Screens)) % len(s.Screens)
	s.Current().Refresh()
}

// Position returns the place of the screen in view.
func (s *Shell) Position() int { return s.current }

// Visit closes all dialogs and goes to the first screen that is a T, so that screens need not import each other:
//
//	s.Visit[shell.Browser]().Reveal(id)
func (s *Shell) Visit[T any]() T {
	screen, position := s.first[T]()
	s.dialogs = nil
	s.Show(position)
	return screen
}

func (s *Shell) first[T any]() (T, int) {
	position := slices.IndexFunc(s.Screens, func(screen Screen) bool {
		_, is := screen.(T)
		return is
	})
	return s.Screens[position].(T), position
}

// Browser is the Browse screen.
type Browser interface {
	// Reveal puts the cursor on a memory, and drops any filter that hides it.
	Reveal(id string)
	// Search drops all filters, and puts a text in the search box.
	Search(text string)
}

// Previewer is the Preview screen.
type Previewer interface {
	Replay(prompt, project string)
	Brief(project string)
}

// Reviewer is the Review screen.
type Reviewer interface {
	Badger
	// Learn reads past transcripts into it.
	Learn()
}

// ScreenKey names the key that goes to the screen at a position.
func (s *Shell) ScreenKey(position int) string {
	if keys := s.Keys.Keys(keymap.Screen); position < len(keys) {
		return keys[position]
	}
	return strconv.Itoa(position + 1)
}

// AwaitingReview returns the key of the Review screen, and how much waits there.
func (s *Shell) AwaitingReview() (key string, waiting int) {
	reviewer, position := s.first[Reviewer]()
	return s.ScreenKey(position), reviewer.Badge()
}

// Switching returns the keys that go to another screen.
func (s *Shell) Switching() []keymap.Action {
	return []keymap.Action{
		keymap.Screen.Do(func() {
			if position := slices.Index(s.Keys.Keys(keymap.Screen), s.Pressed); position >= 0 && position < len(s.Screens) {
				s.Show(position)
			}
		}),
		keymap.NextScreen.Do(func() { s.Show(s.current + 1) }),
		keymap.PrevScreen.Do(func() { s.Show(s.current - 1) }),
	}
}
