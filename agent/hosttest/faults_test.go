package hosttest

import (
	"database/sql"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	_ "modernc.org/sqlite"

	"tilik/engine/failures"
)

const (
	dataDir     = ".local/share/tilik"
	storeFile   = dataDir + "/memories.db"
	journalFile = dataDir + "/memories.journal.db"
)

// withServer makes the store a server that misbehaves, and gives it far longer than the hook's deadline.
func (u *user) withServer(handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	u.t.Cleanup(server.Close)
	u.env["TILIK_STORE"], u.env["UTEKE_BASE_URL"], u.env["UTEKE_TIMEOUT_MS"] = "uteke", server.URL, "3600000"
	return server
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// lock holds a database until the test ends, against readers too.
func (u *user) lock(name string) {
	db, err := sql.Open("sqlite", "file:"+u.path(name)+"?_pragma=locking_mode(EXCLUSIVE)&_txlock=exclusive")
	require.NoError(u.t, err)
	tx, err := db.Begin()
	require.NoError(u.t, err)
	u.t.Cleanup(func() { _, _ = tx.Rollback(), db.Close() })
}

func (u *user) failures() []failures.Failure {
	return failures.Recent(u.path(dataDir), u.env["TILIK_STORE"])
}

func (u *user) wholeConversation() []string {
	return []string{
		u.event("SessionStart", "one", object{"source": "startup"}),
		u.event("UserPromptSubmit", "one", object{"prompt": complaint}),
		u.event("Stop", "one", object{"last_assistant_message": finding}),
		u.event("SessionEnd", "one", nil),
	}
}

// A fault that hangs lasts as long as the test, so a hook that returns has kept a deadline of its own.
func TestTheHookOutlivesEveryFaultAndRecordsIt(t *testing.T) {
	garbage := strings.Repeat("not a database ", 1000)
	for name, cause := range map[string]func(*user){
		"store down":  func(u *user) { u.withServer(hang).Close() },
		"store hangs": func(u *user) { u.withServer(hang) },
		"store says 500": func(u *user) {
			u.withServer(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "oops", http.StatusInternalServerError) })
		},
		"store talks garbage": func(u *user) {
			u.withServer(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>\x1b[2J") })
		},
		"store locked":    func(u *user) { u.lock(storeFile) },
		"journal locked":  func(u *user) { u.lock(journalFile) },
		"store corrupt":   func(u *user) { u.write(storeFile, garbage) },
		"journal corrupt": func(u *user) { u.write(journalFile, garbage) },
		"config broken":   func(u *user) { u.write(".config/tilik/config.toml", "store = [") },
		"variable broken": func(u *user) { u.env["UTEKE_RECALL_LIMIT"] = "many" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			u.tilik("save", "The staging database listens on port 5433.")
			delete(u.env, "TILIK_DEADLINE_MS")
			cause(u)
			for _, event := range u.wholeConversation() {
				injected(t, u.run("ledger", event, binary, "hook"))
			}
			require.NotEmpty(t, u.failures())
			assert.NotContains(t, u.failures()[0].Message, "crashed")
			assert.NotZero(t, u.run("ledger", "", "sh", "-c", `UTEKE_TIMEOUT_MS=300 TILIK_DEADLINE_MS=300 "$0" doctor`, binary).code)
		})
	}
}

func TestTheHookOnAFullDisk(t *testing.T) {
	u := newUser(t)
	u.tilik("save", "The staging database listens on port 5433.")
	for _, event := range u.wholeConversation()[:3] {
		// With no room for a single byte in any file, every write fails as on a full disk.
		result := u.run("ledger", event, "sh", "-c", `ulimit -f 0; exec "$0" hook`, binary)
		injected(t, result)
		assert.Contains(t, result.stderr, "tilik: ")
	}
	assert.Len(t, u.memories(), 1)
}

