package connect

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"tilik/agent/extension"
)

// ompConfig is the part of omp's config.yml that matters here.
type ompConfig struct {
	Memory struct {
		Backend yaml.Node `yaml:"backend"`
	} `yaml:"memory"`
	Hindsight map[string]any `yaml:"hindsight"`
}

// backendMark is left on the line that connect changed, so that disconnect can change it back.
const backendMark = " # turned off by tilik; was "

func omp(home string) Host {
	dir := extension.AgentDir(home, "omp")
	return Host{
		Name: "omp", Title: "oh-my-pi", Dir: dir,
		wire: func(p *Plan) {
			p.wireExtension(dir, "omp")
			p.wireOmpBackend(ompConfigPath(dir))
		},
		installed: func() Target { return installedExtension(dir) },
	}
}

func ompConfigPath(dir string) string {
	usual, other := filepath.Join(dir, "config.yml"), filepath.Join(dir, "config.yaml")
	if peek(usual) == "" && peek(other) != "" {
		return other
	}
	return usual
}

func parseOmp(text string) (ompConfig, error) {
	var config ompConfig
	err := yaml.Unmarshal([]byte(text), &config)
	if _, ok := errors.AsType[*yaml.TypeError](err); ok {
		err = errors.New("it does not have the layout of omp's settings") // the library's message quotes values
	}
	return config, err
}

// wireOmpBackend turns omp's own memory off while tilik is connected, since both would recall and save.
func (p *Plan) wireOmpBackend(path string) {
	p.edit(path, func(doc *document) error {
		config, err := parseOmp(doc.text)
		if err != nil {
			return err
		}
		backend := config.Memory.Backend
		was := regexp.MustCompile(backendMark + `(\S+)`).FindStringSubmatch(doc.text)
		isOn := backend.Kind == yaml.ScalarNode && backend.Tag == "!!str" && backend.Value != "off"
		if was != nil && (p.target == nil || isOn) {
			doc.text = strings.Replace(doc.text, was[0], "", 1)
		}
		switch {
		case p.target != nil && isOn:
			p.Notes = append(p.Notes, fmt.Sprintf(
				"omp's own memory (%s) is turned off, or both would recall and save. Its data stays, and `tilik disconnect omp` turns it on again.", backend.Value))
			return setBackend(doc, &backend, `"off"`, true)
		case p.target == nil && was != nil && backend.Value == "off":
			return setBackend(doc, &backend, was[1], false)
		}
		return nil
	})
}

func setBackend(doc *document, backend *yaml.Node, value string, mark bool) error {
	start := 0
	for range backend.Line - 1 {
		start = doc.lineEnd(start)
	}
	line := strings.TrimRight(doc.text[start:doc.lineEnd(start)], "\r\n")
	found := regexp.MustCompile(`backend["']?\s*:\s*(["']?` + regexp.QuoteMeta(backend.Value) + `["']?)`).FindStringSubmatchIndex(line)
	if found == nil {
		return errors.New(`memory.backend is not written as "backend: VALUE" on one line`)
	}
	old := line[found[2]:found[3]]
	changed := line[:found[2]] + value + line[found[3]:]
	if mark {
		changed += backendMark + old
	}
	doc.splice(start, start+len(line), changed)
	doc.show("memory.backend", "backend: "+old, "backend: "+value)
	return nil
}

// OmpHindsight returns the Hindsight settings in omp's config under the names of their environment
// variables, or nil if it has none, and whether omp is using them.
func OmpHindsight(host Host) (settings map[string]string, inUse bool) {
	config, err := parseOmp(peek(ompConfigPath(host.Dir)))
	inUse = config.Memory.Backend.Value == "hindsight"
	if err != nil || !inUse && config.Hindsight["apiUrl"] == nil {
		return nil, false
	}
	settings = map[string]string{}
	wordStart := regexp.MustCompile(`[A-Z]`)
	for key, value := range config.Hindsight {
		if text := strings.TrimSpace(fmt.Sprint(value)); value != nil && text != "" {
			settings["HINDSIGHT_"+strings.ToUpper(wordStart.ReplaceAllString(key, "_$0"))] = text
		}
	}
	if prefix := settings["HINDSIGHT_BANK_ID_PREFIX"]; prefix != "" {
		settings["HINDSIGHT_BANK_ID"] = prefix + "-" + cmp.Or(settings["HINDSIGHT_BANK_ID"], "omp")
	}
	return settings, inUse
}
