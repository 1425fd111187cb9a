package connect

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"tilik/agent/extension"
)

func pi(home string) Host {
	dir := extension.AgentDir(home, "pi")
	return Host{
		Name: "pi", Title: "pi", Dir: dir,
		wire:      func(p *Plan) { p.wireExtension(dir, "pi") },
		installed: func() Target { return installedExtension(dir) },
	}
}

func extensionPath(dir string) string { return filepath.Join(dir, "extensions", "tilik.js") }

func installedExtension(dir string) Target {
	install, _ := extension.Parse(peek(extensionPath(dir)))
	return Target{Binary: install.Binary, Home: install.Home}
}

func (p *Plan) wireExtension(dir, host string) {
	p.edit(extensionPath(dir), func(doc *document) error {
		doc.wholeFile = true
		old, isOurs := extension.Parse(doc.text)
		switch {
		case p.target == nil && !isOurs:
			return nil
		case doc.exists && !isOurs:
			return errors.New("this file was not written by tilik, and needs another name")
		}
		var source, removed, added string
		if isOurs {
			removed = describeExtension(doc.text, old)
		}
		if p.target != nil {
			install := extension.Install{Binary: p.target.Binary, Home: p.target.Home, Agent: host}
			source = install.Source()
			added = describeExtension(source, install)
		}
		if source != doc.text {
			doc.bom, doc.text = "", source
			doc.show("the whole file", removed, added)
		}
		return nil
	})
	if p.target == nil {
		return
	}
	for _, place := range utekeExtensions(dir) {
		p.Obstacles = append(p.Obstacles, fmt.Sprintf(
			"uteke-pi is installed too (%s). Two tools of one name stop %s, so its tools hide tilik's, and both would recall and save. "+
				"Remove it; tilik reads the same settings and memories.", place, host))
	}
}

func describeExtension(source string, install extension.Install) string {
	return fmt.Sprintf("tilik's extension (%d lines), which runs %s", strings.Count(source, "\n"), install.Binary)
}

// utekeExtensions says where uteke-pi is installed, for the user or for the current folder.
func utekeExtensions(agentDir string) []string {
	var places []string
	isUteke := func(name string) bool { return strings.Contains(strings.ToLower(filepath.Base(name)), "uteke") }
	for _, dir := range []string{agentDir, filepath.Base(filepath.Dir(agentDir))} {
		entries, _ := os.ReadDir(filepath.Join(dir, "extensions"))
		for _, entry := range entries {
			if isUteke(entry.Name()) {
				places = append(places, filepath.Join(dir, "extensions", entry.Name()))
			}
		}
		settings := filepath.Join(dir, "settings.json")
		for _, source := range gjson.Get(peek(settings), "[packages,extensions].@flatten").Array() {
			if name := source.Get("source").Str + source.Str; isUteke(name) {
				places = append(places, filepath.Base(name)+" in "+settings)
			}
		}
	}
	return places
}
