package hosttest

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// remote is a pi in RPC mode, which shows what its screen would.
type remote struct {
	*running
	input  io.Writer
	output *bufio.Reader
	footer string
	notice string
}

func (r *running) remote() *remote {
	cmd := r.command("ledger", r.program, "--provider", "mock", "--model", "m", "--mode", "rpc")
	input, err := cmd.StdinPipe()
	require.NoError(r.t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(r.t, err)
	require.NoError(r.t, cmd.Start())
	r.t.Cleanup(func() {
		input.Close()
		_, _ = io.Copy(io.Discard, output)
		assert.NoError(r.t, cmd.Wait())
	})
	return &remote{running: r, input: input, output: bufio.NewReader(output)}
}

// send reads up to a line of the given type.
func (p *remote) send(request object, until string) {
	p.t.Helper()
	fmt.Fprintln(p.input, encode(request))
	for {
		text, err := p.output.ReadString('\n')
		require.NoError(p.t, err)
		line := gjson.Parse(text)
		require.NotEqual(p.t, "extension_error", line.Get("type").Str, text)
		require.NotEqual(p.t, gjson.False, line.Get("success").Type, text)
		switch line.Get("method").Str {
		case "setStatus":
			p.footer = line.Get("statusText").Str
		case "notify":
			p.notice = line.Get("message").Str
		}
		if line.Get("type").Str == until {
			return
		}
	}
}

func (p *remote) slash(command string) string {
	p.t.Helper()
	p.send(object{"type": "prompt", "message": command}, "response")
	return p.notice
}

// ask returns the request that a prompt made of the model.
func (p *remote) ask(prompt, answer string) string {
	p.t.Helper()
	p.model.script(answer, nil)
	p.send(object{"type": "prompt", "message": prompt, "streamingBehavior": "followUp"}, "agent_end")
	p.send(object{"type": "get_state"}, "response")
	return p.model.received()[0]
}

func TestPiCommandsAndFooter(t *testing.T) {
	for _, a := range []agent{currentPi, oldPi} {
		t.Run(a.label, func(t *testing.T) {
			u := newUser(t).withModel()
			pi := u.connect(a).remote()

			assert.Contains(t, pi.slash("/uteke-save The staging database listens on port 5433. --tags db, ops"), "Saved as")
			saved := u.memories()[0]
			assert.Equal(t, "The staging database listens on port 5433.", saved.Get("content").Str)
			assert.ElementsMatch(t, []any{"project:ledger", "db", "ops"}, saved.Get("tags").Value())
			assert.Equal(t, "human", saved.Get("author_type").Str)
			assert.Contains(t, pi.slash("/uteke-recall staging port"), "5433")
			assert.Contains(t, pi.slash("/uteke-recall"), "say what to look for")
			assert.Contains(t, pi.slash("/uteke"), "1 memory")

			const prompt = "Which port does the staging database listen on?"
			assert.Contains(t, pi.slash("/uteke-off"), "recall off, auto-save off")
			assert.NotContains(t, pi.ask(prompt, finding), "5433")
			assert.NotContains(t, u.tilik("log"), "Which port", "a prompt is not even logged while memory is off")

			pi.slash("/uteke-on")
			assert.Contains(t, pi.slash("/uteke-autosave"), "recall on, auto-save off")
			assert.Contains(t, pi.ask(prompt, finding), "5433")
			assert.Contains(t, pi.footer, "recalled 1: The staging database")
			assert.Len(t, u.memories(), 1)

			pi.slash("/uteke-autosave")
			pi.ask(complaint, finding)
			assert.Contains(t, pi.footer, "saved: ")
			assert.Len(t, u.memories(), 2)
		})
	}
}

func TestPiIsBriefedAgainAfterCompactionAndInANewSession(t *testing.T) {
	for _, a := range []agent{currentPi, oldPi} {
		t.Run(a.label, func(t *testing.T) {
			const rule = "Never deploy on a Friday."
			u := newUser(t)
			u.tilik("save", "--pin", rule)
			pi := u.connect(a).remote()
			pi.ask("first prompt", "Done.")
			pi.ask("second prompt", "Done.")
			for _, step := range []string{"compact", "new_session"} {
				pi.send(object{"type": step}, "response")
				request := pi.ask("next prompt", "Done.")
				assert.NotContains(t, request, "first prompt", step)
				assert.Equal(t, 1, strings.Count(request, rule), step)
				assert.Equal(t, 1, strings.Count(request, `"name":"uteke_remember"`), step)
			}
		})
	}
}
