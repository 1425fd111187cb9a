package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/cli"
	"tilik/internal/testenv/servers"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tilik": func() { os.Exit(cli.Main(nil)) }})
}

func scriptsIn(t *testing.T, folder string) []string {
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	return files
}

// runScripts runs scripts side by side, each as a new user without the model, in a project named shop.
func runScripts(t *testing.T, files []string, variables func() []string) {
	testscript.Run(t, testscript.Params{
		Files: files,
		// [hindsight] and the like hold in the tests that are named after that store.
		Condition: func(name string) (bool, error) { return strings.Contains(strings.ToLower(t.Name()), name), nil },
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "HOME="+env.WorkDir, "TILIK_HOME="+filepath.Join(env.WorkDir, ".tilik"), "TILIK_MODEL=off", "TZ=UTC")
			env.Vars = append(env.Vars, variables()...)
			return os.WriteFile(filepath.Join(env.WorkDir, ".tilik.toml"), []byte(`project = "shop"`), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// take NAME PATH sets a variable from the last command's JSON.
			"take": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], gjson.Get(ts.ReadFile("stdout"), args[1]).String())
			},
			// json PATH WANT checks the last command's JSON.
			"json": func(ts *testscript.TestScript, _ bool, args []string) {
				output := ts.ReadFile("stdout")
				if got := gjson.Get(output, args[0]).String(); !gjson.Valid(output) || got != args[1] {
					ts.Fatalf("%s is %s, not %s", args[0], got, args[1])
				}
			},
		},
	})
}

func embedded() []string { return []string{"TILIK_STORE=local"} }

func TestScriptsOnTheEmbeddedStore(t *testing.T) {
	runScripts(t, scriptsIn(t, "everywhere"), embedded)
	runScripts(t, scriptsIn(t, "embedded"), embedded)
}

func TestScriptsOnHindsight(t *testing.T) {
	server := servers.Hindsight(t, servers.HindsightOptions{MockLLM: true})
	// The scripts share the server, so each keeps to banks of its own.
	runScripts(t, scriptsIn(t, "hindsight"), func() []string { return []string{"HINDSIGHT_API_URL=" + server.URL} })
}

func TestCommonScriptsOnHindsight(t *testing.T) {
	server := servers.Hindsight(t, servers.HindsightOptions{})
	// These list every bank, so they take turns.
	for _, file := range scriptsIn(t, "everywhere") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			server.Empty(t)
			runScripts(t, []string{file}, func() []string { return []string{"HINDSIGHT_API_URL=" + server.URL, "HINDSIGHT_BANK_ID=default"} })
		})
	}
}

func TestTheFirstChoiceOfStore(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{})
	notUteke := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(notUteke.Close)
	runScripts(t, scriptsIn(t, "first"), func() []string { return []string{"TILIK_PROBE_URL=" + server.URL, "NOT_UTEKE=" + notUteke.URL} })
}

func TestScriptsOnUteke(t *testing.T) {
	servers.Uteke(t, servers.UtekeOptions{}) // skips here, rather than from a script's goroutine
	runScripts(t, scriptsIn(t, "everywhere"), func() []string {
		return []string{"TILIK_STORE=uteke", "UTEKE_BASE_URL=" + servers.Uteke(t, servers.UtekeOptions{}).URL}
	})
}
