// Package config works out tilik's settings from config.toml, then the environment, then flags.
package config

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"
)

// Settings is everything that the user can choose.
type Settings struct {
	Paths Paths
	// Store is the store in use. Its Name is empty while nobody has chosen one.
	Store Store
	// StoreNames lists the stores that can be switched to.
	StoreNames []string
	ProbeURL   string // where the first look for uteke goes
	Project    string // overrides the project of the working directory
	Model      string // a folder, "off", or "" for the cache folder

	Recall   Recall
	Autosave bool
	Deadline time.Duration // for one whole hook
	Tools    string        // when pi registers tilik's tools: auto, direct or off

	Theme string
	Keys  map[string][]string

	Flags Flags // as given, for commands that span everything unless a flag narrows them
	file  file
	muted *automation // as it was before a Hindsight store's own switches
}

// automation is what tilik does unasked.
type automation struct {
	when           string
	boot, autosave bool
}

// Recall holds the settings of auto-recall and the briefing.
type Recall struct {
	When       string  // RecallEveryTurn, RecallFirstTurn or RecallNever
	Limit      int     // memories in one block
	Budget     int     // bytes in one block
	Fallback   bool    // look in other projects when nothing in this one passes
	MinScore   float64 // an extra floor on cosine; 0 means none
	Boot       bool    // brief the agent when a conversation starts
	BootBudget int     // bytes in the briefing
}

// When auto-recall runs.
const (
	RecallEveryTurn = "every"
	RecallFirstTurn = "first"
	RecallNever     = "never"
)

// MaxBudget is the most that Claude Code and Codex take from a hook without cutting it.
const MaxBudget = 10_000

// Defaults returns the settings of a user who has chosen nothing.
func Defaults(paths Paths) Settings {
	return Settings{
		Paths:    paths,
		ProbeURL: defaultUtekeURL,
		Recall:   Recall{When: RecallEveryTurn, Limit: 5, Budget: 4000, Fallback: true, Boot: true, BootBudget: 6000},
		Autosave: true,
		Deadline: 2 * time.Second,
		Tools:    "auto",
		Theme:    "auto",
	}
}

// Flags are the settings that the command line can give.
type Flags struct {
	Store, Namespace, Project string
}

// Load reads the config file and the environment. It writes nothing and asks no server.
func Load(flags Flags) (Settings, error) {
	s := Defaults(FindPaths())
	var err error
	if s.file, err = readFile(s.Paths.Config); err != nil {
		return s, err
	}
	s.file.applyTo(&s)
	if err := s.validate(func(key, _ string) string { return s.Paths.Config + ": " + key }); err != nil {
		return s, err
	}
	if err := applyEnvironment(&s); err != nil {
		return s, err
	}
	s.Project = cmp.Or(flags.Project, s.Project)
	s.Flags = flags
	s.StoreNames = s.file.storeNames()
	if err := s.validate(func(key, variable string) string { return cmp.Or(variable, key) }); err != nil {
		return s, err
	}
	if name := cmp.Or(flags.Store, StoreFromEnvironment(), s.file.Store); name != "" {
		return s.WithStore(name)
	}
	return s, nil
}

// Paths says where tilik keeps its files.
type Paths struct {
	Config string // the file config.toml
	Data   string // the folder of the embedded store and the journals
}

// PathsIn puts everything in one folder, as TILIK_HOME does.
func PathsIn(home string) Paths {
	return Paths{Config: filepath.Join(home, "config.toml"), Data: home}
}

// FindPaths needs no config, so it works when that is broken.
func FindPaths() Paths {
	if home := os.Getenv("TILIK_HOME"); home != "" {
		if absolute, err := filepath.Abs(home); err == nil {
			home = absolute
		}
		return PathsIn(home)
	}
	xdg.Reload()
	return Paths{Config: filepath.Join(xdg.ConfigHome, "tilik", "config.toml"), Data: filepath.Join(xdg.DataHome, "tilik")}
}
