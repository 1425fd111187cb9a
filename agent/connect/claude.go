package connect

import (
	"path/filepath"

	"github.com/tidwall/gjson"
)

func claude(home string) Host {
	dir := settingsDir("CLAUDE_CONFIG_DIR", home, ".claude")
	settings := filepath.Join(dir, "settings.json")
	state := filepath.Join(settingsDir("CLAUDE_CONFIG_DIR", home), ".claude.json")
	return Host{
		Name: "claude", Title: "Claude Code", Dir: dir,
		wire: func(p *Plan) {
			p.wireHooks(settings, "claude")
			p.wireClaudeServer(state)
			if p.target != nil && gjson.Get(peek(settings), "disableAllHooks").Bool() {
				p.Obstacles = append(p.Obstacles, settings+" sets disableAllHooks, so nothing is recalled or saved. Remove that key.")
			}
		},
		installed: func() Target { return claudeServer(&document{text: peek(state)}).target() },
	}
}

func claudeServer(doc *document) server {
	return asTable(jsonDocument{doc}.get("mcpServers", serverName).Value())
}

func (p *Plan) wireClaudeServer(path string) {
	p.edit(path, func(doc *document) error {
		file, err := parseJSON(doc)
		if err != nil {
			return err
		}
		current := claudeServer(doc)
		next, changed := p.nextServer(path, current, server{"type": "stdio", "args": serverArgs("claude")})
		if !changed {
			return nil
		}
		doc.show("mcpServers."+serverName, shownAsJSON(current), shownAsJSON(next))
		if next == nil {
			file.prune("mcpServers", serverName)
			return nil
		}
		return file.set(next, "mcpServers", serverName)
	})
}

func shownAsJSON(entry server) string {
	if entry == nil {
		return ""
	}
	return encodeJSON(entry.shown(), "", "")
}
