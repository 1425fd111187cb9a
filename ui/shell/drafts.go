package shell

import (
	"context"
	"strings"

	"tilik/keymap"
	"tilik/ui/drafts"
)

// Drafter is a dialog whose text must outlive the app.
type Drafter interface{ KeepDraft() *drafts.Draft }

func (s *Shell) readDrafts() {
	s.Drafts.Path = strings.TrimSuffix(s.App.Settings.JournalPath(), ".journal.db") + ".drafts"
	path := s.Drafts.Path
	s.Go(func(context.Context) ([]*drafts.Draft, error) { return drafts.Read(path, s.App.Now()), nil }, func(earlier []*drafts.Draft, _ error) {
		if s.Drafts.Adopt(earlier); s.Drafts.Latest("") != nil {
			s.Warn("You left a draft. " + s.Keys.Key(keymap.New) + " brings it back")
		}
	})
}

// writeDrafts keeps them all for the next run, but for edits of a memory that was deleted for good.
func (s *Shell) writeDrafts() error {
	for _, dialog := range s.dialogs {
		if drafter, ok := dialog.(Drafter); ok {
			drafter.KeepDraft()
		}
	}
	s.Drafts.DropIf(func(d *drafts.Draft) bool { return d.Stored && s.State.Complete && s.Catalog.Get(d.Key) == nil })
	return s.Drafts.Write()
}
