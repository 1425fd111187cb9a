package form

import (
	"hash/crc32"

	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/drafts"
)

func checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// KeepDraft records what the user has changed, and returns nil if that is nothing.
func (f *form) KeepDraft() *drafts.Draft {
	draft := &drafts.Draft{
		ID: f.draftID, Key: f.key, Stored: !f.isNew() && f.save == nil, At: f.s.Now(), Basis: checksum(f.shown), Fields: map[string]string{},
	}
	if text := f.value(); text != f.shown {
		draft.Text = &text
	}
	for _, field := range f.fields {
		if field.changed() {
			draft.Fields[field.label] = field.box.Value()
		}
	}
	if draft.Text == nil && len(draft.Fields) == 0 {
		f.s.Drafts.Drop(f.draftID)
		return nil
	}
	f.s.Drafts.Put(draft)
	return draft
}

// resume lays a draft over the memory as it is now.
func (f *form) resume(draft *drafts.Draft) {
	f.draftID, f.resumed = draft.ID, draft.At
	for _, field := range f.fields {
		if value, changed := draft.Fields[field.label]; changed {
			field.box.SetValue(value)
		}
	}
	if draft.Text == nil {
		return
	}
	f.setText(*draft.Text)
	f.lookForSimilar()
	if draft.Basis != checksum(f.shown) {
		f.problem = memory.Errorf(memory.ErrChanged, "someone changed the text since this draft; %s writes yours over theirs, and %s discards yours",
			f.s.Keys.Key(keymap.Submit), f.s.Keys.Key(keymap.Clear))
	}
}

func (f *form) discard() {
	f.close()
	f.s.Drafts.Drop(f.draftID)
}

func (f *form) leave() {
	if f.close(); f.KeepDraft() == nil {
		return
	}
	reopen := keymap.Edit
	if f.isNew() {
		reopen = keymap.New
	}
	f.s.Warn("Not saved. " + f.s.Keys.Key(reopen) + " brings the draft back")
}
