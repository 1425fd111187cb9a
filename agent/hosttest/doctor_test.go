package hosttest

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/internal/testenv/servers"
)

// failing returns the checks that fail, each with its detail and fix.
func (u *user) failing() map[string]string {
	u.t.Helper()
	result := u.run("ledger", "", binary, "doctor", "--json")
	require.True(u.t, gjson.Get(result.stdout, "0.name").Exists(), result.stderr)
	failing := map[string]string{}
	for _, check := range gjson.Get(result.stdout, `#(status=="fail")#`).Array() {
		require.NotEmpty(u.t, check.Get("fix").Str, check.Raw)
		failing[check.Get("name").Str] = check.Get("detail").Str + " " + check.Get("fix").Str
	}
	require.Equal(u.t, len(failing) > 0, result.code != 0)
	return failing
}

func TestDoctorOnAServer(t *testing.T) {
	u := newUser(t)
	server := u.withUteke(servers.UtekeOptions{Token: "right"})
	u.tilik("save", finding)
	assert.Empty(t, u.failing())
	assert.Regexp(t, `(?s)token +accepted.*version +uteke 0\.\d+.*embedder +searches by meaning.*last save +20`, u.tilik("doctor"))
	assert.Zero(t, u.memories()[0].Get("recall_count").Int())

	u.env["UTEKE_MIN_SCORE"] = "0.80"
	assert.Contains(t, u.failing()["UTEKE_MIN_SCORE"], "Unset")
	u.env["UTEKE_MIN_SCORE"] = "0.1"
	assert.Empty(t, u.failing())

	u.env["UTEKE_TOKEN"] = "wrong"
	assert.Contains(t, u.failing()["token"], "UTEKE_TOKEN")
	server.Kill()
	assert.Contains(t, u.failing()["store"], server.URL)
}

func TestDoctorOnThisMachine(t *testing.T) {
	u := newUser(t)
	u.tilik("connect", "pi", "claude", "--yes")
	assert.Empty(t, u.failing())

	delete(u.env, "TILIK_MODEL")
	assert.Contains(t, u.failing()["model"], "tilik connect")
	u.env["TILIK_MODEL"] = "off"

	u.tilik("connect", "codex", "--yes")
	u.write(".claude/settings.json", "{}")
	source, err := os.ReadFile(u.path(".pi/agent/extensions/tilik.js"))
	require.NoError(t, err)
	u.write(".pi/agent/extensions/tilik.js", strings.Replace(string(source), binary, "/gone/tilik", 1))
	failing := u.failing()
	assert.Contains(t, failing["codex"], "/hooks")
	assert.Contains(t, failing["claude"], "incomplete")
	assert.Contains(t, failing["pi"], "/gone/tilik")

	u.write(".config/tilik/config.toml", "stoer = 'local'")
	assert.Contains(t, u.failing()["config"], "stoer")
}
