package connect

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

const (
	serverName   = "tilik"
	homeVariable = "TILIK_HOME"
)

// server is a host's entry for an MCP server, as JSON or TOML decodes it.
type server map[string]any

// isOurs tells tilik's entry from something else that the user gave the same name.
func (s server) isOurs() bool {
	args, _ := s["args"].([]any)
	return slices.Contains(args, any("mcp"))
}

func (s server) env() map[string]any { return asTable(s["env"]) }

func (s server) target() Target {
	if !s.isOurs() {
		return Target{}
	}
	binary, _ := s["command"].(string)
	home, _ := s.env()[homeVariable].(string)
	return Target{Binary: binary, Home: home}
}

// pointedAt returns the entry with its command and home changed. What the user added, such as --read-only, stays.
func (s server) pointedAt(target *Target) server {
	next := maps.Clone(s)
	next["command"] = target.Binary
	env := map[string]any{}
	maps.Copy(env, s.env())
	delete(env, homeVariable)
	if target.Home != "" {
		env[homeVariable] = target.Home
	}
	if !reflect.DeepEqual(env, s.env()) {
		next["env"] = env
		if len(env) == 0 {
			delete(next, "env")
		}
	}
	return next
}

// shown returns the entry for a diff, without the values that the user may have added.
func (s server) shown() server {
	shown := server{}
	for key, value := range s {
		switch key {
		case "type", "command", "args", "env_vars":
			shown[key] = value
		case "env":
			env := map[string]any{}
			for name := range s.env() {
				env[name] = "…"
			}
			if home, ok := s.env()[homeVariable]; ok {
				env[homeVariable] = home
			}
			shown[key] = env
		default:
			shown[key] = "…"
		}
	}
	return shown
}

// nextServer returns what the entry should become, nil meaning none, and whether that is a change.
func (p *Plan) nextServer(path string, current, fresh server) (server, bool) {
	switch {
	case current != nil && !current.isOurs():
		if p.target != nil {
			p.Obstacles = append(p.Obstacles, fmt.Sprintf(
				"%s has another MCP server named %s, so the memory tools were not added. Rename it and connect again.", path, serverName))
		}
		return current, false
	case p.target == nil:
		return nil, current != nil
	case current == nil:
		return fresh.pointedAt(p.target), true
	}
	next := current.pointedAt(p.target)
	return next, !reflect.DeepEqual(next, current)
}

func serverArgs(host string) []any { return []any{"mcp", "--agent", host} }
