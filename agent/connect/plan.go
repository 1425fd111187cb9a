package connect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"tilik/config"
)

const backupMark = ".tilik-"

// Plan is what connecting or disconnecting one host would change.
type Plan struct {
	Edits []Edit `json:"edits"`
	// Obstacles are things in the user's own settings that keep tilik from working, each with its fix.
	Obstacles []string `json:"obstacles,omitempty"`
	// Notes are what the user should know or do next.
	Notes []string `json:"notes,omitempty"`

	target *Target // nil when disconnecting
	err    error
}

// Edit is the change to one file.
type Edit struct {
	Path  string `json:"path"`
	Hunks []Hunk `json:"hunks"`

	before, after string
	existed       bool
	entries       []config.Entry // for tilik's own config, which its package writes
	wholeFile     bool           // the file is tilik's alone, so it needs no backup and goes when empty
}

// Hunk shows one change. It holds tilik's own entries and never the lines around them,
// since these files are where people keep their API keys.
type Hunk struct {
	Where   string `json:"where"`
	Removed string `json:"removed,omitempty"`
	Added   string `json:"added,omitempty"`
}

// edit plans the change that rewrite makes to a file. A missing file reads as empty.
func (p *Plan) edit(path string, rewrite func(*document) error) {
	doc, err := readDocument(path)
	if err == nil {
		before := doc.bytes()
		if err = rewrite(doc); err == nil && len(doc.hunks) > 0 {
			p.Edits = append(p.Edits, Edit{
				Path: path, Hunks: doc.hunks,
				before: before, after: doc.bytes(), existed: doc.exists, wholeFile: doc.wholeFile,
			})
			if last := &p.Edits[len(p.Edits)-1]; p.target == nil && isBlank(last.after) && madeByConnect(path) {
				last.after, last.wholeFile = "", true
			}
		}
	}
	if err != nil {
		p.err = errors.Join(p.err, fmt.Errorf("%s: %w; nothing was changed, so mend it and try again", path, err))
	}
}

func isBlank(text string) bool { return strings.Trim(text, jsonSpace+byteOrderMark+"{}") == "" }

// madeByConnect tells, of a file that holds only tilik's entries, that it is not an empty one of the user's: connect would have backed that up.
func madeByConnect(path string) bool {
	info, err := os.Lstat(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	return err == nil && info.Mode().IsRegular() && !slices.ContainsFunc(beside, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), filepath.Base(path)+backupMark) && isBlank(peek(filepath.Join(filepath.Dir(path), entry.Name())))
	})
}

// Diff shows the plan in the manner of a unified diff.
func (p *Plan) Diff() string {
	var out strings.Builder
	for _, edit := range p.Edits {
		fmt.Fprintf(&out, "--- %s\n+++ %s\n", edit.Path, edit.Path)
		for _, hunk := range edit.Hunks {
			fmt.Fprintf(&out, "@@ %s @@\n", hunk.Where)
			writeMarked(&out, "-", hunk.Removed)
			writeMarked(&out, "+", hunk.Added)
		}
	}
	return out.String()
}

func writeMarked(out *strings.Builder, mark, text string) {
	for line := range strings.Lines(text) {
		out.WriteString(mark + strings.TrimRight(line, "\r\n") + "\n")
	}
}

// Apply writes the plan and returns the backups that it made. If a write fails,
// the files already written are put back.
func (p *Plan) Apply(now time.Time) (backups []string, err error) {
	for i, edit := range p.Edits {
		if edit.existed && !edit.wholeFile {
			var backup string
			if backup, err = edit.backUp(now); err == nil {
				backups = append(backups, backup)
			}
		}
		if err == nil {
			err = edit.write()
		}
		if err != nil {
			for _, done := range p.Edits[:i] {
				err = errors.Join(err, store(done.Path, done.before, done.existed))
			}
			return backups, fmt.Errorf("cannot write %s, so the agent's settings stay as they were: %w", edit.Path, err)
		}
	}
	return backups, nil
}

func (e *Edit) write() error {
	if e.entries != nil {
		return config.Update(e.Path, e.entries...)
	}
	return store(e.Path, e.after, !e.wholeFile || e.after != "")
}

// backUp copies the file beside itself, under a name that no earlier backup has.
func (e *Edit) backUp(now time.Time) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(e.Path), filepath.Base(e.Path)+backupMark+now.Format("20060102-150405")+"-*.bak")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(e.before)
	return file.Name(), errors.Join(err, file.Close())
}

// store replaces a file in one step, or removes it. A symbolic link stays a link.
func store(path, content string, keep bool) error {
	if !keep {
		return os.Remove(path)
	}
	path, err := followLinks(path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only; make it writable and try again")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return maybe.WriteFile(path, []byte(content), 0o600)
}

func followLinks(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	if missing, err := os.Readlink(path); err == nil {
		return "", fmt.Errorf("it is a link to %s, which does not exist; create that file or remove the link", missing)
	}
	return path, nil
}
