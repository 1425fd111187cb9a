package connect

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

var target = Target{Binary: "/opt/bin/tilik-agent"}

// scratchHome returns a home folder that holds these files.
func scratchHome(t *testing.T, files map[string]string) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR", "PI_CONFIG_DIR"} {
		t.Setenv(name, "")
	}
	for name, text := range files {
		path := filepath.Join(home, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o640))
	}
	return home
}

func find(t *testing.T, home, name string) Host {
	t.Helper()
	host, err := Find(home, name)
	require.NoError(t, err)
	return host
}

func connect(t *testing.T, host Host, target Target) *Plan {
	t.Helper()
	plan, err := host.Connect(target)
	require.NoError(t, err)
	_, err = plan.Apply(time.Now())
	require.NoError(t, err)
	return plan
}

func disconnect(t *testing.T, host Host) *Plan {
	t.Helper()
	plan, err := host.Disconnect()
	require.NoError(t, err)
	_, err = plan.Apply(time.Now())
	require.NoError(t, err)
	return plan
}

// settingsIn returns every file under home but the backups.
func settingsIn(t *testing.T, home string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(home), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".bak") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(home, name))
		files[name] = string(data)
		return err
	}))
	return files
}

const userSecret = "hunter2-plain-looking"

var usersFiles = map[string]map[string]string{
	"claude": {
		".claude/settings.json": "{\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t{ \"hooks\": [{ \"type\": \"command\", \"command\": \"notify " + userSecret + "\" }] }\n\t\t]\n\t},\n" +
			"\t\"big\": 12345678901234567890,\n\t\"env\": {\"KEY\":   \"" + userSecret + "\"}\n}\n",
		".claude.json": `{"mcpServers":{"db":{"command":"db","env":{"PASS":"` + userSecret + `"}}},"key":"` + userSecret + `"}`,
	},
	"codex": {
		".codex/hooks.json":  "{\n  \"hooks\": {\n    \"PreToolUse\": []\n  }\n}\n",
		".codex/config.toml": "# mine\nmodel = \"m\"\n\n[mcp_servers]\n\n[mcp_servers.db]\ncommand = \"db\"  # local\nenv = { PASS = \"" + userSecret + "\" }\n",
	},
	"pi": {".pi/agent/extensions/mine.js": "export default () => {};\n"},
	"omp": {
		".omp/agent/config.yml": "# mine\nmemory:\n  backend: hindsight # shared\nhindsight:\n  apiToken: " + userSecret + "\n",
	},
}

func TestConnectIsRepeatableAndDisconnectRestoresEveryByte(t *testing.T) {
	savedAs := map[string]func(string) string{
		"plain":        func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") },
	}
	for name, files := range usersFiles {
		for style, save := range savedAs {
			t.Run(name+"/"+style, func(t *testing.T) {
				saved := map[string]string{}
				for path, text := range files {
					saved[path] = save(text)
				}
				home := scratchHome(t, saved)
				host := find(t, home, name)
				assert.Empty(t, host.Installed().Binary)

				diff := connect(t, host, target).Diff()
				assert.Contains(t, diff, target.Binary)
				assert.NotContains(t, diff, userSecret)
				assert.Equal(t, target.Binary, host.Installed().Binary)
				for path, text := range settingsIn(t, home) {
					if strings.Contains(saved[path], "\r\n") {
						assert.Equal(t, strings.Count(text, "\n"), strings.Count(text, "\r\n"), path)
					}
				}
				assert.Empty(t, connect(t, host, target).Edits)

				assert.NotContains(t, disconnect(t, host).Diff(), userSecret)
				assert.Equal(t, saved, settingsIn(t, home))
				assert.Empty(t, disconnect(t, host).Edits)
			})
		}
	}
}

