package connect

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// storeVariables say which store and project the tools work on. Codex hides the environment
// from MCP servers but not from hooks, and the two must agree.
const storeVariables = `TILIK_HOME TILIK_STORE TILIK_PROBE_URL TILIK_MODEL XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
	UTEKE_BASE_URL UTEKE_TOKEN UTEKE_NAMESPACE UTEKE_PROJECT UTEKE_PROJECT_TAG
	HINDSIGHT_API_URL HINDSIGHT_API_TOKEN HINDSIGHT_BANK_ID HINDSIGHT_DYNAMIC_BANK_ID HINDSIGHT_AGENT_NAME HINDSIGHT_SCOPING`

// codexConfig is the part of Codex's config.toml that matters here.
type codexConfig struct {
	Servers  map[string]server `toml:"mcp_servers"`
	Features map[string]any    `toml:"features"`
	Hooks    struct {
		State map[string]any `toml:"state"`
	} `toml:"hooks"`
}

func codex(home string) Host {
	dir := settingsDir("CODEX_HOME", home, ".codex")
	hooks, config := filepath.Join(dir, "hooks.json"), filepath.Join(dir, "config.toml")
	return Host{
		Name: "codex", Title: "Codex", Dir: dir,
		wire: func(p *Plan) {
			p.wireHooks(hooks, "codex")
			if p.target != nil && (len(p.Edits) > 0 || !trusted(hooks, config)) {
				p.Obstacles = append(p.Obstacles, "Codex skips new and changed hooks without a word: start codex, type /hooks and trust tilik's.")
			}
			if p.target == nil && len(p.Edits) > 0 && strings.Contains(p.Edits[0].after, `"command"`) {
				p.Notes = append(p.Notes, "Codex trusts hooks by their position, so it may skip those that came after tilik's: check with /hooks.")
			}
			p.wireCodexServer(config)
		},
		installed: func() Target {
			parsed, _ := parseCodex(peek(config))
			return parsed.Servers[serverName].target()
		},
	}
}

// trusted reports whether Codex has a record of the user's trusting each of our hooks.
// It keeps those under keys such as "PATH:user_prompt_submit:GROUP:HANDLER".
func trusted(hooksPath, configPath string) bool {
	config, _ := parseCodex(peek(configPath))
	known := map[string]bool{}
	for key := range config.Hooks.State {
		if _, place, ok := strings.Cut(key, filepath.Join(filepath.Base(filepath.Dir(hooksPath)), "hooks.json:")); ok {
			known[strings.ReplaceAll(place, "_", "")] = true
		}
	}
	file := hookFile{jsonDocument{&document{text: peek(hooksPath)}}, "codex"}
	for _, event := range hookEvents {
		if path := file.find(event.name, file.isOurs); path != nil && !known[strings.ToLower(event.name)+":"+path[2]+":"+path[4]] {
			return false
		}
	}
	return true
}

func parseCodex(text string) (codexConfig, error) {
	var config codexConfig
	err := toml.Unmarshal([]byte(text), &config)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d is not valid TOML (%w)", line, err)
	}
	return config, err
}

func (p *Plan) wireCodexServer(path string) {
	p.edit(path, func(doc *document) error {
		config, err := parseCodex(doc.text)
		if err != nil {
			return err
		}
		if p.target != nil && config.Features["hooks"] == false {
			p.Obstacles = append(p.Obstacles, path+" turns hooks off under [features], so nothing is recalled or saved. Remove that line.")
		}
		current := config.Servers[serverName]
		next, changed := p.nextServer(path, current, server{"args": serverArgs("codex"), "env_vars": strings.Fields(storeVariables)})
		if !changed {
			return nil
		}
		doc.show("mcp_servers."+serverName, serverTable(current.shown()), serverTable(next.shown()))
		removeServerTables(doc)
		if next != nil {
			appendTable(doc, serverTable(next))
		}
		if after, err := parseCodex(doc.text); err != nil || next == nil && after.Servers[serverName] != nil {
			return errors.New("mcp_servers is written inline or with dotted keys, and tilik can only edit [mcp_servers.NAME] tables")
		}
		return nil
	})
}

// serverTable writes the entry without a bare [mcp_servers] header, which the file may have already.
func serverTable(entry server) string {
	if len(entry) == 0 {
		return ""
	}
	text, _ := toml.Marshal(map[string]map[string]server{"mcp_servers": {serverName: entry}}) // decoded TOML always encodes
	return strings.TrimPrefix(string(text), "[mcp_servers]\n")
}

func appendTable(doc *document, table string) {
	if doc.text != "" {
		table = "\n" + table
		if !strings.HasSuffix(doc.text, "\n") {
			table = "\n" + table
		}
	}
	doc.splice(len(doc.text), len(doc.text), table)
}

// removeServerTables cuts out tilik's table and its sub-tables, each with the blank line before it.
// Comments after a table's last key are left, since they belong to whatever follows.
func removeServerTables(doc *document) {
	type span struct{ start, end int }
	var spans []span
	var parser unstable.Parser
	parser.Reset([]byte(doc.text))
	inside := false
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			if inside {
				spans[len(spans)-1].end = doc.lineEnd(int(node.Raw.Offset + node.Raw.Length))
			}
			continue
		}
		var keys []string
		var offset int
		for key := node.Key(); key.Next(); {
			keys, offset = append(keys, string(key.Node().Data)), int(key.Node().Raw.Offset)
		}
		if inside = len(keys) >= 2 && keys[0] == "mcp_servers" && keys[1] == serverName; inside {
			spans = append(spans, span{doc.lineStart(offset), doc.lineEnd(offset)})
		}
	}
	for _, s := range slices.Backward(spans) {
		if above := doc.lineStart(max(0, s.start-1)); strings.TrimSpace(doc.text[above:s.start]) == "" {
			s.start = above
		}
		doc.splice(s.start, s.end, "")
	}
}
