package extension

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/agent/tools"
	"tilik/engine/journal"
	"tilik/internal/testenv/enginetest"
)

func TestAnInstallationReadsBack(t *testing.T) {
	install := Install{Binary: "/a \"b\";\n\u2028/tilik", Home: `C:\x`, Agent: "omp"}
	parsed, ok := Parse(install.Source())
	assert.True(t, ok)
	assert.Equal(t, install, parsed)
	assert.Equal(t, strings.Count(source, "\n"), strings.Count(install.Source(), "\n"))
	_, ok = Parse("export default () => {};")
	assert.False(t, ok)
}

func TestToolsAreOfferedUnlessMCPHasThem(t *testing.T) {
	const uteke = `{"mcpServers":{"memory":{"command":"/bin/uteke-mcp"}}}`
	for _, c := range []struct {
		mode, path, text string
		offered          bool
	}{
		{"auto", "project/.pi/mcp.json", `{"mcpServers":{"db":{"command":"db","args":["/code/tilik"]}}}`, true},
		{"auto", "project/.pi/mcp.json", uteke, false},
		{"auto", ".pi/agent/mcp.json", "\ufeff" + `{"mcpServers":{"Tilik":{"url":"http://example.org"}}}`, false},
		{"auto", ".pi/agent/mcp.json", `{"mcpServers":{"tilik":{"enabled":false}}}`, true},
		{"auto", ".pi/agent/mcp.json", "{", true},
		{"direct", "project/.pi/mcp.json", uteke, true},
		{"off", "project/.pi/mcp.json", "{}", false},
	} {
		home := t.TempDir()
		t.Setenv("HOME", home)
		t.Setenv("PI_CODING_AGENT_DIR", "")
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(home, c.path)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(home, c.path), []byte(c.text), 0o600))
		e := enginetest.New(t).As(journal.Actor{Name: "pi"})
		e.Settings.Tools = c.mode
		assert.Equal(t, c.offered, offered(&tools.Caller{Engine: e, Dir: filepath.Join(home, "project")}) != nil, "%+v", c)
	}
}

func TestCutTags(t *testing.T) {
	for line, want := range map[string][]string{
		"Use WAL.":                          {"Use WAL."},
		"Use WAL. --tags a,b":               {"Use WAL.", "a", "b"},
		`Use WAL. --tags="a, b"`:            {"Use WAL.", "a", "b"},
		"--tags a Use WAL.":                 {"Use WAL.", "a"},
		"--tags a":                          {"", "a"},
		"Run git push --tags origin first.": {"Run git push --tags origin first."},
	} {
		content, tags := cutTags(line)
		assert.Equal(t, want, append([]string{content}, tags...), line)
	}
}