func TestConnectingAgainMovesOurEntriesInsteadOfAddingMore(t *testing.T) {
	for name := range usersFiles {
		t.Run(name, func(t *testing.T) {
			home := scratchHome(t, nil)
			host := find(t, home, name)
			connect(t, host, Target{Binary: "/old/tilik", Home: "/old/home"})
			assert.Equal(t, Target{Binary: "/old/tilik", Home: "/old/home"}, host.Installed())

			connect(t, host, target)
			assert.Equal(t, Target{Binary: target.Binary}, host.Installed())
			for path, text := range settingsIn(t, home) {
				assert.NotContains(t, text, "/old/", path)
			}
		})
	}
}

func TestNewEntriesFollowTheFilesIndentation(t *testing.T) {
	home := scratchHome(t, map[string]string{".claude.json": "{\n\t\"a\": 1\n}\n"})
	connect(t, find(t, home, "Claude-Code"), target)
	assert.Contains(t, settingsIn(t, home)[".claude.json"], "{\n\t\"a\": 1,\n\t\"mcpServers\": {\n\t\t\"tilik\": {\n\t\t\t\"args\": [\n")
}

func TestHookCommandSurvivesTheShell(t *testing.T) {
	const odd = `my "odd" $HOME's folder`
	home := scratchHome(t, map[string]string{odd + "/tilik": "#!/bin/sh\necho \"$TILIK_HOME\" \"$@\"; exit 2\n"})
	binary := filepath.Join(home, odd, "tilik")
	require.NoError(t, os.Chmod(binary, 0o700))
	connect(t, find(t, home, "claude"), Target{Binary: binary, Home: "/" + odd})

	command := gjson.Get(settingsIn(t, home)[".claude/settings.json"], "hooks.Stop.0.hooks.0.command").Str
	output, err := exec.Command("sh", "-c", command).Output()
	require.NoError(t, err, "exit code 2 must not reach the host")
	assert.Equal(t, "/"+odd+" hook --agent claude\n", string(output))
}

func TestUsersChangesToOurEntriesAreKept(t *testing.T) {
	home := scratchHome(t, map[string]string{
		".codex/hooks.json": `{"hooks":{"Stop":[{"hooks":[{"command":"/old/tilik hook --agent codex || true","timeout":7},{"command":"say done"}]}],` +
			`"SessionStart":[{"hooks":[{"command":"nice tilik hook"}]}]}}`,
		".codex/config.toml": "[mcp_servers.tilik]\ncommand = '/old/tilik'\nargs = [\n  'mcp', '--read-only',\n]\n\n" +
			"[mcp_servers.tilik.env]\nUTEKE_TOKEN = '" + userSecret + "'\n\n# about the next\n[next]\na = 1\n",
	})
	host := find(t, home, "codex")
	plan := connect(t, host, target)
	assert.NotContains(t, plan.Diff(), userSecret)
	assert.Contains(t, strings.Join(plan.Obstacles, "\n"), "/hooks")
	files := settingsIn(t, home)
	assert.Contains(t, files[".codex/config.toml"], "--read-only")
	assert.Contains(t, files[".codex/config.toml"], userSecret)
	assert.EqualValues(t, 7, gjson.Get(files[".codex/hooks.json"], "hooks.Stop.0.hooks.0.timeout").Int())
	assert.EqualValues(t, 1, gjson.Get(files[".codex/hooks.json"], "hooks.SessionStart.#").Int(), "the user's own hook already runs tilik")

	disconnect(t, host)
	assert.Equal(t, map[string]string{
		".codex/hooks.json":  `{"hooks":{"Stop":[{"hooks":[{"command":"say done"}]}],"SessionStart":[{"hooks":[{"command":"nice tilik hook"}]}]}}`,
		".codex/config.toml": "\n# about the next\n[next]\na = 1\n",
	}, settingsIn(t, home))
}

func TestFilesThatCannotBeEditedAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ host, path, text, want string }{
		{"claude", ".claude/settings.json", "{\n  // a comment\n}", "line 2 is not valid JSON"},
		{"claude", ".claude/settings.json", "[]", "does not hold a JSON object"},
		{"claude", ".claude/settings.json", `{"hooks":{"Stop":{}}}`, `"hooks.Stop" is not a JSON array`},
		{"claude", ".claude.json", `{"mcpServers":[]}`, `"mcpServers" is not a JSON object`},
		{"codex", ".codex/config.toml", "a = 1\nb = ", "line 2 is not valid TOML"},
		{"codex", ".codex/config.toml", "mcp_servers = { db = { command = 'db' } }", "written inline"},
		{"omp", ".omp/agent/config.yml", "a: [", "line 1"},
		{"omp", ".omp/agent/config.yml", "hindsight: " + userSecret, "layout"},
		{"pi", ".pi/agent/extensions/tilik.js", "// mine", "not written by tilik"},
	} {
		home := scratchHome(t, map[string]string{c.path: c.text})
		_, err := find(t, home, c.host).Connect(target)
		require.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, c.path)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestALinkedFileStaysLinkedAndIsBackedUpPrivately(t *testing.T) {
	home := scratchHome(t, map[string]string{"dotfiles/claude.json": `{"model":"x"}`, ".claude/keep": ""})
	link, kept := filepath.Join(home, ".claude/settings.json"), filepath.Join(home, "dotfiles/claude.json")
	require.NoError(t, os.Symlink(kept, link))
	plan, err := find(t, home, "claude").Connect(target)
	require.NoError(t, err)
	backups, err := plan.Apply(time.Now())
	require.NoError(t, err)

	_, err = os.Readlink(link)
	assert.NoError(t, err)
	assert.Contains(t, peek(kept), "UserPromptSubmit")
	require.Len(t, backups, 1)
	assert.JSONEq(t, `{"model":"x"}`, peek(backups[0]))
	for path, want := range map[string]fs.FileMode{kept: 0o640, backups[0]: 0o600} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), path)
	}
}

func TestAFailedWritePutsEarlierFilesBack(t *testing.T) {
	files := map[string]string{".claude/settings.json": `{"a":1}`, ".claude.json": "{}"}
	home := scratchHome(t, files)
	require.NoError(t, os.Chmod(filepath.Join(home, ".claude.json"), 0o400))
	plan, err := find(t, home, "claude").Connect(target)
	require.NoError(t, err)
	_, err = plan.Apply(time.Now())
	assert.ErrorContains(t, err, "read-only")
	assert.Equal(t, files, settingsIn(t, home))
}

func TestObstaclesAreNamed(t *testing.T) {
	for _, c := range []struct{ host, path, text, want string }{
		{"pi", ".pi/agent/settings.json", `{"packages":["npm:other","npm:uteke-pi"]}`, "uteke-pi"},
		{"pi", ".pi/agent/settings.json", `{"packages":[{"source":"git:example.org/a/uteke-pi@v1"}]}`, "uteke-pi"},
		{"pi", ".pi/agent/extensions/uteke.ts", "", "uteke-pi"},
		{"claude", ".claude/settings.json", `{"disableAllHooks":true}`, "disableAllHooks"},
		{"claude", ".claude.json", `{"mcpServers":{"tilik":{"url":"http://example.org"}}}`, "another MCP server"},
		{"codex", ".codex/config.toml", "[features]\nhooks = false\n", "hooks off"},
	} {
		plan, err := find(t, scratchHome(t, map[string]string{c.path: c.text}), c.host).Connect(target)
		require.NoError(t, err)
		assert.Contains(t, strings.Join(plan.Obstacles, "\n"), c.want)
	}
}

func TestCodexHooksCountAsWorkingOnceTrusted(t *testing.T) {
	host := find(t, scratchHome(t, nil), "codex")
	connect(t, host, target)
	config := filepath.Join(host.Dir, "config.toml")
	for _, event := range []string{"session_start", "user_prompt_submit", "stop", "session_end"} {
		assert.NotEmpty(t, connect(t, host, target).Obstacles)
		trust := "[hooks.state.'" + host.Dir + "/hooks.json:" + event + ":0:0']\ntrusted_hash = 'sha256:00'\n"
		require.NoError(t, os.WriteFile(config, []byte(peek(config)+trust), 0o600))
	}
	assert.Empty(t, connect(t, host, target).Obstacles)
}

