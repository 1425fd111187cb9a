package shell

import (
	"errors"
	"time"
	"unicode"
	"unicode/utf8"

	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
)

// Level is how serious a message is.
type Level int

// The levels of a message.
const (
	Done Level = iota
	Warning
	Failure
)

// Message is what the status line says.
type Message struct {
	Level Level
	Text  string
}

const messageLife = 6 * time.Second

// Say reports that something was done.
func (s *Shell) Say(text string) { s.show(Done, text) }

// Warn says why something was not done.
func (s *Shell) Warn(text string) { s.show(Warning, text) }

// Fail shows an error until the next key.
func (s *Shell) Fail(err error) {
	if errors.Is(err, memory.ErrReadOnly) {
		s.refused = true
	}
	s.show(Failure, Explain(err))
}

// moveOn takes down a message that only said what was done.
func (s *Shell) moveOn() {
	if s.Message != nil && s.Message.Level == Done {
		s.Message = nil
	}
}

func (s *Shell) show(level Level, text string) {
	message := &Message{level, safe.Line(text)}
	if s.Message = message; level != Failure {
		s.After(messageLife, func() {
			if s.Message == message {
				s.Message = nil
			}
		})
	}
}

// Explain makes an error fit to draw, as a sentence. A name that leads it, such as uteke, keeps its case.
func Explain(err error) string {
	text := safe.Line(err.Error())
	for _, name := range []string{"uteke", "tilik", "http"} {
		if len(text) >= len(name) && text[:len(name)] == name {
			return text
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Key draws a binding's main key, for a hint in a pane.
func (s *Shell) Key(b *keymap.Binding) string { return s.Theme.Key.Render(s.Keys.Key(b)) }

// Undoable adds to a job's summary how to take it back. It is safe to call from a job.
func (s *Shell) Undoable(summary string) string {
	return summary + " · " + s.Keys.Key(keymap.Undo) + " undoes it"
}
