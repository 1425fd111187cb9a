// Package mcpserver offers the memory tools over the Model Context Protocol.
package mcpserver

import (
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilik/agent/tools"
	"tilik/app"
	"tilik/config"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
)

// Options say whom the server serves.
type Options struct {
	Flags    config.Flags
	Agent    string // the author of its writes; "" takes the name that the client gives
	Dir      string
	ReadOnly bool
	Version  string
}

type server struct {
	Options

	mu  sync.Mutex // held for a whole call, so that the store is never closed under one
	app *app.App
}

// Serve answers one client until it leaves.
func Serve(ctx context.Context, transport mcp.Transport, options Options) error {
	s := &server{Options: options}
	defer s.close()
	protocol := mcp.NewServer(&mcp.Implementation{Name: "tilik", Version: options.Version}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, tool := range s.offered(ctx) {
		protocol.AddTool(&mcp.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema,
			// No write destroys anything: the journal can undo each.
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !tool.Writes, DestructiveHint: new(false), OpenWorldHint: new(false)},
		}, s.handle)
	}
	return protocol.Run(ctx, transport)
}

// offered lists the tools even under a broken config: each call then says what is wrong, and works once it is mended.
func (s *server) offered(ctx context.Context) []tools.Tool {
	var store memory.Store
	switch err := s.follow(ctx); {
	case errors.Is(err, app.ErrOff):
		return nil
	case err == nil:
		store = s.app.Store
	}
	return tools.For(store)
}

// follow opens the store that the settings name now, since a server outlives the user's switching stores.
func (s *server) follow(ctx context.Context) error {
	current, err := app.Open(ctx, s.Flags)
	if err != nil {
		return err
	}
	if s.app != nil && reflect.DeepEqual(current.Settings, s.app.Settings) {
		return current.Close()
	}
	s.close()
	s.app = current
	return nil
}

func (s *server) close() {
	if s.app != nil {
		_ = s.app.Close() // every write has been committed by then
	}
}

func (s *server) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	text, err := s.call(ctx, request)
	if err != nil {
		text = safe.Text(err.Error())
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
}

func (s *server) call(ctx context.Context, request *mcp.CallToolRequest) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.follow(ctx); err != nil {
		return "", err
	}
	// A client without hooks has nothing else that would deliver the outbox. If the store is still down, the call says so.
	if !s.ReadOnly {
		delivering, cancel := context.WithTimeout(ctx, s.app.Settings.Deadline)
		_, _ = autosave.Deliver(delivering, s.app.Engine)
		cancel()
	}
	caller := tools.Caller{Engine: s.app.As(journal.Actor{Name: s.author(request), Role: journal.Agent}), Dir: s.Dir, ReadOnly: s.ReadOnly}
	return caller.Call(ctx, request.Params.Name, request.Params.Arguments)
}

func (s *server) author(request *mcp.CallToolRequest) string {
	if s.Agent != "" {
		return s.Agent
	}
	if client := request.ClientInfo(); client != nil && memory.ValidateName("author", client.Name) == nil {
		return safe.Line(client.Name)
	}
	return "mcp"
}
