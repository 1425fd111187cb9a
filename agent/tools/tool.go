// Package tools defines the memory tools once, for the pi extension and for MCP.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/memory"
)

// longestCall is enough for a server's language model to reflect.
const longestCall = 150 * time.Second

// Tool is one thing that an agent can do with memory.
type Tool struct {
	Name        string
	Description string
	Schema      *jsonschema.Schema
	Writes      bool

	run func(ctx context.Context, c *Caller, arguments []byte) (string, error)
}

// Caller is an agent at work in a directory. Its engine acts in the agent's name.
type Caller struct {
	*engine.Engine
	Dir      string
	ReadOnly bool
}

// For returns the tools that a store can serve.
func For(store memory.Store) []Tool {
	all := []Tool{rememberTool(), recallTool(), readTool(), updateTool(), forgetTool(), aliasTool(), triggersTool(), bootTool()}
	if _, ok := store.(memory.Reflector); ok {
		all = append(all, reflectTool())
	}
	return all
}

// Call runs a tool. The result and the error are both fit to hand to a model.
func (c *Caller) Call(ctx context.Context, name string, arguments json.RawMessage) (string, error) {
	all := For(c.Store)
	i := slices.IndexFunc(all, func(tool Tool) bool { return tool.Name == name })
	if i < 0 {
		return "", fmt.Errorf("the store %s has no tool %.40q", c.Settings.Store.Name, safe.Line(name))
	}
	ctx, cancel := context.WithTimeout(ctx, longestCall)
	defer cancel()
	result, err := all[i].run(ctx, c, arguments)
	if err == nil {
		return safe.Text(result), nil
	}
	if errors.Is(err, memory.ErrUnavailable) || errors.Is(err, memory.ErrUnauthorized) {
		c.RecordFailure("the "+name+" tool", err)
	}
	return "", errors.New(safe.Text(err.Error()))
}

func (c *Caller) mayWrite() error {
	if c.ReadOnly {
		return errors.New("memory is read-only here (tilik mcp --read-only), so nothing was changed")
	}
	return nil
}

// reading defines a tool whose parameters are the fields of Args.
func reading[Args any](name, description string, run func(context.Context, *Caller, Args) (string, error)) Tool {
	schema := schemaOf[Args]()
	return Tool{Name: name, Description: description, Schema: schema, run: func(ctx context.Context, c *Caller, arguments []byte) (string, error) {
		var args Args
		if err := decode(arguments, schema, &args); err != nil {
			return "", err
		}
		return run(ctx, c, args)
	}}
}

// writing defines a tool that a read-only caller cannot use.
func writing[Args any](name, description string, run func(context.Context, *Caller, Args) (string, error)) Tool {
	tool := reading(name, description, func(ctx context.Context, c *Caller, args Args) (string, error) {
		if err := c.mayWrite(); err != nil {
			return "", err
		}
		return run(ctx, c, args)
	})
	tool.Writes = true
	return tool
}

// schemaOf keeps to the plain subset of JSON Schema that every model provider accepts.
func schemaOf[Args any]() *jsonschema.Schema {
	schema, err := jsonschema.For[Args](nil)
	if err != nil {
		panic(err) // a mistake in a struct of this package
	}
	schema.AdditionalProperties = nil
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, property := range schema.Properties {
		if types := property.Types; len(types) > 0 { // "null" and the real one
			property.Type, property.Types = types[len(types)-1], nil
		}
	}
	return schema
}

func decode(arguments []byte, schema *jsonschema.Schema, into any) error {
	if len(arguments) == 0 {
		arguments = []byte("{}")
	}
	var given map[string]any
	if json.Unmarshal(arguments, &given) != nil {
		return errors.New("the arguments must be a JSON object")
	}
	for _, name := range schema.Required {
		if text, isText := given[name].(string); given[name] == nil || isText && strings.TrimSpace(text) == "" {
			return fmt.Errorf("%q is required", name)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if name := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]; schema.Properties[name] != nil {
			return fmt.Errorf("%q must be of type %s", name, schema.Properties[name].Type)
		}
	}
	if err != nil {
		return fmt.Errorf("%.80s; the parameters are: %s", strings.TrimPrefix(err.Error(), "json: "), strings.Join(schema.PropertyOrder, ", "))
	}
	return nil
}
