package hosttest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/internal/testenv"
)

// agent is a real coding agent, as .ci/install-agents leaves it.
type agent struct {
	label   string // its folder among the installed parts
	host    string // its name for `tilik connect`, and that of its program
	runtime string // the folder of what runs it, unless that is the machine's Node
	flags   []string
	// offline returns the settings that point it at the mock model and keep it off the network.
	offline func(modelURL string) map[string]string
}

var (
	currentPi = agent{"pi", "pi", "", []string{"--provider", "mock", "--model", "m", "-p"}, piSettings}
	oldPi     = agent{"pi-0.73", "pi", "", currentPi.flags, piSettings}
	omp       = agent{"omp", "omp", "bun", []string{"--model", "mock/m", "-p"}, ompSettings}
	// The trust flag stands for the user's /hooks, on hooks that the test itself installed in a scratch home.
	codex = agent{"codex", "codex", "", []string{"exec", "--dangerously-bypass-hook-trust"}, codexSettings}
)

func mockProvider(modelURL string) string {
	mock := object{"baseUrl": modelURL, "api": "openai-completions", "apiKey": "dummy", "models": []object{{"id": "m"}}}
	return encode(object{"providers": object{"mock": mock}})
}

func piSettings(modelURL string) map[string]string {
	return map[string]string{
		".pi/agent/models.json":   mockProvider(modelURL),
		".pi/agent/settings.json": `{"compaction":{"keepRecentTokens":1},"retry":{"baseDelayMs":50}}`,
	}
}

func ompSettings(modelURL string) map[string]string {
	return map[string]string{
		".omp/agent/models.yml": mockProvider(modelURL),
		".omp/agent/config.yml": `startup:
  checkUpdate: false
marketplace:
  autoUpdate: "off"
tools:
  intentTracing: true # as in its interactive mode, where each call has a field "i"
dev:
  autoqa: false
disabledProviders: [ollama, llama.cpp, lm-studio, litellm, vllm]
`,
	}
}

func codexSettings(modelURL string) map[string]string {
	return map[string]string{".codex/config.toml": fmt.Sprintf(`model = "m"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
plugins = false
apps = false
remote_plugin = false
daemon_updates = false

[model_providers.mock]
name = "mock"
base_url = %q
wire_api = "responses"
`, modelURL)}
}

// installed returns the path of something that .ci/install-agents provides.
func installed(t testing.TB, path ...string) string {
	t.Helper()
	home, err := os.UserHomeDir()
	require.NoError(t, err)
	full := filepath.Join(cmp.Or(os.Getenv("TILIK_CI_CACHE"), filepath.Join(home, ".cache", "tilik-ci")), "agents", filepath.Join(path...))
	if _, err := os.Stat(full); err != nil {
		testenv.Missing(t, "%s is not installed; run .ci/install-agents", path[0])
	}
	return full
}

func (a agent) runtimeFolder(t testing.TB) string {
	t.Helper()
	if a.runtime != "" {
		return installed(t, a.runtime, "bin")
	}
	node, err := exec.LookPath("node")
	if err != nil {
		testenv.Missing(t, "Node.js is not installed")
	}
	return filepath.Dir(node)
}

// running is an agent set up in a user's home.
type running struct {
	*user
	agent
	program string
	model   *mockModel
}

func (u *user) install(a agent) *running {
	r := &running{user: u, agent: a, program: installed(u.t, a.label, "node_modules", ".bin", a.host), model: newMockModel(u.t)}
	u.env["PATH"] = a.runtimeFolder(u.t) + ":" + u.env["PATH"]
	u.env["PI_OFFLINE"], u.env["PI_TELEMETRY"], u.env["PI_NO_TITLE"] = "1", "0", "1"
	for path, text := range a.offline(r.model.url) {
		u.write(path, text)
	}
	return r
}

// converse holds one conversation in a project, and returns the requests that reached the model.
func (r *running) converse(project, answer string, call *toolCall, args ...string) []string {
	r.t.Helper()
	r.model.script(answer, call)
	result := r.run(project, "", r.program, slices.Concat(r.flags, args)...)
	require.Zero(r.t, result.code, result.stderr)
	require.Contains(r.t, result.stdout, answer, result.stderr)
	require.NotContains(r.t, result.stderr, "Extension error")
	return r.model.received()
}