func TestRecallGoesOnWhenAProjectsNameCannotBeWrittenDown(t *testing.T) {
	u := newUser(t)
	u.tilik("save", "--project", "ledger", "--tags", "trigger:staging", "The staging database listens on port 5433.")
	require.NoError(t, os.Mkdir(u.path(dataDir+"/projects.json.lock"), 0o700))
	result := u.run("ledger", u.event("UserPromptSubmit", "one", object{"prompt": "is staging up?"}), binary, "hook")
	assert.Contains(t, injected(t, result), "5433")
	assert.Equal(t, "binding the project's name", u.failures()[0].During)
}

func TestTheHookWithBadInput(t *testing.T) {
	prompt := func(text string) string { return `{"hook_event_name":"UserPromptSubmit","prompt":"` + text + `"}` }
	for name, c := range map[string]struct {
		args         []string
		input, cause string
	}{
		"empty":          {nil, "", "sent nothing"},
		"cut off":        {nil, `{"hook_event_name":"Stop`, "did not send a JSON event"},
		"wrong type":     {nil, `{"hook_event_name":"UserPromptSubmit","prompt":7}`, "did not send a JSON event"},
		"50 MB":          {nil, prompt(strings.Repeat("word ", 10_000_000)), "limit of 16 MiB"},
		"bad flag":       {[]string{"--frobnicate"}, prompt("hello"), "unknown flag"},
		"flag cut short": {[]string{"--agent"}, prompt("hello"), "needs an argument"},
		"unknown event":  {nil, `{"hook_event_name":"PreToolUse"}`, ""},
		"BOM and CRLF":   {nil, "\ufeff" + prompt("hello") + "\r\n", ""},
		"10 MB":          {nil, prompt(strings.Repeat("word ", 2_000_000)), ""},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			assert.Empty(t, injected(t, u.run("ledger", c.input, binary, append([]string{"hook"}, c.args...)...)))
			if c.cause == "" {
				assert.Empty(t, u.failures())
			} else {
				assert.Contains(t, gjson.Get(u.tilik("status", "--json"), "last_error.what").Str, c.cause)
			}
		})
	}
}

func TestTheHookDoesNotWaitForItsInputToClose(t *testing.T) {
	u := newUser(t)
	u.tilik("save", "--pin", "Never deploy on a Friday.")
	send := func(input string) result {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		defer reader.Close()
		defer writer.Close()
		_, err = writer.WriteString(input)
		require.NoError(t, err)
		cmd := u.command("ledger", binary, "hook")
		cmd.Stdin = reader
		return u.finish(cmd)
	}
	assert.Contains(t, injected(t, send(u.event("SessionStart", "one", nil))), "Friday")

	u.env["TILIK_DEADLINE_MS"] = "1000"
	assert.Empty(t, injected(t, send(`{"hook_event_name":`)))
	assert.Equal(t, "reading the event", u.failures()[0].During)
}

func TestAfterOneTimeoutLaterPromptsDoNotEachWait(t *testing.T) {
	u := newUser(t)
	var well atomic.Bool
	u.withServer(func(w http.ResponseWriter, r *http.Request) {
		if well.Load() {
			_, _ = io.WriteString(w, "[]")
		} else {
			hang(w, r)
		}
	})
	prompt := func() result {
		return u.run("ledger", u.event("UserPromptSubmit", "one", object{"prompt": complaint}), binary, "hook")
	}
	u.env["TILIK_DEADLINE_MS"] = "1500"
	assert.Contains(t, prompt().stderr, "1.5s")

	u.env["TILIK_DEADLINE_MS"] = "60000"
	assert.Contains(t, prompt().stderr, "300ms")
	assert.Contains(t, u.run("ledger", u.event("Stop", "one", object{"last_assistant_message": finding}), binary, "hook").stderr, "600ms")

	well.Store(true)
	for tries := 0; prompt().stderr != ""; tries++ { // a busy machine may miss the brief deadline
		require.Less(t, tries, 20)
	}
	well.Store(false)
	u.env["TILIK_DEADLINE_MS"] = "1500"
	assert.Contains(t, prompt().stderr, "1.5s", "one quick answer has ended the back-off")
}
