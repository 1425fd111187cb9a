package hosttest

import (
	"regexp"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv/servers"
)

// client is the official SDK's client on `tilik mcp`.
type client struct {
	*user
	session *mcp.ClientSession
}

func (u *user) mcp(flags ...string) client {
	transport := &mcp.CommandTransport{Command: u.command("ledger", binary, append([]string{"mcp"}, flags...)...)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "some-editor", Version: "1"}, nil).Connect(u.t.Context(), transport, nil)
	require.NoError(u.t, err)
	u.t.Cleanup(func() { assert.NoError(u.t, session.Close()) })
	return client{u, session}
}

// tools maps each tool's name to whether it only reads.
func (c client) tools() map[string]bool {
	listed, err := c.session.ListTools(c.t.Context(), nil)
	require.NoError(c.t, err)
	tools := map[string]bool{}
	for _, tool := range listed.Tools {
		tools[tool.Name] = tool.Annotations.ReadOnlyHint
	}
	return tools
}

func (c client) call(name string, arguments object, wantError bool) string {
	c.t.Helper()
	result, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(c.t, err)
	text := result.Content[0].(*mcp.TextContent).Text
	require.Equal(c.t, wantError, result.IsError, "%s: %s", name, text)
	return text
}

func (c client) ok(name string, arguments object) string {
	c.t.Helper()
	return c.call(name, arguments, false)
}

func (c client) fails(name string, arguments object) string {
	c.t.Helper()
	return c.call(name, arguments, true)
}

func idIn(text string) string { return regexp.MustCompile(`\b[0-9a-f]{8}\b`).FindString(text) }

// useEveryTool takes one memory through its whole life, and returns its id.
func useEveryTool(c client) string {
	id := idIn(c.ok("remember", object{"content": finding, "priority": 0, "when": "before touching refunds", "expires_at": "2099-01-31"}))
	assert.Equal(c.t, "some-editor", c.memories()[0].Get("author").Str)
	assert.Contains(c.t, c.ok("recall", object{"query": "refund timeout"}), id)
	c.ok("alias", object{"id": id, "name": "refunds/timeout"})
	c.ok("update", object{"id": "refunds/timeout", "old_string": fact, "new_string": "25 second timeout"})
	c.ok("triggers", object{"action": "add", "id": id, "keywords": []string{"Chargeback"}})
	assert.Contains(c.t, c.ok("triggers", object{"action": "list"}), "chargeback")
	assert.Contains(c.t, c.ok("boot", nil), id)
	read := c.ok("read", object{"id": id})
	for _, want := range []string{"25 second timeout", "priority 0", "before touching refunds", "until 2099-01-31"} {
		assert.Contains(c.t, read, want)
	}
	assert.EqualValues(c.t, 1, c.memories()[0].Get("access_count").Int())
	c.ok("forget", object{"id": id, "reason": "wrong"})
	assert.Empty(c.t, c.memories())
	return id
}

func TestAnMCPClientListsAndCallsEveryTool(t *testing.T) {
	for _, store := range []string{"local", "uteke"} {
		t.Run(store, func(t *testing.T) {
			u := newUser(t)
			if store == "uteke" {
				u.withUteke(servers.UtekeOptions{})
			}
			c := u.mcp()
			assert.Equal(t, map[string]bool{
				"recall": true, "read": true, "boot": true,
				"remember": false, "update": false, "forget": false, "alias": false, "triggers": false,
			}, c.tools())

			id := useEveryTool(c)
			assert.Contains(t, u.tilik("review"), id, "the user sees what the agent did")
		})
	}
}

func TestReadOnlyGatesToolByTool(t *testing.T) {
	for _, gate := range []string{"flag", "token"} {
		t.Run(gate, func(t *testing.T) {
			u := newUser(t)
			flags := []string{"--read-only"}
			if gate == "token" {
				u.withUteke(servers.UtekeOptions{Token: "writer", ReadOnlyToken: "reader"})
			}
			id := idIn(u.tilik("save", finding))
			if gate == "token" {
				u.env["UTEKE_TOKEN"], flags = "reader", nil
			}
			c := u.mcp(flags...)
			assert.Contains(t, c.ok("recall", object{"query": "refund timeout"}), fact)
			assert.Contains(t, c.ok("read", object{"id": id}), fact)
			c.ok("boot", nil)
			c.ok("triggers", object{"action": "list"})
			for name, arguments := range map[string]object{
				"remember": {"content": "Something else."},
				"update":   {"id": id, "append": "More."},
				"forget":   {"id": id},
				"alias":    {"id": id, "name": "refunds"},
				"triggers": {"action": "add", "id": id, "keywords": []string{"psp"}},
			} {
				assert.Contains(t, c.fails(name, arguments), "read-only", name)
			}
			require.Len(t, u.memories(), 1)
			assert.Equal(t, finding, u.memories()[0].Get("content").Str)
		})
	}
}

func TestRememberDuringAnOutageArrivesOnceAfterIt(t *testing.T) {
	u := newUser(t)
	server := u.withUteke(servers.UtekeOptions{})
	c := u.mcp()
	server.Kill()
	assert.Contains(t, c.ok("remember", object{"content": finding}), "waits on this machine")
	c.fails("recall", object{"query": "refund"})
	require.NoError(t, server.Start())

	// A client without hooks has only the tools to deliver the outbox.
	assert.Contains(t, c.ok("recall", object{"query": "refund timeout"}), fact)
	assert.Len(t, u.memories(), 1)
}

func TestTheServerFollowsTheConfig(t *testing.T) {
	u := newUser(t)
	delete(u.env, "TILIK_STORE")
	u.write(".config/tilik/config.toml", "store = [")
	c := u.mcp()
	assert.Contains(t, c.fails("boot", nil), "config.toml, line 1")

	u.write(".config/tilik/config.toml", "store = 'local'\n")
	c.ok("remember", object{"content": finding})
	u.write(".config/tilik/config.toml", "store = 'other'\n[stores.other]\nkind = 'local'\n")
	assert.NotContains(t, c.ok("recall", object{"query": "refund timeout"}), fact)
}
