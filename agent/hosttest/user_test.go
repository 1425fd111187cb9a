package hosttest

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	_ "tilik/cli" // so that a change to the program voids cached test results
	"tilik/internal/testenv"
	"tilik/internal/testenv/sandbox"
	"tilik/internal/testenv/servers"
)

// patience only ends a test that has hung.
const patience = 3 * time.Minute

// binary is the built program, in a folder whose name needs quoting.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tilik's hosts ")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tilik-agent")
	if err := sandbox.Build(dir, "tilik/cmd/tilik-agent"); err != nil {
		panic(err)
	}
	m.Run()
}

// user is a scratch home folder and the whole environment of what runs in it.
type user struct {
	t    testing.TB
	home string
	env  map[string]string
}

// newUser has the embedded store and no model. Its deadline is out of the way of a busy machine.
func newUser(t testing.TB) *user {
	home, notUteke := t.TempDir(), httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(notUteke.Close)
	return &user{t: t, home: home, env: map[string]string{
		"HOME": home, "PATH": "/usr/bin:/bin", "TILIK_STORE": "local", "TILIK_MODEL": "off", "TILIK_DEADLINE_MS": "25000",
		"TILIK_PROBE_URL": notUteke.URL,
	}}
}

func (u *user) withModel() *user {
	u.env["TILIK_MODEL"] = testenv.ModelDir(u.t)
	return u
}

func (u *user) withUteke(options servers.UtekeOptions) *servers.UtekeServer {
	server := servers.Uteke(u.t, options)
	u.env["TILIK_STORE"], u.env["UTEKE_BASE_URL"], u.env["UTEKE_TOKEN"] = "uteke", server.URL, options.Token
	return server
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name, text string) {
	require.NoError(u.t, os.MkdirAll(filepath.Dir(u.path(name)), 0o700))
	require.NoError(u.t, os.WriteFile(u.path(name), []byte(text), 0o600))
}

func (u *user) appendTo(name, text string) {
	before, _ := os.ReadFile(u.path(name))
	u.write(name, string(before)+text)
}

func (u *user) configure(text string) { u.appendTo(".config/tilik/config.toml", text) }

// project returns the folder of a repository, and makes it on first use.
func (u *user) project(name string) string {
	dir := u.path(filepath.Join("code", name))
	if _, err := os.Stat(dir); err != nil {
		require.NoError(u.t, exec.Command("git", "init", "--quiet", dir).Run())
	}
	return dir
}

func (u *user) command(project, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = u.project(project), 5*time.Second
	for name, value := range u.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

type result struct {
	stdout, stderr string
	code           int
}

func (u *user) finish(cmd *exec.Cmd) result {
	u.t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(u.t, err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (u *user) run(project, input, program string, args ...string) result {
	u.t.Helper()
	cmd := u.command(project, program, args...)
	cmd.Stdin = strings.NewReader(input)
	return u.finish(cmd)
}

// tilik runs a command that must succeed, in the project "ledger".
func (u *user) tilik(args ...string) string {
	u.t.Helper()
	result := u.run("ledger", "", binary, args...)
	require.Zero(u.t, result.code, result.stderr)
	return result.stdout
}

func (u *user) memories() []gjson.Result {
	u.t.Helper()
	return gjson.Parse(u.tilik("list", "--json")).Array()
}
