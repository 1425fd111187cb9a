package hosttest

import (
	"maps"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/internal/testenv/servers"
)

// event builds an event as Claude Code documents it. Claude Code itself is never run.
func (u *user) event(name, conversation string, fields object) string {
	event := object{"session_id": conversation, "transcript_path": "/nowhere.jsonl", "cwd": u.project("ledger"), "hook_event_name": name}
	maps.Copy(event, fields)
	return encode(event)
}

// injected checks that the hook succeeded and printed one answer of the hosts' shape or nothing, and returns its context.
func injected(t testing.TB, result result) string {
	t.Helper()
	require.Zero(t, result.code, result.stderr)
	if result.stdout == "" {
		return ""
	}
	require.True(t, gjson.Valid(result.stdout), result.stdout)
	require.JSONEq(t, `["hookSpecificOutput"]`, gjson.Get(result.stdout, "@keys").Raw)
	require.JSONEq(t, `["hookEventName","additionalContext"]`, gjson.Get(result.stdout, "hookSpecificOutput.@keys").Raw)
	return gjson.Get(result.stdout, "hookSpecificOutput.additionalContext").Str
}

// fire runs the command that connect put in Claude Code's settings, as Claude Code would.
func (u *user) fire(name, conversation string, fields object) string {
	u.t.Helper()
	settings, err := os.ReadFile(u.path(".claude/settings.json"))
	require.NoError(u.t, err)
	command := gjson.GetBytes(settings, "hooks."+name+".0.hooks.0.command").Str
	require.NotEmpty(u.t, command)
	result := u.run("elsewhere", u.event(name, conversation, fields), "sh", "-c", command)
	require.Empty(u.t, result.stderr)
	return injected(u.t, result)
}

func withClaude(u *user) *user {
	u.tilik("connect", "claude", "--yes")
	return u
}

func TestClaudeCodesDocumentedEvents(t *testing.T) {
	u := withClaude(newUser(t).withModel())
	u.fire("SessionStart", "one", object{"source": "startup"})
	assert.Empty(t, u.fire("UserPromptSubmit", "one", object{"prompt": complaint}))
	assert.Empty(t, u.fire("Stop", "one", object{"last_assistant_message": finding, "stop_hook_active": false}))
	assert.Empty(t, u.fire("SessionEnd", "one", object{"reason": "other"}))
	require.Len(t, u.memories(), 1)

	preview := gjson.Get(u.tilik("recall", "--json", question), "block").Str
	assert.Contains(t, preview, fact)
	assert.Equal(t, preview, u.fire("UserPromptSubmit", "two", object{"prompt": question}), "the hook injects the bytes that the preview shows")
	assert.Empty(t, u.fire("UserPromptSubmit", "two", object{"prompt": question}), "once in a conversation")
	assert.EqualValues(t, 1, u.memories()[0].Get("recall_count").Int())
	assert.Empty(t, u.fire("UserPromptSubmit", "three", object{"prompt": unrelated, "cwd": u.project("garden")}))
	assert.Empty(t, u.fire("UserPromptSubmit", "four", object{"prompt": question, "agent_id": "a1"}), "a subagent's context is not the conversation's")

	assert.Contains(t, u.fire("SessionStart", "five", object{"source": "startup"}), title)
	assert.Empty(t, u.fire("SessionStart", "five", object{"source": "resume"}))
	assert.Empty(t, u.fire("SessionStart", "six", object{"source": "fork"}))
	assert.Contains(t, u.fire("SessionStart", "five", object{"source": "compact"}), title)

	u.env["CLAUDE_PROJECT_DIR"] = u.project("ledger")
	assert.Equal(t, preview, u.fire("UserPromptSubmit", "seven", object{"prompt": question, "cwd": u.home}), "the agent has wandered off")
}

func TestAPreferenceIsTakenFromThePromptThatStopLacks(t *testing.T) {
	u := newUser(t)
	u.configure("[recall]\nwhen = 'never'\n")
	withClaude(u)
	u.fire("UserPromptSubmit", "one", object{"prompt": "From now on, always use pnpm and never npm in this repository."})
	u.fire("Stop", "one", object{"last_assistant_message": "Understood."})
	assert.Contains(t, u.tilik("list"), "always use pnpm")
}

func TestARuleOutlastsAnInterruptionAndAWrapperFiresNoTrigger(t *testing.T) {
	u := withClaude(newUser(t))
	u.tilik("save", "--tags", "trigger:kafka", "Consumers commit by hand.")
	u.fire("UserPromptSubmit", "one", object{"prompt": "From now on always use pnpm in this repo."})
	assert.Empty(t, u.fire("UserPromptSubmit", "one", object{"prompt": "<system-reminder>The user opened kafka.go</system-reminder>\nbump the version"}))
	u.fire("Stop", "one", object{"last_assistant_message": "Done."})
	assert.Contains(t, u.tilik("list"), "always use pnpm")
}

