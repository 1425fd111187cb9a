// Package connect wires coding agents to tilik, and takes the wiring out again.
// It plans every change first, so that the user can see it and nothing is half done.
package connect

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Host is a coding agent that tilik can serve.
type Host struct {
	Name  string // as typed after `tilik connect`, and the name of its program
	Title string
	// Dir is the folder that holds its settings.
	Dir string

	wire      func(*Plan)
	installed func() Target
}

// Target is what a host is pointed at.
type Target struct {
	Binary string
	// Home is TILIK_HOME, if set: without it the agent would not find the recorded settings.
	Home string
}

// Hosts returns every supported host, with its settings under the user's home folder.
func Hosts(home string) []Host {
	return []Host{pi(home), omp(home), claude(home), codex(home)}
}

// Find returns the host with this name, in any letter case.
func Find(home, name string) (Host, error) {
	var names []string
	for _, host := range Hosts(home) {
		if strings.EqualFold(name, host.Name) || strings.EqualFold(strings.ReplaceAll(name, "-", " "), host.Title) {
			return host, nil
		}
		names = append(names, host.Name)
	}
	return Host{}, fmt.Errorf("%q is not an agent that tilik knows; choose from %s, or point any MCP client at `tilik mcp`", name, strings.Join(names, ", "))
}

// Present reports whether the host has a settings folder or a program on the PATH. It runs nothing.
func (h Host) Present() bool {
	if _, err := os.Stat(h.Dir); err == nil {
		return true
	}
	_, err := exec.LookPath(h.Name)
	return err == nil
}

// Connect plans the changes that point the host at target.
func (h Host) Connect(target Target) (*Plan, error) { return h.plan(&target) }

// Disconnect plans the removal of tilik's own entries.
func (h Host) Disconnect() (*Plan, error) { return h.plan(nil) }

// Installed returns what the host points at now. Binary is empty if it is not connected.
func (h Host) Installed() Target { return h.installed() }

func (h Host) plan(target *Target) (*Plan, error) {
	plan := &Plan{target: target}
	h.wire(plan)
	return plan, plan.err
}

func settingsDir(variable string, fallback ...string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(fallback...))
}
