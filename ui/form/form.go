// Package form writes and edits a memory, in a dialog or in the user's editor.
package form

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Saver stores an edited memory in the background, and returns what to tell the user.
type Saver func(ctx context.Context, before, after memory.Memory) (string, error)

// Past these the text box gets slow, and the text is edited in the user's editor.
const longestInForm, mostLinesInForm = 16_000, 1000

type form struct {
	s       *shell.Shell
	key     string // of its draft
	draftID string
	title   string
	base    memory.Memory // without an id for a new memory
	save    Saver

	shown     string // the base's text, as it is safe to draw
	text      *widget.Area
	long      string // the text instead, while it is too long for the box
	fields    []*field
	focus     int // 0 is the text, and the fields follow
	problem   error
	resumed   time.Time // when it was left, if it is a draft
	replacing bool      // it began as a new memory

	similar  similar
	fieldsAt int // the row of the first field in view
	first    int // the first field in view
}

// New opens the form for a new memory that starts from a template, or else the draft that was left.
func New(s *shell.Shell, template memory.Memory) { open(s, "", "New memory", template, nil) }

// Edit opens the form on a memory.
func Edit(s *shell.Shell, m memory.Memory) { open(s, m.ID, editTitle(&m), m, nil) }

// EditWith opens the form on a memory that is not in the store yet. key names its draft.
func EditWith(s *shell.Shell, key, title string, m memory.Memory, save Saver) {
	open(s, key, title, m, save)
}

// InEditor edits a memory's text in the user's editor. If that cannot be saved, the form opens with it.
func InEditor(s *shell.Shell, m memory.Memory) {
	f := build(s, m.ID, editTitle(&m), m, nil)
	inEditor(s, f.shown, func(text string) {
		f.setText(text)
		if f.submit(); f.problem != nil {
			s.Open(f)
		}
	})
}

func editTitle(m *memory.Memory) string { return "Edit " + safe.Line(memory.ShortID(m.ID)) }

func open(s *shell.Shell, key, title string, m memory.Memory, save Saver) {
	f := build(s, key, title, m, save)
	if draft := s.Drafts.Latest(key); draft != nil {
		f.resume(draft)
	}
	s.Open(f)
}

func build(s *shell.Shell, key, title string, m memory.Memory, save Saver) *form {
	f := &form{s: s, key: key, draftID: memory.NewID(), title: title, base: m, save: save, shown: safe.Text(m.Content), fields: fields(s, &m)}
	f.text = widget.NewArea("", "What should your agents remember? Say why, too. Markdown is fine.")
	f.setText(f.shown)
	f.shown = f.value() // the box drops a few characters, which must not count as an edit
	return f
}

func (f *form) isNew() bool { return f.key == "" }

func (f *form) value() string {
	if f.long != "" {
		return f.long
	}
	return f.text.Value()
}

func fitsForm(text string) bool {
	return len(text) <= longestInForm && strings.Count(text, "\n") < mostLinesInForm
}

func (f *form) setText(text string) {
	if f.long = text; fitsForm(text) {
		f.long = ""
		f.text.SetValue(text)
	}
}

func (f *form) Typing() bool { return true }

func (f *form) Type(msg tea.Msg) {
	f.problem = nil
	paste, _ := msg.(tea.PasteMsg)
	switch {
	case f.focus > 0:
		f.fields[f.focus-1].box.Type(msg)
	case f.long != "":
		f.s.Warn("This text is too long for the form. " + f.s.Keys.Key(keymap.BoxEditor) + " opens it in your editor")
	case paste.Content != "" && !fitsForm(f.value()+widget.Pasted(paste.Content)):
		f.setText(f.value() + widget.Pasted(paste.Content))
	case f.text.Type(msg):
		f.lookForSimilar()
	}
}

func (f *form) Actions() []keymap.Action {
	step := func(by int) func() {
		return func() { f.focus = (f.focus + by + len(f.fields) + 1) % (len(f.fields) + 1) }
	}
	actions := []keymap.Action{keymap.Submit.Do(f.submit)}
	if f.focus > 0 {
		actions = append(actions, f.fields[f.focus-1].box.Actions(func() { f.problem = nil })...)
		actions = append(actions, keymap.Accept.Do(step(1)).As(""), keymap.NextChoice.Do(step(1)), keymap.PrevChoice.Do(step(-1)))
	}
	actions = append(actions, keymap.NextField.Do(step(1)), keymap.PrevField.Do(step(-1)), keymap.Cancel.Do(f.leave).As("close"))
	if f.isNew() {
		actions = append(actions, keymap.UseSimilar.Do(f.chooseSimilar).Unless(keymap.If(len(f.similar.hits) == 0, "No memory is like this one")))
	}
	// Many take this key for "cut", which must not lose what was just typed.
	actions = append(actions, keymap.Clear.Do(f.discard).As("discard draft").Unless(keymap.If(f.resumed.IsZero(), "Only a draft that was brought back can be discarded")))
	return append(actions, keymap.BoxEditor.Do(func() {
		inEditor(f.s, f.value(), func(text string) {
			f.setText(safe.Inert(text))
			f.lookForSimilar()
		})
	}))
}

func (f *form) close() {
	f.similar.series.Drop()
	f.s.Close(f)
}

// result returns the base with what the user changed, and moves the focus to any mistake.
func (f *form) result() (memory.Memory, error) {
	m := f.base.Clone()
	if text := f.value(); text != f.shown {
		m.Content = strings.TrimRight(text, " \n")
		if strings.Contains(f.base.Content, "\r\n") {
			m.Content = strings.ReplaceAll(m.Content, "\n", "\r\n")
		}
	}
	if strings.TrimSpace(m.Content) == "" {
		f.focus = 0
		return m, memory.Errorf(memory.ErrInvalid, "write the memory's text first")
	}
	for i, field := range f.fields {
		if field.changed() {
			if err := field.set(&m, strings.TrimSpace(field.box.Value())); err != nil {
				f.focus = i + 1
				return m, err
			}
		}
	}
	return m, nil
}
