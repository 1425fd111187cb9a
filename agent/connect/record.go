package connect

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"tilik/config"
	"tilik/memory"
)

// Record adds the store's settings to the plan, to be kept in tilik's config: an agent that is started
// from elsewhere does not have the variables that this command has. A spare store is recorded but not chosen.
func (p *Plan) Record(settings *config.Settings, spare *config.Store) error {
	path := settings.Paths.Config
	text, err := config.ReadText(path)
	if err != nil {
		return err
	}
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	edit := Edit{Path: path, before: text, existed: text != ""}
	err = edit.record(file, &settings.Store, settings.Store.Choice())
	if err == nil && spare != nil {
		err = edit.record(file, spare, []config.Entry{spare.Entry("url", spare.URL)})
	}
	if edit.entries != nil {
		p.Edits = append(p.Edits, edit)
	}
	return err
}

// record adds those of a store's entries that the file lacks.
func (e *Edit) record(file map[string]any, store *config.Store, first []config.Entry) error {
	if store.Headers == nil && len(asTable(lookUp(file, store.Entry("headers", nil).Key))) > 0 {
		return fmt.Errorf("%s has headers for another server than %s, and they must not be sent there; remove them and try again", e.Path, store.ShownURL())
	}
	// An empty token is written too, so that one kept for another URL is cleared.
	entries := append(append(first, store.Entry("token", store.Token)), store.HindsightEntries()...)
	if !store.Hindsight.BankPerProject() {
		entries = append(entries, store.Entry("namespace", store.Namespace))
	}
	var added strings.Builder
	for _, entry := range entries {
		recorded := lookUp(file, entry.Key)
		isDefault := entry.Value == "" || entry.Value == memory.DefaultNamespace && store.Kind != config.Hindsight
		if recorded == nil && isDefault || fmt.Sprint(recorded) == fmt.Sprint(entry.Value) {
			continue
		}
		e.entries = append(e.entries, entry)
		fmt.Fprintf(&added, "%s = %s\n", strings.Join(entry.Key, "."), shownValue(store, entry))
	}
	if added.Len() > 0 {
		e.Hunks = append(e.Hunks, Hunk{Where: "the store " + store.Name, Added: added.String()})
	}
	return nil
}

func shownValue(store *config.Store, entry config.Entry) string {
	switch key := entry.Key[len(entry.Key)-1]; {
	case key == "token" && entry.Value != "":
		return "(hidden)"
	case key == "url":
		return encodeJSON(store.ShownURL(), "", "")
	}
	return encodeJSON(entry.Value, "", "")
}

func lookUp(value any, key []string) any {
	for _, name := range key {
		value = asTable(value)[name]
	}
	return value
}

func asTable(value any) map[string]any {
	table, _ := value.(map[string]any)
	return table
}
