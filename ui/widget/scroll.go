package widget

import (
	"tilik/keymap"
	"tilik/theme"
)

// Scroll shows a part of some longer content.
type Scroll struct {
	// Content returns all lines, and is called for each frame: it caches what is costly.
	Content func(width int) []string

	subject             string
	offset, page, total int
}

// About names what is shown. A new subject starts at the top.
func (s *Scroll) About(subject string) {
	if subject != s.subject {
		s.subject, s.offset = subject, 0
	}
}

// Reveal scrolls so that a line is near the top, unless it is in the first part of the view already.
func (s *Scroll) Reveal(line int) {
	if line < s.offset || line >= s.offset+s.page*2/3 {
		s.offset = max(0, line-2)
	}
}

// Move scrolls by lines.
func (s *Scroll) Move(by int) { s.offset = max(0, min(s.offset+by, s.total-s.page)) }

// Actions returns the keys that scroll while it has the focus.
func (s *Scroll) Actions() []keymap.Action { return movement(s.Move, s.page, s.total) }

// FromAfar returns the keys that scroll it while another pane has the focus.
func (s *Scroll) FromAfar() []keymap.Action {
	return []keymap.Action{
		keymap.ScrollDown.Do(func() { s.Move(3) }),
		keymap.ScrollUp.Do(func() { s.Move(-3) }),
	}
}

// Mouse scrolls with the wheel.
func (s *Scroll) Mouse(m Mouse) { s.Move(3 * m.Wheel) }

// Draw draws the lines in view, with a margin on each side.
func (s *Scroll) Draw(_ *theme.Theme, width, height int, _ bool) ([]string, Span) {
	s.page = height
	lines := s.Content(width - 2)
	s.total = len(lines)
	s.Move(0)
	return Indent(lines[s.offset:min(s.total, s.offset+height)]), thumb(s.offset, height, s.total, height)
}

// Memo remembers the last value that it made, for content too costly to make in every frame.
type Memo[K comparable, V any] struct {
	key   K
	value V
	made  bool
}

// Get returns the value for key, and calls build only if the key has changed.
func (m *Memo[K, V]) Get(key K, build func() V) V {
	if !m.made || m.key != key {
		m.key, m.value, m.made = key, build(), true
	}
	return m.value
}
