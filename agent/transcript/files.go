// Package transcript finds and reads the conversations that Claude Code, Codex, pi and omp keep on disk.
package transcript

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tilik/agent/connect"
)

// File is a transcript, or one of omp's memory notes.
type File struct {
	Path     string    `json:"path"`
	Agent    string    `json:"agent,omitempty"` // empty if only its records can tell
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
}

// Find lists the transcripts of every agent under a home folder, oldest first. It reads none of them.
func Find(home string) []File {
	folders := map[string][]string{
		"claude": {"projects"}, "codex": {"sessions", "archived_sessions"}, "pi": {"sessions"}, "omp": {"sessions", "memories"},
	}
	var files []File
	for _, host := range connect.Hosts(home) {
		for _, folder := range folders[host.Name] {
			// An agent that is not installed has no folder.
			found, _ := Under(filepath.Join(host.Dir, folder))
			for _, file := range found {
				if !file.isNotes() || folder == "memories" {
					file.Agent = host.Name
					files = append(files, file)
				}
			}
		}
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Or(a.Modified.Compare(b.Modified), cmp.Compare(a.Path, b.Path)) })
	// pi and omp can be set to share a folder.
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path })
}

// Under lists a file, or the transcripts in a folder at any depth. Folders that cannot be read are passed over.
func Under(path string) ([]File, error) {
	root, err := filepath.EvalSymlinks(path)
	if err == nil {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return nil, err
	}
	var files []File
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && entry.Name() == "subagents" {
			return fs.SkipDir
		}
		file := File{Path: path}
		if path != root && !file.isNotes() && !strings.HasSuffix(strings.TrimSuffix(path, ".zst"), ".jsonl") {
			return nil
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			file.Size, file.Modified = info.Size(), info.ModTime()
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

func (f *File) isNotes() bool {
	name := filepath.Base(f.Path)
	return name == "MEMORY.md" || name == "learned.md"
}
