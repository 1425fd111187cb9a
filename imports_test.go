package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func goList(t *testing.T, args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsPointOneWay(t *testing.T) {
	below := map[string][]string{
		"memory": {},
		"config": {"memory"},
		"local":  {"memory"},
		"client": {"memory"},
		"engine": {"memory", "config"},
		"app":    {"memory", "config", "engine", "local", "client"},
		"agent":  {"memory", "config", "engine", "app"},
		"ui":     {"memory", "config", "engine", "app", "agent", "keymap", "theme"},
	}
	layer := func(path string) string { return strings.Split(path+"/", "/")[1] }
	for _, line := range goList(t, "-deps", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", ".") {
		paths := slices.DeleteFunc(strings.Fields(line), func(path string) bool { return !strings.HasPrefix(path, "tilik/") })
		if !strings.HasPrefix(line, "tilik/") || below[layer(paths[0])] == nil {
			continue
		}
		for _, imported := range paths[1:] {
			assert.Contains(t, append(below[layer(paths[0])], layer(paths[0]), "internal"), layer(imported), "%s imports %s", paths[0], imported)
		}
	}
}

func TestTheHookBinaryLinksNoUI(t *testing.T) {
	for _, path := range goList(t, "-deps", "./cmd/tilik-agent") {
		assert.NotRegexp(t, `^(tilik/ui|charm\.land/)`, path)
	}
}

func TestInstallingEverythingGivesOnlyTheTwoPrograms(t *testing.T) {
	assert.Equal(t, []string{"tilik", "tilik/cmd/tilik-agent"}, goList(t, "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./..."))
}
