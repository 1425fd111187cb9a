package connect

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"tilik/config"
)

const agentProgram = "tilik-agent"

// ThisProgram returns the target that gives an agent this installation of tilik.
func ThisProgram() (Target, error) {
	self, err := os.Executable()
	if err != nil {
		return Target{}, err
	}
	var target Target
	if os.Getenv(homeVariable) != "" {
		target.Home = config.FindPaths().Data
	}
	target.Binary, err = lastingPath(self)
	return target, err
}

// lastingPath returns the absolute path that hosts should run, given that of this program:
// tilik-agent if it is installed, since it starts faster, and otherwise this program.
func lastingPath(self string) (string, error) {
	builtByGoRun := regexp.MustCompile(`/go-build\d+/b\d+/exe/|/[0-9a-f]{64}-d/`)
	if builtByGoRun.MatchString(filepath.ToSlash(self)) {
		return "", errors.New("this copy of tilik was made by `go run` and will not last; run `go install ./...`, then `tilik connect` again")
	}
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), agentProgram), agentProgram} {
		if path, err := exec.LookPath(candidate); err == nil {
			return preferLink(path), nil
		}
	}
	return preferLink(self), nil
}

// preferLink returns the program's place on the PATH if that is the same file. A package
// manager's link there outlives the versioned folder that it points into.
func preferLink(path string) string {
	onPath, err := exec.LookPath(filepath.Base(path))
	if err != nil {
		return path
	}
	link, linkErr := os.Stat(onPath)
	file, fileErr := os.Stat(path)
	if linkErr == nil && fileErr == nil && os.SameFile(link, file) {
		return onPath
	}
	return path
}
