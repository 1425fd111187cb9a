//go:build dev

package main

import (
	"bufio"
	"cmp"
	_ "embed" // the stand-in for pi
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"tilik/agent/extension"
	"tilik/bench/corpus"
)

const piOwnTime = "pi: prompt, less the hook's own time"

//go:embed pihost.mjs
var piHost []byte

func hostFeatures() []feature {
	recall := func(s *site, n int) map[string]any { return map[string]any{"query": s.question(n)} }
	remember := func(s *site, n int) map[string]any { return map[string]any{"content": s.fresh(n)} }
	about := func(arguments func(n int) map[string]any) func(*site, int) map[string]any {
		return func(s *site, n int) map[string]any {
			ids, _ := s.newestIDs() // without one, the call fails
			all := arguments(n)
			all["id"] = ids[1]
			return all
		}
	}
	return []feature{
		{name: "MCP: start and list tools", start: simply(func(s *site, _ int) (float64, error) {
			return timed(func() error {
				session, err := s.connectMCP()
				if err != nil {
					return err
				}
				_, err = session.ListTools(s.ctx, nil)
				return errors.Join(err, session.Close())
			})
		})},
		{name: "MCP: `recall`", on: everywhere, start: callingMCP("recall", recall)},
		{name: "MCP: `boot`", start: callingMCP("boot", func(*site, int) map[string]any { return map[string]any{} })},
		{name: "MCP: `remember`", start: callingMCP("remember", remember)},
		{name: "MCP: `read`", start: callingMCP("read", about(func(int) map[string]any { return map[string]any{} }))},
		{name: "MCP: `update`", start: callingMCP("update", about(func(n int) map[string]any { return map[string]any{"content": corpus.Aside(n)} }))},
		{name: "MCP: `alias`", start: callingMCP("alias", about(func(n int) map[string]any {
			return map[string]any{"name": "marked", "remove": n%2 == 0}
		}))},
		{name: "MCP: `triggers`, the list", start: callingMCP("triggers", func(*site, int) map[string]any { return map[string]any{"action": "list"} })},
		{name: "MCP: `forget`", start: callingMCP("forget", func(s *site, n int) map[string]any {
			saved, _ := s.run(s.fresh(n), "save", "--json", "-")
			return map[string]any{"id": gjson.Get(saved, "id").Str}
		})},
		{name: "pi: prompt", start: inPi(func(s *site, pi *piSession, n int) (float64, error) { return pi.prompt(n, s.question(n)) })},
		{name: piOwnTime, on: only(embeddedUsual), careful: true, start: inPi(func(s *site, pi *piSession, n int) (float64, error) {
			whole, err := pi.prompt(n, s.question(n))
			hook, hookErr := s.hook(s.promptEvent(s.next(), s.question(n)), true)
			return whole - hook, cmp.Or(err, hookErr)
		})},
		{name: "pi: end of a turn, skipped", on: only(embeddedUsual, embeddedLarge), start: inPi(func(_ *site, pi *piSession, n int) (float64, error) {
			_, answer := corpus.Turn(n, false)
			message := map[string]any{"role": "assistant", "stopReason": "stop", "content": answer}
			took, _, err := pi.send(n, "agent_end", map[string]any{"messages": []any{message}})
			return took, err
		})},
		{name: "pi: `uteke_recall`", start: inPi(func(s *site, pi *piSession, n int) (float64, error) {
			took, _, err := pi.send(n, "uteke_recall", recall(s, n))
			return took, err
		})},
	}
}

func (s *site) connectMCP() (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil)
	return client.Connect(s.ctx, &mcp.CommandTransport{Command: s.command("tilik-agent", "mcp")}, nil)
}

func callingMCP(tool string, arguments func(*site, int) map[string]any) func(*site) (series, error) {
	return func(s *site) (series, error) {
		session, err := s.connectMCP()
		if err != nil {
			return series{}, err
		}
		return series{end: session.Close, run: func(int) (float64, error) {
			call := &mcp.CallToolParams{Name: tool, Arguments: arguments(s, s.next())}
			return timed(func() error {
				reply, err := session.CallTool(s.ctx, call)
				if err == nil && reply.IsError {
					return errors.New(toJSON(reply.Content))
				}
				return err
			})
		}}, nil
	}
}

// piSession is the real extension in Node, driven by pihost.mjs.
type piSession struct{ *bufio.ReadWriter }

func inPi(run func(s *site, pi *piSession, n int) (float64, error)) func(*site) (series, error) {
	return func(s *site) (series, error) {
		host := filepath.Join(s.home.Dir, "pihost.mjs")
		source := extension.Install{Binary: filepath.Join(s.dir, "tilik-agent"), Agent: "pi"}.Source()
		err := errors.Join(os.WriteFile(host, piHost, 0o600), os.WriteFile(filepath.Join(s.home.Dir, "tilik.mjs"), []byte(source), 0o600))
		node := exec.Command("node", host)
		node.Dir, node.Env, node.Stderr = s.repository(), s.home.Environment(), os.Stderr
		in, inErr := node.StdinPipe()
		out, outErr := node.StdoutPipe()
		if err := cmp.Or(err, inErr, outErr); err != nil {
			return series{}, err
		}
		pi := &piSession{bufio.NewReadWriter(bufio.NewReader(out), bufio.NewWriter(in))}
		return series{
			run: func(int) (float64, error) { return run(s, pi, s.next()) },
			end: func() error { return errors.Join(in.Close(), node.Wait()) },
		}, node.Start()
	}
}

// send raises an event or calls a tool, in the nth conversation.
func (pi *piSession) send(n int, name string, argument map[string]any) (took float64, answered bool, err error) {
	fmt.Fprintln(pi, toJSON([]any{fmt.Sprint("pi-", n), name, argument}))
	if err = pi.Flush(); err == nil {
		_, err = fmt.Fscanln(pi, &took, &answered)
	}
	return took, answered, err
}

func (pi *piSession) prompt(n int, text string) (float64, error) {
	took, injected, err := pi.send(n, "before_agent_start", map[string]any{"prompt": text})
	if err == nil && !injected {
		return 0, errOtherCase
	}
	return took, err
}
