package keymap

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../docs/keys.md"
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(Reference()), 0o644))
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, Reference(), string(page), "run: go test ./keymap -update")
}

func TestTheReferencesExampleIsValid(t *testing.T) {
	var example struct{ Keys map[string][]string }
	require.NoError(t, toml.Unmarshal([]byte(strings.Split(strings.Split(Reference(), "```toml")[1], "```")[0]), &example))
	require.NotEmpty(t, example.Keys)
	_, err := Load(example.Keys)
	assert.NoError(t, err)
}

func TestDefaultsWouldBeAValidConfig(t *testing.T) {
	config := map[string][]string{}
	for _, g := range Groups() {
		for _, b := range g.Bindings {
			require.NotContains(t, config, b.Name, "names are unique")
			config[b.Name] = b.keys
		}
	}
	m, err := Load(config)
	require.NoError(t, err)
	for name, keys := range config {
		assert.Equal(t, keys, m.Keys(named(name)))
	}
}

func TestRebindingMovesAKey(t *testing.T) {
	m, err := Load(map[string][]string{"Undo": {"Ctrl-Y"}, "pin": {}})
	require.NoError(t, err)
	actions := []Action{Pin.Do(nil), Undo.Do(nil)}

	found, ok := m.Find(actions, "ctrl+y")
	require.True(t, ok)
	assert.Same(t, Undo, found.Binding)
	for _, old := range []string{"u", "p"} {
		_, ok = m.Find(actions, old)
		assert.False(t, ok, old)
	}
}

func TestKeysAreReadAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"G": "G", "shift+g": "G", "Ctrl+D": "ctrl+d", "alt-control-x": "ctrl+alt+x", "Escape": "esc",
		" ": "space", "+": "+", "-": "-", "ctrl+-": "ctrl+-", "Shift+Tab": "shift+tab", "F2": "f2", "ж": "ж",
	} {
		got, err := canonical(written)
		require.NoError(t, err, written)
		assert.Equal(t, want, got, written)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, config := range map[string]map[string][]string{
		`no action is called "frget"`:           {"frget": {"x"}},
		`forget: "hyper+x" is not a key`:        {"forget": {"hyper+x"}},
		`forget: "" is not a key`:               {"forget": {""}},
		`forget: "dd" is not a key`:             {"forget": {"dd"}},
		`"j" is bound to both down and forget`:  {"forget": {"j"}},
		`ctrl+c always quits`:                   {"copy": {"ctrl+c"}},
		`submit works while you type, so "s" w`: {"submit": {"s"}},
	} {
		_, err := Load(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestFirstReasonDisables(t *testing.T) {
	assert.Equal(t, "b", Edit.Do(nil).Unless(If(false, "a"), If(true, "b")).Unless("c").Disabled)
}
