package config_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/config"
)

// home writes a config in a fresh TILIK_HOME, clears the other variables, and returns the file's path.
func home(t *testing.T, text string) string {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if prefix, _, _ := strings.Cut(name, "_"); prefix == "TILIK" || prefix == "UTEKE" || prefix == "HINDSIGHT" {
			t.Setenv(name, "")
		}
	}
	dir := t.TempDir()
	t.Setenv("TILIK_HOME", dir)
	path := filepath.Join(dir, "config.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func load(t *testing.T, flags config.Flags) config.Settings {
	t.Helper()
	settings, err := config.Load(flags)
	require.NoError(t, err)
	return settings
}

const twoStores = `# mine
store = "uteke"

[recall]
limit = 3 # few

[stores.uteke]
url = "https://memory.example.test"
token = "from-file"
namespace = "team"
headers = { CF-Access-Client-Id = "id" }

[stores.scratch]
kind = "local"
`

func TestFlagsBeatEnvironmentBeatsFile(t *testing.T) {
	home(t, twoStores)
	s := load(t, config.Flags{})
	assert.Equal(t, []any{"uteke", "team", "from-file", 3}, []any{s.Store.Kind, s.Store.Namespace, s.Store.Token, s.Recall.Limit})
	assert.Equal(t, []string{"local", "scratch", "uteke"}, s.StoreNames)

	t.Setenv("UTEKE_NAMESPACE", "mine")
	t.Setenv("UTEKE_RECALL_LIMIT", "7")
	t.Setenv("UTEKE_AUTOSAVE", "False")
	t.Setenv("UTEKE_TIMEOUT_MS", "250")
	t.Setenv("UTEKE_PROJECT_TAG", "project:shop")
	t.Setenv("TILIK_STORE", "Local")
	s = load(t, config.Flags{})
	assert.Equal(t, []any{"local", "mine", 7, false, 250 * time.Millisecond, "shop"},
		[]any{s.Store.Name, s.Store.Namespace, s.Recall.Limit, s.Autosave, s.Store.Timeout, s.Project})

	s = load(t, config.Flags{Store: "scratch", Namespace: "flag", Project: "blog"})
	assert.Equal(t, []string{"scratch", "flag", "blog"}, []string{s.Store.Name, s.Store.Namespace, s.Project})
}

func TestServerVariablesChooseTheStore(t *testing.T) {
	home(t, "")
	assert.Empty(t, load(t, config.Flags{}).Store.Name)
	t.Setenv("HINDSIGHT_API_URL", "http://hindsight.test")
	assert.Equal(t, config.Hindsight, load(t, config.Flags{}).Store.Kind)
	t.Setenv("UTEKE_BASE_URL", "http://uteke.test")
	assert.Equal(t, "http://uteke.test", load(t, config.Flags{}).Store.URL)
}

func TestTokenStaysWithItsServer(t *testing.T) {
	home(t, twoStores)
	t.Setenv("UTEKE_BASE_URL", "https://MEMORY.example.test:443/")
	same := load(t, config.Flags{})
	assert.Equal(t, "from-file", same.Store.Token)

	t.Setenv("UTEKE_BASE_URL", "https://other.example.test")
	other := load(t, config.Flags{})
	assert.Empty(t, other.Store.Token)
	assert.Empty(t, other.Store.Headers)
	assert.NotEqual(t, same.JournalPath(), other.JournalPath())
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	home(t, twoStores)
	want := load(t, config.Flags{})
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(twoStores, "\n", "\r\n\r\n"),
		strings.NewReplacer("store =", "Store =", `"uteke"`, `"UTEKE"`, "[recall]", "[Recall]").Replace(twoStores),
	} {
		home(t, text)
		got := load(t, config.Flags{})
		assert.Equal(t, want.Store, got.Store)
		assert.Equal(t, want.Recall, got.Recall)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\nstor = \"local\"":                     `line 2: "stor" is not a setting`,
		"[stores.uteke]\ntoken = hunter2hunter2": "line 2",
		"[recall]\nlimit = \"3\"":                "line 2: recall.limit does not take this string",
		`store = "nowhere"`:                      `no store named "nowhere"`,
		"[recall]\nbudget = 50000":               "recall.budget is 50000",
		"store = \"x\"\n[stores.x]\nurl = \"u\"": "stores.x.kind",
	} {
		home(t, text)
		_, err := config.Load(config.Flags{})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	home(t, "")
	t.Setenv("UTEKE_RECALL_LIMIT", "lots")
	_, err := config.Load(config.Flags{})
	assert.ErrorContains(t, err, `UTEKE_RECALL_LIMIT is "lots"`)
}

func TestUpdateKeepsTheRestOfTheFile(t *testing.T) {
	path := home(t, twoStores)
	require.NoError(t, os.Chmod(path, 0o644))
	require.NoError(t, config.Update(path,
		config.Entry{Key: []string{"store"}, Value: "my team"},
		config.Entry{Key: []string{"recall", "limit"}, Value: 4},
		config.Entry{Key: []string{"recall", "fallback"}, Value: false},
		config.Entry{Key: []string{"stores", "my team", "kind"}, Value: "uteke"},
		config.Entry{Key: []string{"stores", "my team", "token"}, Value: `it's "odd"`},
	))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(text), "# mine\n")
	assert.Contains(t, string(text), "limit = 4 # few\nfallback = false\n")

	s := load(t, config.Flags{})
	assert.Equal(t, []string{"my team", `it's "odd"`}, []string{s.Store.Name, s.Store.Token})
	if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestUpdateLeavesABrokenFileAlone(t *testing.T) {
	path := home(t, "store = ")
	require.Error(t, config.Update(path, config.Entry{Key: []string{"store"}, Value: "local"}))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "store = ", string(text))
}
