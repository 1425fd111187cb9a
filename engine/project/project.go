// Package project names the project that a directory belongs to, the same for reads and writes.
package project

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"tilik/config"
)

// maxNameBytes keeps "project:" and a name within uteke's limit on a tag.
const maxNameBytes = 42

// Project is where an agent or a command is working.
type Project struct {
	// Name is the value of the project tag. It is empty only at the top of a file system.
	Name string `json:"name"`
	// Wanted is the name that the directory asks for. It differs from Name after
	// a rename, or while another repository holds it.
	Wanted string `json:"wanted"`
	// Taken is true while Name is qualified because another repository holds Wanted.
	Taken bool   `json:"taken,omitempty"`
	Root  string `json:"root,omitempty"`

	inRepository bool
	identities   []string
}

// Named returns a project that the user named outright.
func Named(name string) Project { return Project{Name: name, Wanted: name} }

// InRepository is false for a plain folder that does not name its project.
func (p Project) InRepository() bool { return p.inRepository }

// Advice explains a qualified name, and is empty for any other.
func (p Project) Advice() string {
	if !p.Taken {
		return ""
	}
	return fmt.Sprintf("Another repository has the name %s. If they are one project, run `tilik projects join %s %s`.", p.Wanted, p.Name, p.Wanted)
}

// Unassigned reports whether the directory only holds several repositories,
// so that nobody can tell which of them a save is about.
func (p Project) Unassigned() bool {
	if p.inRepository || p.Root == "" {
		return false
	}
	entries, _ := os.ReadDir(p.Root)
	repositories := 0
	for _, entry := range entries {
		if _, ok := commonGitDir(filepath.Join(p.Root, entry.Name())); ok {
			if repositories++; repositories > 1 {
				return true
			}
		}
	}
	return false
}

// locate finds the name that a directory asks for, and what identifies its repository.
func locate(dir string) (Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Project{}, err
	}
	dir = resolve("", dir)
	p := Project{Root: dir, identities: []string{folderPrefix + dir}}
	top := dir
	if repo, ok := findRepository(dir); ok {
		const clonesOfClones = 3
		p = Project{Root: repo.root(), inRepository: true, identities: repo.identities(clonesOfClones)}
		top = repo.worktree
	}
	declared, err := declaredName(dir, top)
	switch {
	case declared != "":
		p.Wanted, p.inRepository = tidy(declared), true
	case p.Root != filepath.Dir(p.Root):
		p.Wanted = tidy(strings.TrimSuffix(filepath.Base(p.Root), ".git"))
	}
	return p, err
}

// declaredName reads the nearest .tilik.toml from dir up to top. Its other keys are
// never looked at, since the file comes with whatever the user clones.
func declaredName(dir, top string) (string, error) {
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, ".tilik.toml")
		if name, err := readDeclaredName(path); err != nil || name != "" || dir == top {
			return name, err
		}
	}
}

func readDeclaredName(path string) (string, error) {
	const maxBytes = 64 << 10
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return "", nil //nolint:nilerr // most directories have no such file
	}
	text, err := config.ReadText(path)
	if err != nil {
		return "", err
	}
	var keys map[string]any
	err = config.DecodeTOML(path, text, &keys)
	for key, value := range keys {
		if name, ok := value.(string); ok && strings.EqualFold(key, "project") {
			return name, nil
		}
	}
	return "", err
}

// tidy makes a name fit in a tag. A name that has to be cut keeps a hash, so that it stays distinct.
func tidy(name string) string {
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, name))
	if len(name) <= maxNameBytes {
		return name
	}
	suffix := "-" + shortHash(strings.ToLower(name))
	return strings.ToValidUTF8(name[:maxNameBytes-len(suffix)], "") + suffix
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:3])
}
