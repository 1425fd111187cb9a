package config

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Entry is one setting to write, such as {Key: {"stores", "uteke", "url"}, Value: "http://..."}.
type Entry struct {
	Key   []string
	Value any
}

// Choice returns the entries that make this the store in use when no variable is set.
func (s *Store) Choice() []Entry {
	entries := []Entry{{[]string{"store"}, s.Name}}
	if s.URL != "" {
		entries = append(entries, s.Entry("url", s.URL))
	}
	return entries
}

// Remember records the store in use as the chosen one. A URL that the config has for it stays, since the token beside it is for that server.
func (s *Settings) Remember() error {
	entries := s.Store.Choice()
	if s.file.Stores[s.Store.Name].URL != "" {
		entries = entries[:1]
	}
	return Update(s.Paths.Config, entries...)
}

// Entry returns an entry for one key in this store's table.
func (s *Store) Entry(key string, value any) Entry {
	return Entry{[]string{"stores", s.Name, key}, value}
}

// Update writes entries to the config file, readable by its owner only. Comments and other lines stay as they are.
func Update(path string, entries ...Entry) error {
	before, err := ReadText(path)
	if err != nil {
		return err
	}
	if err := DecodeTOML(path, before, &file{}); err != nil {
		return err
	}
	after, err := SetTOML(before, entries...)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if after == before {
		return nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
		// The replacement takes the old file's mode.
		if err := os.Chmod(path, 0o600); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return maybe.WriteFile(path, []byte(after), 0o600)
}

// SetTOML returns a TOML document with the entries set and every other byte in place.
func SetTOML(document string, entries ...Entry) (string, error) {
	for _, entry := range entries {
		edited, err := setEntry(document, entry)
		if err == nil {
			err = toml.Unmarshal([]byte(edited), &map[string]any{})
		}
		if err != nil {
			return "", fmt.Errorf("cannot set %s beside what the file holds; write its table as a [section] and try again", dotted(entry.Key))
		}
		document = edited
	}
	return document, nil
}

func setEntry(document string, entry Entry) (string, error) {
	encoded, err := toml.Marshal(map[string]any{"v": entry.Value})
	if err != nil {
		return "", err
	}
	assignment := strings.TrimSpace(strings.TrimPrefix(string(encoded), "v"))
	wantTable, name := entry.Key[:len(entry.Key)-1], entry.Key[len(entry.Key)-1:]

	var parser unstable.Parser
	parser.Reset([]byte(document))
	var table []string
	lastInTable := -1 // an offset on the last line of the wanted table
	for parser.NextExpression() {
		node := parser.Expression()
		key, end := keyOf(node)
		if node.Kind == unstable.KeyValue {
			end = int(node.Raw.Offset + node.Raw.Length)
			if slices.EqualFunc(slices.Concat(table, key), entry.Key, strings.EqualFold) {
				return document[:node.Raw.Offset] + dotted(key) + " " + assignment + document[end:], nil
			}
		} else {
			table = key
		}
		if slices.EqualFunc(table, wantTable, strings.EqualFold) {
			lastInTable = end
		}
	}
	return insertLine(document, wantTable, dotted(name)+" "+assignment, lastInTable), parser.Error()
}

// insertLine adds a line to a table, after the line that holds an offset or, if that is negative, in a new table.
func insertLine(document string, table []string, line string, offset int) string {
	newline := "\n"
	if strings.Contains(document, "\r\n") {
		newline = "\r\n"
	}
	if document != "" && !strings.HasSuffix(document, "\n") {
		document += newline
	}
	switch {
	case offset >= 0:
		offset += strings.IndexByte(document[offset:], '\n') + 1
		return document[:offset] + line + newline + document[offset:]
	case len(table) == 0:
		return line + newline + document
	case document != "":
		document += newline
	}
	return document + "[" + dotted(table) + "]" + newline + line + newline
}

// keyOf returns the parts of a node's key, and where the key ends.
func keyOf(node *unstable.Node) (parts []string, end int) {
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
		end = int(key.Node().Raw.Offset + key.Node().Raw.Length)
	}
	return parts, end
}

func dotted(key []string) string {
	bare := regexp.MustCompile(`^[\w-]+$`)
	parts := slices.Clone(key)
	for i, part := range parts {
		if !bare.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}
