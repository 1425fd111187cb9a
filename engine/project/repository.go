package project

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Identities that are folders carry this prefix; the others are remotes such as "github.com/acme/app".
const folderPrefix = "dir:"

// repository is what a git checkout says about itself. It is read from the files,
// since starting git would take longer than the rest of a hook.
type repository struct {
	worktree string // the top of the checkout that holds the directory
	gitDir   string // shared by all worktrees
}

func findRepository(dir string) (repository, bool) {
	for ; ; dir = filepath.Dir(dir) {
		if gitDir, ok := commonGitDir(dir); ok {
			return repository{worktree: dir, gitDir: gitDir}, true
		}
		if dir == filepath.Dir(dir) {
			return repository{}, false
		}
	}
}

// commonGitDir follows a linked worktree's or a submodule's pointer file.
func commonGitDir(worktree string) (string, bool) {
	gitDir := filepath.Join(worktree, ".git")
	if pointer, ok := readLine(gitDir); ok {
		gitDir = resolve(worktree, strings.TrimPrefix(pointer, "gitdir: "))
	}
	if common, ok := readLine(filepath.Join(gitDir, "commondir")); ok {
		gitDir = resolve(gitDir, common)
	}
	_, err := os.Stat(filepath.Join(gitDir, "HEAD"))
	return gitDir, err == nil
}

// root is the main worktree, or the bare repository that stands in for one.
func (r repository) root() string {
	if strings.HasPrefix(filepath.Base(r.gitDir), ".") {
		return filepath.Dir(r.gitDir)
	}
	return r.gitDir
}

// identities lists the repository's folder and its remotes. A remote that is a folder
// brings that repository's identities, so that a clone of a clone is recognised.
func (r repository) identities(depth int) []string {
	all := []string{folderPrefix + r.root()}
	config, _ := os.ReadFile(filepath.Join(r.gitDir, "config"))
	inRemote := false
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inRemote = strings.HasPrefix(line, "[remote")
		}
		if key, value, _ := strings.Cut(line, "="); inRemote && strings.TrimSpace(key) == "url" {
			all = append(all, r.remoteIdentities(strings.Trim(value, ` "`), depth)...)
		}
	}
	return all
}

func (r repository) remoteIdentities(remote string, depth int) []string {
	if host, path, ok := splitRemote(remote); ok {
		return []string{strings.ToLower(host + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git"))}
	}
	folder := resolve(r.root(), strings.TrimPrefix(remote, "file://"))
	origin := repository{gitDir: folder}
	if gitDir, ok := commonGitDir(folder); ok {
		origin.gitDir = gitDir
	}
	if depth == 0 {
		return []string{folderPrefix + origin.root()}
	}
	return origin.identities(depth - 1)
}

// splitRemote reads a URL or git's "user@host:path", leaving out any credentials.
func splitRemote(remote string) (host, path string, ok bool) {
	if strings.Contains(remote, "://") {
		parsed, err := url.Parse(remote)
		if err != nil {
			return "", "", false
		}
		return parsed.Hostname(), parsed.Path, parsed.Host != ""
	}
	host, path, ok = strings.Cut(remote, ":")
	isDriveLetter := len(host) == 1
	return host[strings.LastIndexByte(host, '@')+1:], path, ok && !isDriveLetter && !strings.Contains(host, "/")
}

func readLine(path string) (string, bool) {
	data, err := os.ReadFile(path)
	return strings.TrimSpace(string(data)), err == nil
}

// resolve makes a path absolute against base, without symbolic links.
func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}