func TestRecallOnTheFirstTurnOnlyStartsOverAfterCompaction(t *testing.T) {
	u := newUser(t).withModel()
	u.configure("[recall]\nwhen = 'first'\n[boot]\nenabled = false\n")
	withClaude(u).tilik("save", finding)
	assert.Empty(t, u.fire("UserPromptSubmit", "one", object{"prompt": unrelated}))
	assert.Empty(t, u.fire("UserPromptSubmit", "one", object{"prompt": question}))
	assert.Empty(t, u.fire("SessionStart", "one", object{"source": "compact"}))
	assert.Contains(t, u.fire("UserPromptSubmit", "one", object{"prompt": question}), fact)
}

func TestAutosaveCanBeSwitchedOff(t *testing.T) {
	u := withClaude(newUser(t))
	u.env["UTEKE_AUTOSAVE"] = "false"
	u.fire("UserPromptSubmit", "one", object{"prompt": complaint})
	u.fire("Stop", "one", object{"last_assistant_message": finding})
	assert.Empty(t, u.memories())
}

func TestStopDeliversTheOutboxAndTheCounts(t *testing.T) {
	u := newUser(t).withModel()
	server := u.withUteke(servers.UtekeOptions{})
	withClaude(u).fire("UserPromptSubmit", "one", object{"prompt": complaint})
	server.Kill()
	assert.Empty(t, injected(t, u.run("ledger", u.event("Stop", "one", object{"last_assistant_message": finding}), binary, "hook")))
	require.NoError(t, server.Start())
	// Another machine has no outbox to deliver and no counts of its own, so it sees just what the server has.
	other := newUser(t)
	other.env["TILIK_STORE"], other.env["UTEKE_BASE_URL"] = "uteke", server.URL
	assert.Empty(t, other.memories())

	u.fire("Stop", "two", object{"last_assistant_message": "Done."})
	require.Len(t, other.memories(), 1)
	assert.Contains(t, u.fire("UserPromptSubmit", "two", object{"prompt": question}), fact)
	u.fire("Stop", "two", object{"last_assistant_message": "Done."})
	assert.EqualValues(t, 1, other.memories()[0].Get("recall_count").Int())
}

func TestOffSilencesEverything(t *testing.T) {
	u := newUser(t)
	u.env["TILIK_STORE"] = "OFF"
	u.write(".config/tilik/config.toml", "broken = ")
	for _, input := range []string{u.event("UserPromptSubmit", "one", object{"prompt": question}), "{"} {
		assert.Equal(t, result{}, u.run("ledger", input, binary, "hook", "--agent", "pi"))
	}
	assert.NoDirExists(t, u.path(".local"))

	u.write(".config/tilik/config.toml", "")
	assert.Empty(t, u.mcp().tools())
	assert.NotContains(t, u.run("ledger", `{"op":"tools"}`, binary, "extension").stdout, "uteke_")
}

func TestConnectAsksFirstAndKeepsTheTokenOutOfSight(t *testing.T) {
	const token = "plain-looking-words"
	u := newUser(t)
	u.withUteke(servers.UtekeOptions{Token: token})
	u.env["UTEKE_NAMESPACE"] = "team"
	u.write(".claude/keep", "")

	assert.Contains(t, u.run("ledger", "y\n", binary, "connect").stderr, "--yes", "only a terminal is asked")
	dryRun := u.tilik("connect", "--dry-run")
	assert.Contains(t, dryRun, "stores.uteke.token = ")
	assert.NotContains(t, dryRun+u.tilik("connect", "--dry-run", "--json"), token)
	assert.NoFileExists(t, u.path(".claude/settings.json"))
	assert.NoDirExists(t, u.path(".config"))

	assert.Contains(t, u.tilik("connect", "--yes"), "claude: connected")
	assert.Contains(t, u.tilik("connect", "claude"), "already connected")
	config := u.path(".config/tilik/config.toml")
	recorded, err := os.ReadFile(config)
	require.NoError(t, err)
	assert.Contains(t, string(recorded), token)
	assert.Contains(t, string(recorded), "team")
	info, err := os.Stat(config)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	u.withUteke(servers.UtekeOptions{})
	u.tilik("connect", "--yes")
	recorded, err = os.ReadFile(config)
	require.NoError(t, err)
	assert.NotContains(t, string(recorded), token, "a token must not follow the URL to another server")

	assert.Contains(t, u.tilik("disconnect", "--yes"), "claude: disconnected")
}
