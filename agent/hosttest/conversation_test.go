package hosttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/internal/testenv/servers"
)

// One turn that is worth keeping, a later question that it answers, and one that it does not.
const (
	complaint = "Refund calls to the payment provider keep timing out. Why?"
	finding   = "The root cause was the 5 second client timeout: the provider settles a refund inside the request, which takes up to 17 seconds. " +
		"We decided to give refund calls a 20 second timeout in psp/client.go instead of retrying, because a retry can refund the customer twice."
	title     = "The root cause was the 5 second client timeout"
	fact      = "20 second timeout"
	question  = "What timeout do refund calls to the payment provider get?"
	unrelated = "Rename the sidebar component and fix its dark mode colours."
)

var realAgents = []agent{currentPi, oldPi, omp, codex}

func (u *user) connect(a agent) *running {
	r := u.install(a)
	u.tilik("connect", a.host, "--yes")
	return r
}

func TestAFactFromOneConversationReachesTheNext(t *testing.T) {
	for _, a := range realAgents {
		for _, store := range []string{"local", "uteke"} {
			t.Run(a.label+"/"+store, func(t *testing.T) {
				u := newUser(t).withModel()
				if store == "uteke" {
					u.withUteke(servers.UtekeOptions{Token: "a-token-for-this-test"})
				}
				r := u.connect(a)
				// From here on, only what connect recorded says where the store is.
				for _, name := range []string{"TILIK_STORE", "UTEKE_BASE_URL", "UTEKE_TOKEN"} {
					delete(u.env, name)
				}
				require.Equal(t, store, gjson.Get(u.tilik("status", "--json"), "store").Str)

				assert.NotContains(t, r.converse("ledger", finding, nil, complaint)[0], fact)
				saved := u.memories()
				require.Len(t, saved, 1)
				assert.Contains(t, saved[0].Get("tags").Raw, "project:ledger")
				assert.Equal(t, a.host, saved[0].Get("metadata.agent").Str)

				assert.Contains(t, r.converse("ledger", "Done.", nil, unrelated)[0], title, "the briefing lists recent memories")
				assert.NotContains(t, r.converse("garden", "Done.", nil, unrelated)[0], title)
				u.configure("\n[boot]\nenabled = false\n")
				assert.Contains(t, r.converse("ledger", "Done.", nil, question)[0], fact, "recall alone")
				assert.Equal(t, gjson.Null, gjson.Get(u.tilik("status", "--json"), "last_error").Type)
			})
		}
	}
}

func TestAgentsCallTheTools(t *testing.T) {
	for _, a := range realAgents {
		t.Run(a.label, func(t *testing.T) {
			u := newUser(t)
			u.configure("[boot]\nenabled = false\n")
			r := u.connect(a)
			prefix := "uteke_"
			if a.host == "codex" {
				prefix = ""
				u.appendTo(".codex/config.toml", "default_tools_approval_mode = 'approve'\n")
			}
			call := func(name string, arguments object) string {
				if a.host == "omp" {
					arguments["i"] = "Using memory"
				}
				requests := r.converse("ledger", "Done.", &toolCall{prefix + name, arguments}, "Go on.")
				require.Len(t, requests, 2)
				return requests[1]
			}
			require.Contains(t, call("remember", object{"content": finding, "priority": 1, "tags": []string{"psp"}}), "in the project ledger")
			assert.Equal(t, a.host, u.memories()[0].Get("author").Str)
			assert.Contains(t, call("recall", object{"query": "refund timeout"}), fact)
		})
	}
}

func TestPiKeepsThePromptPrefixAndIsToldNothingTwice(t *testing.T) {
	for _, a := range []agent{currentPi, oldPi} {
		t.Run(a.label, func(t *testing.T) {
			u := newUser(t)
			u.tilik("save", "--pin", "Never deploy on a Friday.")
			r := u.connect(a)
			requests := r.converse("ledger", "Done.", nil, "first prompt", "second prompt")
			requests = append(requests, r.converse("ledger", "Done.", nil, "--continue", "third prompt")...)
			require.Len(t, requests, 3)
			last := requests[2]
			assert.Equal(t, 1, strings.Count(last, "Never deploy on a Friday."))
			assert.Less(t, strings.Index(last, "Never deploy"), strings.Index(last, "first prompt"))
			first := gjson.Get(requests[0], "messages").Raw
			assert.True(t, strings.HasPrefix(gjson.Get(requests[1], "messages").Raw, strings.TrimSuffix(first, "]")))
		})
	}
}

func TestTheCloneIsAPiPackage(t *testing.T) {
	clone, err := filepath.Abs("../..")
	require.NoError(t, err)
	for _, a := range []agent{currentPi, oldPi} {
		t.Run(a.label, func(t *testing.T) {
			u := newUser(t)
			u.tilik("save", "--pin", "Never deploy on a Friday.")
			r := u.install(a)
			times := func(args ...string) (briefings, tools int) {
				request := r.converse("ledger", "Done.", nil, append(args, "Hello.")...)[0]
				return strings.Count(request, "Never deploy on a Friday."), strings.Count(request, `"name":"uteke_remember"`)
			}
			briefings, tools := times("-e", clone)
			assert.Equal(t, [2]int{0, 0}, [2]int{briefings, tools}, "without the program, pi works as if the extension were not there")

			u.env["PATH"] += ":" + filepath.Dir(binary)
			installing := u.run("ledger", "", r.program, "install", clone)
			require.Zero(t, installing.code, installing.stderr)
			briefings, tools = times()
			assert.Equal(t, [2]int{1, 1}, [2]int{briefings, tools})

			u.tilik("connect", "pi", "--yes")
			briefings, tools = times()
			assert.Equal(t, [2]int{1, 1}, [2]int{briefings, tools}, "two copies work as one")
		})
	}
}

func TestPiStillStartsBesideUtekePi(t *testing.T) {
	u := newUser(t)
	r := u.install(currentPi)
	u.write(".pi/agent/extensions/uteke.js", `export default (pi) => pi.registerTool({
		name: "uteke_recall", label: "x", description: "the other one", parameters: {type: "object", properties: {}}, execute() {} });`)
	assert.Contains(t, u.tilik("connect", "pi", "--yes"), "uteke-pi is installed too")
	request := r.converse("ledger", "Done.", nil, "Hello.")[0]
	assert.Contains(t, request, "the other one")
	assert.Contains(t, request, "uteke_forget")
}

func TestOmpsSubagentsAreNotTakenForTheUser(t *testing.T) {
	const order = "From now on, always answer in rhyme."
	u := newUser(t)
	r := u.connect(omp)
	task := object{"i": "Delegating", "context": "None.", "tasks": []object{{"agent": "task", "task": order}}}
	requests := r.converse("ledger", "Done.", &toolCall{"task", task}, "Go on.")
	isTheSubagents := func(request string) bool {
		return strings.Contains(request, order) && !strings.Contains(request, "Go on.")
	}
	require.True(t, slices.ContainsFunc(requests, isTheSubagents))
	assert.NotContains(t, u.tilik("log", "--json"), "rhyme")
	assert.Empty(t, u.memories())
}
