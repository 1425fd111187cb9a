package connect

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"tilik/config"
	"tilik/memory"
)

// Record adds the store's settings to the plan, to be kept in tilik's config: an agent that
// is started from elsewhere does not have the variables that this command has.
func (p *Plan) Record(settings *config.Settings) error {
	store, path := &settings.Store, settings.Paths.Config
	text, err := config.ReadText(path)
	if err != nil {
		return err
	}
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if store.Headers == nil && len(asTable(lookUp(file, store.Entry("headers", nil).Key))) > 0 {
		return fmt.Errorf("%s has headers for another server than %s, and they must not be sent there; remove them and try again", path, store.ShownURL())
	}

	edit := Edit{Path: path, before: text, existed: text != ""}
	var added strings.Builder
	for _, entry := range storeEntries(store) {
		recorded := lookUp(file, entry.Key)
		isDefault := entry.Value == "" || entry.Value == memory.DefaultNamespace && store.Kind != config.Hindsight
		if recorded == nil && isDefault || fmt.Sprint(recorded) == fmt.Sprint(entry.Value) {
			continue
		}
		edit.entries = append(edit.entries, entry)
		fmt.Fprintf(&added, "%s = %s\n", strings.Join(entry.Key, "."), shownValue(store, entry))
	}
	if edit.entries != nil {
		edit.Hunks = []Hunk{{Where: "the store", Added: added.String()}}
		p.Edits = append(p.Edits, edit)
	}
	return nil
}

// storeEntries includes an empty token, so that one kept for another URL is cleared.
func storeEntries(store *config.Store) []config.Entry {
	return append(store.Choice(), store.Entry("namespace", store.Namespace), store.Entry("token", store.Token))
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
