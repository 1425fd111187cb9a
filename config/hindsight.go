package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

const defaultHindsightURL = "http://localhost:8888"

// How projects share Hindsight's banks.
const (
	ScopingTagged     = "per-project-tagged" // one bank, in which a tag names the project
	ScopingPerProject = "per-project"        // a bank for each project
	ScopingGlobal     = "global"             // one bank, all of which every project recalls
)

// What is retained of a conversation, instead of takeaways.
const (
	RetainFullSession = "full-session"
	RetainLastTurn    = "last-turn"
)

// HindsightSettings holds what only a Hindsight store needs, with oh-my-pi's meanings. A zero field was not chosen.
type HindsightSettings struct {
	Scoping         string `toml:"scoping"`
	DynamicBankID   bool   `toml:"dynamic_bank_id"`
	AgentName       string `toml:"agent_name"`
	AutoRecall      *bool  `toml:"auto_recall"`
	AutoRetain      *bool  `toml:"auto_retain"`
	RetainMode      string `toml:"retain_mode"`
	RetainEvery     int    `toml:"retain_every_n_turns"`
	RecallBudget    string `toml:"recall_budget"`
	RecallMaxTokens int    `toml:"recall_max_tokens"`
	BankMission     string `toml:"bank_mission"`
	Debug           bool   `toml:"debug"`

	baseBank string // what the name of a project's own bank starts with
}

// hindsightTable is the part of a [stores.NAME] table that only Hindsight reads.
type hindsightTable struct{ HindsightSettings }

// hindsightField is one setting. Its variable is its key in upper case, after HINDSIGHT_.
type hindsightField struct {
	key     string
	value   any
	choices []string
}

func (h *HindsightSettings) fields() []hindsightField {
	return []hindsightField{
		{"scoping", &h.Scoping, []string{ScopingTagged, ScopingPerProject, ScopingGlobal}},
		{"dynamic_bank_id", &h.DynamicBankID, nil},
		{"agent_name", &h.AgentName, nil},
		{"auto_recall", &h.AutoRecall, nil},
		{"auto_retain", &h.AutoRetain, nil},
		{"retain_mode", &h.RetainMode, []string{RetainFullSession, RetainLastTurn}},
		{"retain_every_n_turns", &h.RetainEvery, nil},
		{"recall_budget", &h.RecallBudget, []string{"low", "mid", "high"}},
		{"recall_max_tokens", &h.RecallMaxTokens, nil},
		{"bank_mission", &h.BankMission, nil},
		{"debug", &h.Debug, nil},
	}
}

// read lets the field's variable, if it is set, override the config, and checks the outcome.
func (f hindsightField) read(variable func(string) string) (err error) {
	name := "HINDSIGHT_" + strings.ToUpper(f.key)
	text, expected := variable(name), "true or false"
	switch value := f.value.(type) {
	case *string:
		if *value = cmp.Or(text, *value); *value != "" && f.choices != nil {
			return oneOf(name+" ("+f.key+")", value, f.choices...)
		}
	case *int:
		if expected = "a whole number"; text != "" {
			*value, err = strconv.Atoi(text)
		}
		if err == nil {
			return between(name+" ("+f.key+")", *value, 0, 1_000_000)
		}
	case *bool:
		if text != "" {
			*value, err = parseSwitch(text)
		}
	case **bool:
		if text != "" {
			*value = new(bool)
			**value, err = parseSwitch(text)
		}
	}
	if err != nil {
		return fmt.Errorf("%s is %.40q; set it to %s, or unset it", name, text, expected)
	}
	return nil
}

func (s *Settings) applyHindsight(table hindsightTable) error {
	return s.applyHindsightFrom(table, env)
}

func (s *Settings) applyHindsightFrom(table hindsightTable, variable func(string) string) error {
	s.Store.applyServerEnvironment("HINDSIGHT_API_URL", "HINDSIGHT_API_TOKEN", defaultHindsightURL)
	s.Store.Hindsight = table.HindsightSettings
	h := &s.Store.Hindsight
	var problems []error
	for _, field := range h.fields() {
		problems = append(problems, field.read(variable))
	}
	if s.Store.Name == s.Store.Kind || s.Store.Namespace == "" {
		s.Store.Namespace = cmp.Or(variable("HINDSIGHT_BANK_ID"), s.Store.Namespace, h.AgentName, "omp")
	}
	h.baseBank = s.Store.Namespace
	s.muted = cmp.Or(s.muted, &automation{s.Recall.When, s.Recall.Boot, s.Autosave})
	if h.AutoRecall != nil && !*h.AutoRecall {
		s.Recall.When, s.Recall.Boot = RecallNever, false
	}
	if h.AutoRetain != nil && !*h.AutoRetain {
		s.Autosave = false
	}
	return errors.Join(problems...)
}

