package hosttest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/internal/testenv/servers"
)

func TestOnHindsight(t *testing.T) {
	const token = "plain-looking-words"
	server := servers.Hindsight(t, servers.HindsightOptions{Token: token, MockLLM: true})
	ompsOwn := "memory:\n  backend: hindsight\nhindsight:\n  apiUrl: " + server.URL + "\n  apiToken: " + token + "\n"
	onHindsight := func(t *testing.T, bank string) *user {
		u := newUser(t)
		u.env["TILIK_STORE"], u.env["HINDSIGHT_API_URL"], u.env["HINDSIGHT_API_TOKEN"], u.env["HINDSIGHT_BANK_ID"] = "hindsight", server.URL, token, bank
		return u
	}
	inBank := func(u *user, bank string) string { return u.tilik("list", "--namespace", bank) }

	t.Run("connect omp takes over its settings and its memory", func(t *testing.T) {
		u := newUser(t)
		delete(u.env, "TILIK_STORE")
		r := u.install(omp)
		u.appendTo(".omp/agent/config.yml", ompsOwn+"  bankId: team\n  scoping: per-project\n")
		assert.NotContains(t, u.tilik("connect", "omp", "--yes"), token)
		assert.Contains(t, u.tilik("connect", "omp"), "already connected")

		r.converse("garden", finding, nil, complaint)
		assert.Contains(t, inBank(u, "team-garden"), title)
		request := r.converse("garden", "Done.", nil, question)[0]
		assert.Contains(t, request, title)
		assert.NotContains(t, request, `"name":"retain"`, "omp's own memory is off")
		assert.Contains(t, request, `"name":"uteke_reflect"`)
	})

	t.Run("--yes does not replace a chosen store", func(t *testing.T) {
		u := newUser(t)
		delete(u.env, "TILIK_STORE")
		u.configure("store = 'local'\n")
		u.appendTo(".omp/agent/config.yml", ompsOwn)
		u.tilik("connect", "omp", "--yes")
		assert.Equal(t, "local", gjson.Get(u.tilik("status", "--json"), "store").Str)
		u.tilik("connect", "omp", "--yes", "--store", "hindsight")
		assert.Equal(t, "hindsight", gjson.Get(u.tilik("status", "--json"), "store").Str)
		assert.Empty(t, u.failing())
	})

	t.Run("tools", func(t *testing.T) {
		server.Empty(t)
		c := onHindsight(t, "tools").mcp()
		assert.True(t, c.tools()["reflect"])
		useEveryTool(c)
		assert.Contains(t, c.ok("reflect", object{"query": question}), "The server's answer")
	})

	t.Run("the tail of a transcript is retained when the conversation ends", func(t *testing.T) {
		u := onHindsight(t, "transcripts")
		u.env["HINDSIGHT_RETAIN_MODE"] = "full-session"
		withClaude(u).fire("UserPromptSubmit", "one", object{"prompt": complaint})
		u.fire("Stop", "one", object{"last_assistant_message": finding})
		assert.Empty(t, inBank(u, "transcripts"))
		u.fire("SessionEnd", "one", nil)
		for started := time.Now(); inBank(u, "transcripts") == ""; time.Sleep(200 * time.Millisecond) {
			require.Less(t, time.Since(started), patience)
		}
	})
}
