// Package sandbox runs tilik's real programs in a home folder of their own, where nothing of the user's can reach them.
package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Build compiles main packages of this module into a folder, those for developers too, without cgo as a release does.
func Build(into string, packages ...string) error {
	build := exec.Command("go", append([]string{"build", "-tags", "dev", "-o", into + string(filepath.Separator)}, packages...)...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}

// Home is a user with the embedded store and no model, until With says otherwise.
type Home struct {
	Programs string // the folder that Build filled
	Dir      string // the home and working folder
	env      []string
}

// With returns the same home with more NAME=value settings.
func (h Home) With(env ...string) Home {
	h.env = slices.Concat(h.env, env)
	return h
}

// Data is the folder of the config, the store and the journals.
func (h Home) Data() string { return filepath.Join(h.Dir, "tilik") }

// Environment is all that a program in this home sees.
func (h Home) Environment() []string {
	return append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + h.Dir, "TILIK_HOME=" + h.Data(), "TILIK_STORE=local", "TILIK_MODEL=off",
	}, h.env...)
}

// Command prepares one of the built programs.
func (h Home) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(h.Programs, program), args...)
	cmd.Dir, cmd.Env = h.Dir, h.Environment()
	return cmd
}

// Output runs a command on an input. The error has what it wrote to standard error.
func Output(cmd *exec.Cmd, input string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%.80s: %w: %s", strings.Join(cmd.Args[1:], " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.String(), nil
}
