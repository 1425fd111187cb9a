package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tilik/memory"
)

// The kinds of store. Each is also the name of a store that needs no entry in the config.
const (
	Local     = "local"
	Uteke     = "uteke"
	Hindsight = "hindsight"
	Off       = "off"
)

const (
	defaultUtekeURL = "http://localhost:8767"
	defaultTimeout  = 8 * time.Second
)

// Store says how to reach one store.
type Store struct {
	Name      string
	Kind      string
	URL       string // of a server
	Path      string // of an embedded store's file
	Token     string
	Headers   map[string]string
	Namespace string // where saves go and recall looks
	Timeout   time.Duration
	Hindsight HindsightSettings
}

// storeTable is one [stores.NAME] table.
type storeTable struct {
	Kind      string            `toml:"kind"`
	URL       string            `toml:"url"`
	Path      string            `toml:"path"`
	Token     string            `toml:"token"`
	Namespace string            `toml:"namespace"`
	TimeoutMS uint32            `toml:"timeout_ms"`
	Headers   map[string]string `toml:"headers"`
	hindsightTable
}

// WithStore returns the settings with the named store in use.
func (s Settings) WithStore(name string) (Settings, error) {
	name, table, err := s.file.findStore(name)
	if err != nil {
		return s, err
	}
	// The last store may have switched these off.
	if s.muted != nil {
		s.Recall.When, s.Recall.Boot, s.Autosave, s.muted = s.muted.when, s.muted.boot, s.muted.autosave, nil
	}
	s.Store = Store{
		Name: name, Kind: cmp.Or(table.Kind, name), URL: table.URL, Token: table.Token, Headers: table.Headers,
		Namespace: table.Namespace, Timeout: cmp.Or(time.Duration(table.TimeoutMS)*time.Millisecond, defaultTimeout),
	}
	if err := oneOf("stores."+name+".kind", &s.Store.Kind, Local, Uteke, Hindsight, Off); err != nil {
		return s, err
	}
	if err := parseEnv("UTEKE_TIMEOUT_MS", &s.Store.Timeout, parseMilliseconds, "a number of milliseconds"); err != nil {
		return s, err
	}
	switch s.Store.Kind {
	case Hindsight:
		err := s.applyHindsight(table.hindsightTable)
		s.Store.Namespace = cmp.Or(s.Flags.Namespace, s.Store.Namespace)
		return s, err
	case Uteke:
		s.Store.applyServerEnvironment("UTEKE_BASE_URL", "UTEKE_TOKEN", defaultUtekeURL)
	case Local:
		if s.Store.Path = cmp.Or(table.Path, defaultFileName(name)); !filepath.IsAbs(s.Store.Path) {
			s.Store.Path = filepath.Join(s.Paths.Data, s.Store.Path)
		}
	}
	s.Store.Namespace = cmp.Or(s.Flags.Namespace, env("UTEKE_NAMESPACE"), s.Store.Namespace, memory.DefaultNamespace)
	return s, nil
}

// WithUteke returns the settings with a uteke that was found at a URL. One that the config names comes first.
func (s Settings) WithUteke(url string) (Settings, error) {
	s, err := s.WithStore(Uteke)
	s.Store.URL = cmp.Or(s.file.Stores[Uteke].URL, url)
	return s, err
}

func defaultFileName(store string) string {
	if store == Local {
		return "memories.db"
	}
	return "memories-" + url.QueryEscape(store) + ".db"
}

// applyServerEnvironment lets the variables speak for the store that is named after its kind.
// The config's token and headers belong to the config's URL, and never follow a variable elsewhere.
func (s *Store) applyServerEnvironment(urlVariable, tokenVariable, defaultURL string) {
	if s.Name == s.Kind {
		given := env(urlVariable)
		if given != "" && s.URL != "" && serverAddress(given) != serverAddress(s.URL) {
			s.Token, s.Headers = "", nil
		}
		s.URL = cmp.Or(given, s.URL)
		s.Token = cmp.Or(env(tokenVariable), s.Token)
	}
	s.URL = cmp.Or(s.URL, defaultURL)
}

// serverAddress is the same for every spelling of one server's URL.
func serverAddress(rawURL string) string {
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return rawURL
	}
	host := strings.ToLower(parsed.Hostname())
	if host == "127.0.0.1" || host == "::1" {
		host = "localhost"
	}
	port := cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])
	return host + ":" + port + strings.TrimRight(parsed.Path, "/")
}

// JournalPath returns the file of this store's journal. It follows the store's address
// and not its name, so that undo and the outbox never reach another store.
func (s *Settings) JournalPath() string {
	if s.Store.Kind == Local {
		return strings.TrimSuffix(s.Store.Path, ".db") + ".journal.db"
	}
	sum := sha256.Sum256([]byte(serverAddress(s.Store.URL)))
	return filepath.Join(s.Paths.Data, s.Store.Kind+"-"+hex.EncodeToString(sum[:6])+".journal.db")
}

func (f *file) findStore(name string) (string, storeTable, error) {
	for _, known := range append(f.storeNames(), Uteke, Hindsight, Off) {
		if strings.EqualFold(known, name) {
			return known, f.Stores[known], nil
		}
	}
	return "", storeTable{}, fmt.Errorf("there is no store named %q; use local, uteke, hindsight, off, or a name under [stores] in the config", name)
}

func (f *file) storeNames() []string {
	names := append(slices.Collect(maps.Keys(f.Stores)), Local)
	if env("UTEKE_BASE_URL") != "" || f.Store == Uteke {
		names = append(names, Uteke)
	}
	if env("HINDSIGHT_API_URL") != "" || f.Store == Hindsight {
		names = append(names, Hindsight)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ShownURL returns the server's URL without any password in it.
func (s *Store) ShownURL() string {
	if parsed, err := url.Parse(s.URL); err == nil {
		return parsed.Redacted()
	}
	return "an invalid URL"
}
