package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"tilik/cli"
	"tilik/internal/testenv/servers"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tilik": func() { os.Exit(cli.Main(nil)) }})
}

// runScripts runs a folder of scripts, each as a new user without the model, in a project named shop.
func runScripts(t *testing.T, folder string, variables func() []string) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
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
	runScripts(t, "everywhere", embedded)
	runScripts(t, "embedded", embedded)
}

func TestScriptsOnHindsight(t *testing.T) {
	server := servers.Hindsight(t, servers.HindsightOptions{MockLLM: true})
	// The scripts share the server, so each keeps to banks of its own.
	runScripts(t, "hindsight", func() []string { return []string{"HINDSIGHT_API_URL=" + server.URL} })
}

func TestTheFirstChoiceOfStore(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{})
	notUteke := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(notUteke.Close)
	runScripts(t, "first", func() []string { return []string{"TILIK_PROBE_URL=" + server.URL, "NOT_UTEKE=" + notUteke.URL} })
}

func TestScriptsOnUteke(t *testing.T) {
	servers.Uteke(t, servers.UtekeOptions{}) // skips here, rather than from a script's goroutine
	runScripts(t, "everywhere", func() []string {
		return []string{"TILIK_STORE=uteke", "UTEKE_BASE_URL=" + servers.Uteke(t, servers.UtekeOptions{}).URL}
	})
}