// WithHindsight returns the settings with the store "hindsight" in use, as if these
// HINDSIGHT_* variables were set too. Those that really are set win.
func (s Settings) WithHindsight(variables map[string]string) (Settings, error) {
	s, err := s.WithStore(Hindsight)
	if err != nil {
		return s, err
	}
	// A token stays with the server that it was given for.
	url, token := cmp.Or(variables["HINDSIGHT_API_URL"], defaultHindsightURL), variables["HINDSIGHT_API_TOKEN"]
	if serverAddress(url) != serverAddress(s.Store.URL) && variables["HINDSIGHT_API_URL"] != "" && env("HINDSIGHT_API_URL") == "" {
		s.Store.URL, s.Store.Token, s.Store.Headers = url, "", nil
	}
	if serverAddress(url) == serverAddress(s.Store.URL) {
		s.Store.Token = cmp.Or(token, s.Store.Token)
	}
	table := s.file.Stores[s.Store.Name]
	s.Store.Namespace = table.Namespace
	err = s.applyHindsightFrom(table.hindsightTable, func(name string) string {
		return cmp.Or(env(name), strings.TrimSpace(variables[name]))
	})
	s.Store.Namespace = cmp.Or(s.Flags.Namespace, s.Store.Namespace)
	return s, err
}

// HindsightEntries returns the entries that record the Hindsight settings that were chosen.
// They come after the entry for the namespace, which they correct where each project has its own bank.
func (s *Store) HindsightEntries() []Entry {
	var entries []Entry
	if s.Hindsight.BankPerProject() {
		entries = append(entries, s.Entry("namespace", s.Hindsight.baseBank))
	}
	for _, field := range s.Hindsight.fields() {
		if value := reflect.ValueOf(field.value).Elem(); !value.IsZero() {
			entries = append(entries, s.Entry(field.key, reflect.Indirect(value).Interface()))
		}
	}
	return entries
}

// BankPerProject reports whether the namespace depends on the project.
func (h *HindsightSettings) BankPerProject() bool {
	return h.Scoping == ScopingPerProject || h.Scoping == "" && h.DynamicBankID
}

// TagsProjects reports whether projects share a bank and are told apart by their tag.
func (h *HindsightSettings) TagsProjects() bool {
	return !h.BankPerProject() && h.Scoping != ScopingGlobal
}

// EnterProject makes the project's own bank the namespace, where the store has one for each.
func (s *Settings) EnterProject(project string) { s.Store.Namespace = s.NamespaceOf(project) }

// NamespaceOf returns where recall looks for a project: its own bank, if it has one and no flag names another.
func (s *Settings) NamespaceOf(project string) string {
	if !s.Store.Hindsight.BankPerProject() || s.Flags.Namespace != "" || project == "" {
		return s.Store.Namespace
	}
	if s.Store.Hindsight.Scoping == ScopingPerProject {
		project = strings.ToLower(project)
	}
	prefix, suffix := s.Store.Hindsight.aroundProject()
	return prefix + strings.ReplaceAll(project, "/", "-") + suffix
}

// ProjectOf returns the project whose own bank a namespace is, or "".
func (s *Settings) ProjectOf(namespace string) string {
	prefix, suffix := s.Store.Hindsight.aroundProject()
	project, starts := strings.CutPrefix(namespace, prefix)
	project, ends := strings.CutSuffix(project, suffix)
	if !s.Store.Hindsight.BankPerProject() || !starts || !ends {
		return ""
	}
	return project
}

// aroundProject returns what stands around the project in its bank's name.
func (h *HindsightSettings) aroundProject() (prefix, suffix string) {
	if h.Scoping != "" {
		return h.baseBank + "-", ""
	}
	// The name that oh-my-pi gave a bank before it had scoping.
	return cmp.Or(h.AgentName, "omp") + "::", "::" + cmp.Or(env("HINDSIGHT_CHANNEL_ID"), "default") + "::" + cmp.Or(env("HINDSIGHT_USER_ID"), "anonymous")
}
