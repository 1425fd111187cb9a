package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"tilik/memory"
)

// Registry remembers which repository holds each project name, and what was renamed.
// It is a small file rather than a table, so that a hook can start embedding before it opens a database.
type Registry struct {
	Path string
	// Store tells stores apart. Names are bound for all of them, but a rename holds for one.
	Store string
}

type record struct {
	Holders map[string][]string `json:"holders"` // identities by project key
	Renames []rename            `json:"renames,omitempty"`
}

type rename struct {
	Store string `json:"store"`
	From  string `json:"from"`
	To    string `json:"to"`
	Batch int64  `json:"batch"` // the journal's batch whose undo takes the rename back
}

// Find returns the project of a directory, and writes nothing.
func (r Registry) Find(dir string) (Project, error) {
	p, err := locate(dir)
	if err != nil {
		return p, err
	}
	rec, err := r.read()
	rec.bind(&p, r.Store)
	return p, err
}

// Claim is Find for a real use: it binds a free name to the directory's repository.
func (r Registry) Claim(ctx context.Context, dir string) (Project, error) {
	p, err := locate(dir)
	if err != nil {
		return p, err
	}
	if rec, err := r.read(); err != nil || !rec.bind(&p, r.Store) {
		return p, err
	}
	err = r.update(ctx, func(rec *record) { rec.bind(&p, r.Store) })
	return p, err
}

// Rename sends later work in one project to another. It also joins a qualified name to the plain one.
func (r Registry) Rename(ctx context.Context, from, to string, batch int64) error {
	return r.update(ctx, func(rec *record) { rec.Renames = append(rec.Renames, rename{r.Store, from, to, batch}) })
}

// Unrename takes back the renames of one batch.
func (r Registry) Unrename(ctx context.Context, batch int64) error {
	ofBatch := func(entry rename) bool { return entry.Store == r.Store && entry.Batch == batch }
	if rec, err := r.read(); err != nil || !slices.ContainsFunc(rec.Renames, ofBatch) {
		return err
	}
	return r.update(ctx, func(rec *record) { rec.Renames = slices.DeleteFunc(rec.Renames, ofBatch) })
}

// bind names the project, and reports whether the record learned something.
func (rec *record) bind(p *Project, store string) (changed bool) {
	if p.Wanted == "" {
		return false
	}
	bound := rec.nameFor(p)
	key := memory.ProjectKey(bound)
	for _, identity := range p.identities {
		if !slices.Contains(rec.Holders[key], identity) {
			rec.Holders[key], changed = append(rec.Holders[key], identity), true
		}
	}
	p.Name = bound
	for _, entry := range rec.Renames {
		if entry.Store == store && memory.ProjectKey(entry.From) == memory.ProjectKey(p.Name) {
			p.Name = entry.To
		}
	}
	p.Taken = bound != p.Wanted && p.Name == bound
	return changed
}

// nameFor prefers a name that the repository already holds, then the plainest that is free.
func (rec *record) nameFor(p *Project) string {
	wanted := memory.ProjectKey(p.Wanted)
	holds := func(key string) bool {
		return slices.ContainsFunc(rec.Holders[key], func(identity string) bool { return slices.Contains(p.identities, identity) })
	}
	names := []string{p.Wanted}
	for _, identity := range slices.Backward(p.identities) {
		owner := path.Base(path.Dir(filepath.ToSlash(strings.TrimPrefix(identity, folderPrefix))))
		names = append(names, tidy(p.Wanted+"@"+owner))
	}
	names = append(names, tidy(p.Wanted+"@"+shortHash(p.identities[0])))
	for _, name := range names {
		if holds(memory.ProjectKey(name)) {
			return name
		}
	}
	for key := range rec.Holders {
		if strings.HasPrefix(key, wanted+"@") && holds(key) {
			return key
		}
	}
	free := slices.IndexFunc(names[:len(names)-1], func(name string) bool { return isFree(rec.Holders[memory.ProjectKey(name)]) })
	if free < 0 {
		free = len(names) - 1
	}
	return names[free]
}

// isFree is true for a name that nobody holds, or only a folder that is gone: that repository was moved.
func isFree(holders []string) bool {
	return !slices.ContainsFunc(holders, func(identity string) bool {
		folder, isFolder := strings.CutPrefix(identity, folderPrefix)
		_, err := os.Stat(folder)
		return !isFolder || !errors.Is(err, fs.ErrNotExist)
	})
}

func (r Registry) read() (record, error) {
	rec := record{Holders: map[string][]string{}}
	data, err := os.ReadFile(r.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return rec, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &rec)
	}
	if err != nil || rec.Holders == nil {
		return record{Holders: map[string][]string{}}, fmt.Errorf("cannot read the project names in %s (%w); repair or delete that file", r.Path, err)
	}
	return rec, nil
}

func (r Registry) update(ctx context.Context, change func(*record)) error {
	if err := os.MkdirAll(filepath.Dir(r.Path), 0o700); err != nil {
		return err
	}
	lock := flock.New(r.Path + ".lock")
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	rec, err := r.read()
	if err != nil {
		return err
	}
	change(&rec)
	data, err := json.MarshalIndent(rec, "", "  ")
	if err != nil {
		return err
	}
	return maybe.WriteFile(r.Path, data, 0o600)
}
