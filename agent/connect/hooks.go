package connect

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"tilik/engine/secrets"
)

// hookEvents are the events that tilik answers. The hook keeps a much shorter deadline of
// its own, so these timeouts, in seconds, are only a backstop. Codex allows SessionEnd 3.
var hookEvents = []struct {
	name    string
	timeout int
}{{"SessionStart", 30}, {"UserPromptSubmit", 30}, {"Stop", 30}, {"SessionEnd", 3}}

// runsTilikHook matches a command that the user wrote around `tilik hook` themselves.
var runsTilikHook = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\btilik(-agent)?(\.exe)?['"]?\s+hook\b`) })

type hookHandler struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// hookFile is the "hooks" key that Claude Code and Codex share.
type hookFile struct {
	jsonDocument
	host string
}

// wireHooks adds, repoints or removes tilik's handler for each event.
func (p *Plan) wireHooks(path, host string) {
	p.edit(path, func(doc *document) error {
		parsed, err := parseJSON(doc)
		if err != nil {
			return err
		}
		file := hookFile{parsed, host}
		for _, event := range hookEvents {
			switch {
			case p.target == nil:
				file.removeOurs(event.name)
			case file.find(event.name, file.isOurs) == nil && file.find(event.name, runsTilikHook().MatchString) != nil:
				p.Notes = append(p.Notes, fmt.Sprintf("Your own %s hook in %s already runs tilik, so none was added.", event.name, path))
			default:
				err = file.put(event.name, hookHandler{"command", file.command(p.target), event.timeout})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// suffix marks a command as ours. "|| true" is there because exit code 2 would discard the user's prompt.
func (f hookFile) suffix() string { return " hook --agent " + f.host + " || true" }

func (f hookFile) isOurs(command string) bool { return strings.HasSuffix(command, f.suffix()) }

func (f hookFile) command(target *Target) string {
	command := shellQuote(target.Binary) + f.suffix()
	if target.Home != "" {
		command = homeVariable + "=" + shellQuote(target.Home) + " " + command
	}
	return command
}

// find returns the path of the event's first handler whose command matches, or nil.
func (f hookFile) find(event string, matches func(command string) bool) []string {
	for _, group := range members(f.get("hooks", event)) {
		for _, handler := range members(f.get("hooks", event, group.key, "hooks")) {
			if matches(handler.value.Get("command").Str) {
				return []string{"hooks", event, group.key, "hooks", handler.key}
			}
		}
	}
	return nil
}

// put changes only the command of a handler that is already there, so a timeout that the user tuned stays.
func (f hookFile) put(event string, handler hookHandler) error {
	path := f.find(event, f.isOurs)
	if path == nil {
		f.show("hooks."+event, "", encodeJSON(handler, "", ""))
		return f.push(map[string]any{"hooks": []hookHandler{handler}}, "hooks", event)
	}
	path = append(path, "command")
	old := f.get(path...).Str
	if old == handler.Command {
		return nil
	}
	f.show("hooks."+event, secrets.Mask(old), handler.Command)
	return f.set(handler.Command, path...)
}

func (f hookFile) removeOurs(event string) {
	for path := f.find(event, f.isOurs); path != nil; path = f.find(event, f.isOurs) {
		f.show("hooks."+event, secrets.Mask(f.get(path...).Get("command").Str), "")
		if group, siblings := path[:3], path[:4]; len(members(f.get(siblings...))) == 1 {
			path = group
		}
		f.prune(path...)
	}
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@"
	if strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
