// Package drafts keeps what was typed into the form and not saved, from one run of the app to the next.
package drafts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/renameio/v2/maybe"

	"tilik/engine/safe"
)

// Life is how long a draft waits to be taken up again.
const Life = 7 * 24 * time.Hour

// Draft is what the user changed in a form.
type Draft struct {
	ID     string            `json:"id"`
	Key    string            `json:"key"`    // what is edited; "" for a new memory
	Stored bool              `json:"stored"` // Key is the id of a memory in the store
	At     time.Time         `json:"at"`
	Text   *string           `json:"text"`   // nil if it was left as it was
	Basis  uint32            `json:"basis"`  // a checksum of the text that the edit began from
	Fields map[string]string `json:"fields"` // by label
	Saving bool              `json:"-"`      // its form was submitted, and the store has not answered
}

// Folder holds one store's drafts. Each has a file of its own, so that two open apps do not overwrite each other's.
type Folder struct {
	Path    string
	drafts  []*Draft
	touched []string // the ids whose files are out of date
}

// Read returns the drafts in a folder, the oldest first. It deletes those that have lapsed, and passes over what it cannot read.
func Read(path string, now time.Time) []*Draft {
	var all []*Draft
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		file, draft := filepath.Join(path, entry.Name()), &Draft{}
		data, err := os.ReadFile(file)
		switch {
		case err != nil || json.Unmarshal(data, draft) != nil || entry.Name() != draft.ID+".json":
		case now.Sub(draft.At) > Life:
			_ = os.Remove(file) // the next run tries again
		default:
			all = append(all, draft)
		}
	}
	slices.SortFunc(all, func(a, b *Draft) int { return a.At.Compare(b.At) })
	return all
}

// Adopt takes in what Read found.
func (f *Folder) Adopt(earlier []*Draft) { f.drafts = append(earlier, f.drafts...) }

// Latest returns the newest draft with a key, or nil.
func (f *Folder) Latest(key string) *Draft {
	for _, draft := range slices.Backward(f.drafts) {
		if draft.Key == key && !draft.Saving {
			return draft
		}
	}
	return nil
}

// Put adds a draft, in place of any with its id.
func (f *Folder) Put(draft *Draft) {
	f.Drop(draft.ID)
	f.drafts, f.touched = append(f.drafts, draft), append(f.touched, draft.ID)
}

// Drop discards a draft.
func (f *Folder) Drop(id string) { f.DropIf(func(d *Draft) bool { return d.ID == id }) }

// DropIf discards the drafts that are unwanted.
func (f *Folder) DropIf(unwanted func(*Draft) bool) {
	f.drafts = slices.DeleteFunc(f.drafts, func(d *Draft) bool {
		if !unwanted(d) {
			return false
		}
		f.touched = append(f.touched, d.ID)
		return true
	})
}

// Write brings the files up to date, with secrets masked. Its error holds the text of any draft that could not be written.
func (f *Folder) Write() error {
	var problems []error
	for _, id := range slices.Compact(slices.Sorted(slices.Values(f.touched))) {
		file := filepath.Join(f.Path, id+".json")
		if at := slices.IndexFunc(f.drafts, func(d *Draft) bool { return d.ID == id }); at >= 0 {
			problems = append(problems, write(file, *f.drafts[at]))
		} else if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, err)
		}
	}
	f.touched = nil
	return errors.Join(problems...)
}

func write(file string, draft Draft) error {
	text, fields := "", map[string]string{}
	if draft.Text != nil {
		text = safe.Text(*draft.Text)
		draft.Text = &text
	}
	for label, value := range draft.Fields {
		fields[label] = safe.Line(value)
	}
	draft.Fields = fields
	data, err := json.Marshal(draft)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o700)); err == nil {
		err = maybe.WriteFile(file, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot keep your draft (%w), so here is its text:\n%s", err, text)
	}
	return nil
}