func TestOmpsOwnMemoryIsTurnedOffAndItsHindsightSettingsRead(t *testing.T) {
	home := scratchHome(t, map[string]string{".omp/agent/config.yml": "memory: {backend: 'hindsight'}\n" +
		"hindsight:\n  apiUrl: http://h.example\n  bankId: team\n  bankIdPrefix: acme\n  retainEveryNTurns: 5\n  autoRecall: false\n"})
	host := find(t, home, "omp")
	connect(t, host, target)
	config, err := parseOmp(settingsIn(t, home)[".omp/agent/config.yml"])
	require.NoError(t, err)
	assert.Equal(t, "off", config.Memory.Backend.Value)
	settings, inUse := OmpHindsight(host)
	assert.False(t, inUse)
	assert.Subset(t, settings, map[string]string{
		"HINDSIGHT_API_URL": "http://h.example", "HINDSIGHT_BANK_ID": "acme-team",
		"HINDSIGHT_RETAIN_EVERY_N_TURNS": "5", "HINDSIGHT_AUTO_RECALL": "false",
	})
	settings, _ = OmpHindsight(find(t, scratchHome(t, nil), "omp"))
	assert.Nil(t, settings)
}

func TestLastingPath(t *testing.T) {
	home := scratchHome(t, map[string]string{"cellar/1.0/tilik": "", "both/tilik": "", "both/tilik-agent": "", "bin/keep": ""})
	for _, name := range []string{"cellar/1.0/tilik", "both/tilik-agent"} {
		require.NoError(t, os.Chmod(filepath.Join(home, name), 0o700))
	}
	require.NoError(t, os.Symlink(filepath.Join(home, "cellar/1.0/tilik"), filepath.Join(home, "bin/tilik")))
	t.Setenv("PATH", filepath.Join(home, "bin"))

	for self, want := range map[string]string{"cellar/1.0/tilik": "bin/tilik", "both/tilik": "both/tilik-agent"} {
		got, err := lastingPath(filepath.Join(home, self))
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(home, want), got)
	}
	for _, self := range []string{"/tmp/go-build123/b001/exe/tilik", "/cache/ab/" + strings.Repeat("ab", 32) + "-d/tilik"} {
		_, err := lastingPath(self)
		assert.ErrorContains(t, err, "go install ./...")
	}
}

func FuzzHooksComeAndGoWithoutHarm(f *testing.F) {
	f.Add(usersFiles["claude"][".claude/settings.json"])
	f.Add(` { "hooks" : null , "hooks":{"Stop":[ ]} } `)
	f.Add("")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parseJSON(&document{text: text})
		if err != nil {
			return
		}
		others := func() any {
			top := map[string]string{}
			for _, m := range members(parsed.get()) {
				top[m.key] = m.value.Raw
			}
			delete(top, "hooks")
			return top
		}
		before, file := others(), hookFile{parsed, "claude"}
		if file.put("Stop", hookHandler{Command: file.command(&target)}) != nil {
			return
		}
		require.True(t, gjson.Valid(parsed.text), parsed.text)
		require.NotNil(t, file.find("Stop", file.isOurs))
		file.removeOurs("Stop")
		require.True(t, gjson.Valid(parsed.text), parsed.text)
		require.Equal(t, before, others())
	})
}

func TestDisconnectRemovesOnlyTheFilesThatConnectMade(t *testing.T) {
	for name := range usersFiles {
		home := scratchHome(t, nil)
		connect(t, find(t, home, name), target)
		connect(t, find(t, home, name), Target{Binary: "/moved/tilik"})
		disconnect(t, find(t, home, name))
		assert.Empty(t, settingsIn(t, home), name)
	}
	own := map[string]string{".claude/settings.json": "{}\n"}
	home := scratchHome(t, own)
	connect(t, find(t, home, "claude"), target)
	disconnect(t, find(t, home, "claude"))
	assert.Equal(t, own, settingsIn(t, home))
}
