package extension

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"tilik/agent/hook"
	"tilik/agent/tools"
	"tilik/app"
	"tilik/config"
	"tilik/engine/journal"
	"tilik/engine/safe"
)

// toolPrefix is uteke-pi's, so that prompts and rules written for it go on working.
const toolPrefix = "uteke_"

// request is what the extension asks, other than an event.
type request struct {
	hook.Session
	Op        string          `json:"op"` // tools, call or command
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"` // of a call
	Text      string          `json:"text"`      // after a command
}

type reply struct {
	hook.Reply
	Text    string        `json:"text,omitempty"`
	Error   string        `json:"error,omitempty"`
	Tools   []tool        `json:"tools,omitempty"`
	Toggles *hook.Toggles `json:"toggles,omitempty"`
}

type tool struct {
	Name        string             `json:"name"`
	Label       string             `json:"label"`
	Description string             `json:"description"`
	Parameters  *jsonschema.Schema `json:"parameters"`
}

// Serve answers one request of the extension. What goes wrong is part of the answer.
func Serve(ctx context.Context, agent string, flags config.Flags, input io.Reader, out io.Writer) error {
	answer, err := serve(ctx, agent, flags, input)
	if err != nil {
		answer.Error = safe.Text(err.Error())
	}
	answer.Text = safe.Text(answer.Text)
	return json.NewEncoder(out).Encode(answer)
}

func serve(ctx context.Context, agent string, flags config.Flags, input io.Reader) (answer reply, err error) {
	var r request
	if err := hook.Decode(input, &r); err != nil {
		return reply{}, err
	}
	a, err := app.Open(ctx, flags)
	if err != nil {
		return reply{}, err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	caller := &tools.Caller{Engine: a.As(journal.Actor{Name: agent, Role: journal.Agent, Conversation: r.Conversation}), Dir: r.Dir}
	switch r.Op {
	case "tools":
		answer.Tools = offered(caller)
	case "call":
		answer.Text, err = caller.Call(ctx, strings.TrimPrefix(r.Name, toolPrefix), r.Arguments)
	case "command":
		answer, err = command(ctx, caller, &r)
	default:
		err = fmt.Errorf("the extension asked for %.40q, which this tilik does not know; run `tilik connect` again", r.Op)
	}
	return answer, err
}

func offered(c *tools.Caller) []tool {
	if c.Settings.Tools == "off" || c.Settings.Tools == "auto" && servedOverMCP(c.Actor.Name, c.Dir) {
		return nil
	}
	var all []tool
	for _, t := range tools.For(c.Store) {
		all = append(all, tool{Name: toolPrefix + t.Name, Label: "Memory: " + t.Name, Description: t.Description, Parameters: t.Schema})
	}
	return all
}

// AgentDir returns the folder of pi's or omp's settings.
func AgentDir(home, agent string) string {
	folder := "." + agent
	if moved := os.Getenv("PI_CONFIG_DIR"); moved != "" && agent == "omp" {
		folder = moved
	}
	if moved := os.Getenv("PI_CODING_AGENT_DIR"); moved != "" {
		return moved
	}
	return filepath.Join(home, folder, "agent")
}

// servedOverMCP reports whether the host gets memory tools from an MCP server already.
func servedOverMCP(agent, dir string) bool {
	home, _ := os.UserHomeDir()
	for _, folder := range []string{filepath.Join(dir, "."+agent), AgentDir(home, agent)} {
		text, _ := config.ReadText(filepath.Join(folder, "mcp.json"))
		for name, server := range gjson.Get(text, "mcpServers").Map() {
			names := strings.ToLower(name + " " + filepath.Base(server.Get("command").Str))
			switchedOff := server.Get("disabled").Bool() || server.Get("enabled").Type == gjson.False
			if !switchedOff && (strings.Contains(names, "uteke") || strings.Contains(names, "tilik")) {
				return true
			}
		}
	}
	return false
}
