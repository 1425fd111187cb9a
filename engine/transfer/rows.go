// Package transfer moves memories in and out of a store in bulk.
package transfer

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tilik/memory"
)

// What one import may hold.
const (
	MaxLineBytes = 2 << 20
	MaxRows      = 1_000_000
)

// Row is a memory to import, and where it came from.
type Row struct {
	Line   int // in its file; 0 for a memory from another store
	Memory memory.Memory
}

// Rejection is a row that was not imported because something is wrong with it.
type Rejection struct {
	Line   int    `json:"line,omitempty"`
	ID     string `json:"id,omitempty"`
	Reason string `json:"reason"`
}

// ReadRows reads uteke's JSON Lines, or a JSON array of the same objects. A bad line costs only itself.
func ReadRows(r io.Reader) (rows []Row, bad []Rejection, err error) {
	text := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if startsArray(text) {
		return readArray(text)
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxLineBytes)
	number := 0
	for lines.Scan() {
		number++
		// Files that were joined together have a byte order mark in the middle.
		line := bytes.Trim(lines.Bytes(), " \t\r\uFEFF")
		if len(line) == 0 {
			continue
		}
		if len(rows)+len(bad) == MaxRows {
			return nil, nil, errTooManyRows()
		}
		if m, err := parseRow(line); err != nil {
			bad = append(bad, Rejection{Line: number, Reason: err.Error()})
		} else {
			rows = append(rows, Row{Line: number, Memory: m})
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, nil, memory.Errorf(memory.ErrInvalid, "line %d is longer than %d MiB; the file must hold one JSON object per line", number+1, MaxLineBytes>>20)
	}
	return rows, bad, lines.Err()
}

// parseRow takes keys in any letter case, and numbers, switches and lists as text too.
func parseRow(line []byte) (memory.Memory, error) {
	m := memory.Memory{Importance: memory.DefaultImportance}
	switch {
	case !utf8.Valid(line):
		return m, errors.New("not UTF-8; save the file as UTF-8")
	case line[0] != '{':
		return m, errors.New("not a JSON object; the file must hold one per line")
	case !json.Valid(line):
		return m, fmt.Errorf("not valid JSON: %w", json.Unmarshal(line, new(any)))
	}
	var err error
	extras := map[string]string{}
	gjson.ParseBytes(line).ForEach(func(key, value gjson.Result) bool {
		name := strings.ToLower(strings.TrimSpace(key.Str))
		switch {
		case value.Type == gjson.Null || value.Raw == `""`:
		case name == "type" || name == "slug" || name == "valid_until":
			extras[name] = value.String()
		default:
			if err = setField(&m, name, value); err != nil {
				err = fmt.Errorf("%q: %w", name, err)
			}
		}
		return err == nil
	})
	if err == nil && m.Content == "" {
		err = errors.New(`no "content"`)
	}
	// Before 0.23, uteke exports a memory's type only in its metadata.
	m.Type = strings.ToLower(cmp.Or(m.Type, extras["type"], knownType(m.Metadata.Get("type").Str)))
	for _, name := range []string{"slug", "valid_until"} {
		if value := extras[name]; value != "" && !m.Metadata.Get(name).Exists() {
			m.Metadata = m.Metadata.With(name, value)
		}
	}
	return m, err
}

func knownType(name string) string {
	for _, known := range memory.Types {
		if strings.EqualFold(known, name) {
			return known
		}
	}
	return ""
}

func setField(m *memory.Memory, name string, value gjson.Result) (err error) {
	switch field := fieldOf(m, name).(type) {
	case *string:
		if value.Type == gjson.JSON {
			return errors.New("must be text")
		}
		// A copy, so that the memory does not keep its whole line alive.
		if *field = strings.Clone(value.String()); name != "content" {
			*field = strings.TrimSpace(*field)
		}
	case *[]string:
		*field, err = parseList(value)
	case *time.Time:
		*field, err = parseDate(value.String())
	case *bool:
		*field, err = parseSwitch(value.String())
	case *float64:
		*field, err = parseNumber(value.String())
	case *int:
		var number float64
		number, err = parseNumber(value.String())
		*field = int(min(max(number, 0), 1<<31-1))
	case *memory.Metadata:
		if !value.IsObject() {
			value.Raw = `{"value":` + value.Raw + `}`
		}
		err = field.UnmarshalJSON([]byte(value.Raw))
	}
	return err
}

func fieldOf(m *memory.Memory, name string) any {
	switch name {
	case "id":
		return &m.ID
	case "content":
		return &m.Content
	case "tags":
		return &m.Tags
	case "metadata":
		return &m.Metadata
	case "namespace":
		return &m.Namespace
	case "memory_type":
		return &m.Type
	case "importance":
		return &m.Importance
	case "pinned":
		return &m.Pinned
	case "author":
		return &m.Author
	case "author_type":
		return &m.AuthorType
	case "source":
		return &m.Source
	case "source_type":
		return &m.SourceType
	case "rooms":
		return &m.Rooms
	case "created_at":
		return &m.CreatedAt
	case "updated_at":
		return &m.UpdatedAt
	case "last_accessed":
		return &m.LastAccessed
	case "recall_count":
		return &m.RecallCount
	case "access_count":
		return &m.AccessCount
	case "deprecated":
		return &m.Forgotten
	}
	return nil
}

func parseList(value gjson.Result) ([]string, error) {
	if value.Type == gjson.String {
		return memory.SplitTags(value.Str), nil
	}
	var list memory.Memory
	for _, item := range value.Array() {
		if item.Type == gjson.JSON || !value.IsArray() {
			return nil, errors.New("must be a list of texts")
		}
		list.AddTags(strings.Clone(item.String()))
	}
	return list.Tags, nil
}

func parseDate(text string) (time.Time, error) {
	at, err := memory.ParseTime(text)
	if err == nil && !at.IsZero() && (at.Year() < 1970 || at.Year() > 2200) {
		err = fmt.Errorf("%.40q is not between 1970 and 2200", text)
	}
	return at, err
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "1":
		return true, nil
	case "false", "no", "0":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%.20q is not a number such as 0.5", text)
	}
	return number, nil
}
