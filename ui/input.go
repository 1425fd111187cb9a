package ui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"tilik/keymap"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// longestHold is how long keys wait for the rows to settle before they act on what is on screen.
const longestHold = 400 * time.Millisecond

// top returns the view that gets the keys.
func (m *Model) top() shell.View {
	if dialogs := m.s.Dialogs(); len(dialogs) > 0 {
		return dialogs[len(dialogs)-1]
	}
	return m.s.Current()
}

func (m *Model) typist() (shell.Typist, bool) {
	typist, ok := m.top().(shell.Typist)
	return typist, ok && typist.Typing()
}

// actions returns every key that works now.
func (m *Model) actions() []keymap.Action {
	actions := m.top().Actions()
	if _, typing := m.typist(); typing || len(m.s.Dialogs()) > 0 {
		return append(actions, m.suspend())
	}
	if job := m.s.SlowJob(); job != nil && !job.Keep {
		actions = slices.Insert(actions, 0, keymap.Back.Do(job.Stop).As("stop"))
	}
	return append(actions, m.everywhere()...)
}

// input takes a key or a paste. One that would act on rows that are about to change waits for them,
// so that "d d d" forgets three memories however fast it is typed.
func (m *Model) input(msg tea.Msg) {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == keymap.Interrupt {
		m.quit()
		return
	}
	if len(m.held) == 0 && !m.mustWait(msg) {
		m.dispatch(msg)
		return
	}
	if m.held = append(m.held, msg); len(m.held) == 1 {
		m.limitHold()
	}
}

func (m *Model) mustWait(msg tea.Msg) bool {
	key, isKey := msg.(tea.KeyPressMsg)
	if _, typing := m.typist(); typing || !isKey || len(m.s.Dialogs()) > 0 || !m.s.Settling() && !m.s.Writing() {
		return false
	}
	action, ok := m.s.Keys.Find(m.actions(), key.String())
	switch {
	case !ok || action.Group == keymap.Everywhere || action.Group == keymap.Browse:
		return false
	case action.Group == keymap.Lists:
		return m.s.Settling() // so that moving about stays quick during a long write
	}
	return true
}

func (m *Model) limitHold() {
	m.holds++
	hold := m.holds
	m.s.After(longestHold, func() {
		if hold == m.holds && len(m.held) > 0 {
			m.releaseOne()
		}
	})
}

func (m *Model) release() {
	for len(m.held) > 0 && !m.mustWait(m.held[0]) {
		m.releaseOne()
	}
}

func (m *Model) releaseOne() {
	msg := m.held[0]
	if m.held = m.held[1:]; len(m.held) > 0 {
		m.limitHold()
	}
	m.dispatch(msg)
}

func (m *Model) dispatch(msg tea.Msg) {
	if m.s.Message != nil && m.s.Message.Level != shell.Done {
		m.s.Message = nil
	}
	key, isKey := msg.(tea.KeyPressMsg)
	if action, ok := m.s.Keys.Find(m.actions(), key.String()); ok && isKey {
		m.s.Pressed = key.String()
		m.run(action)
		return
	}
	inDialog := len(m.s.Dialogs()) > 0
	switch typist, typing := m.typist(); {
	case typing || typist != nil && (!isKey || inDialog && key.Text != ""): // a letter that is no key of a menu narrows it
		typist.Type(msg)
	case isKey && !inDialog && key.Text != "":
		m.s.Warn(key.String() + " does nothing here. " + m.s.Keys.Key(keymap.Help) + " lists the keys")
	}
}

func (m *Model) run(action keymap.Action) {
	if action.Disabled != "" {
		m.s.Warn(action.Disabled)
		return
	}
	action.Run()
}

// target is a stretch of the header or the footer that answers a click.
type target struct {
	area widget.Rect
	run  func()
}

func (m *Model) mouse(at tea.Mouse) {
	event := widget.Mouse{X: at.X, Y: at.Y}
	switch at.Button {
	case tea.MouseWheelUp:
		event.Wheel = -1
	case tea.MouseWheelDown:
		event.Wheel = 1
	case tea.MouseLeft:
		for _, target := range m.targets {
			if target.area.Holds(at.X, at.Y) {
				target.run()
				return
			}
		}
	default:
		return
	}
	switch {
	case m.topArea.Holds(at.X, at.Y):
		event.X, event.Y = at.X-m.topArea.X, at.Y-m.topArea.Y
		m.top().Mouse(event)
	case event.Wheel == 0 && len(m.s.Dialogs()) > 0:
		m.backOut()
	}
}

// backOut does what Esc would in the dialog on top.
func (m *Model) backOut() {
	for _, action := range m.actions() {
		if action.Binding == keymap.Back || action.Binding == keymap.Cancel || action.Binding == keymap.No {
			action.Run()
			return
		}
	}
}
