package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// file is config.toml. A nil pointer is a setting that the user left out.
type file struct {
	Store      string `toml:"store"`
	Model      string `toml:"model"`
	Theme      string `toml:"theme"`
	Tools      string `toml:"tools"`
	Autosave   *bool  `toml:"autosave"`
	DeadlineMS *int   `toml:"deadline_ms"`
	Recall     struct {
		When     string   `toml:"when"`
		Limit    *int     `toml:"limit"`
		Budget   *int     `toml:"budget"`
		Fallback *bool    `toml:"fallback"`
		MinScore *float64 `toml:"min_score"`
	} `toml:"recall"`
	Boot struct {
		Enabled *bool `toml:"enabled"`
		Budget  *int  `toml:"budget"`
	} `toml:"boot"`
	Keys   map[string]any        `toml:"keys"`
	Stores map[string]storeTable `toml:"stores"`
}

// ReadText returns a text file as UTF-8 without a byte order mark. A missing file is empty.
func ReadText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data), err
}

func readFile(path string) (file, error) {
	text, err := ReadText(path)
	if err != nil {
		return file{}, fmt.Errorf("cannot read the config: %w", err)
	}
	var f file
	err = DecodeTOML(path, text, &f)
	return f, err
}

// DecodeTOML refuses unknown keys, and names the line of a mistake without quoting it: it may hold a token.
func DecodeTOML(path, text string, into any) error {
	if text == "" {
		return nil
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s, line %d: %q is not a setting; correct or remove it", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := mistake.Position()
		cause := strings.TrimPrefix(mistake.Error(), "toml: ")
		if given, _, isWrongType := strings.Cut(strings.TrimPrefix(cause, "cannot decode TOML "), " into "); isWrongType {
			cause = strings.Join(mistake.Key(), ".") + " does not take this " + given + " (text goes in quotes; numbers, true and false do not)"
		}
		return fmt.Errorf("%s, line %d: %s; correct that line", path, line, cause)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (f *file) applyTo(s *Settings) {
	s.Model = f.Model
	s.Theme = cmp.Or(f.Theme, s.Theme)
	s.Tools = cmp.Or(f.Tools, s.Tools)
	s.Recall.When = cmp.Or(f.Recall.When, s.Recall.When)
	override(&s.Autosave, f.Autosave)
	override(&s.Recall.Limit, f.Recall.Limit)
	override(&s.Recall.Budget, f.Recall.Budget)
	override(&s.Recall.Fallback, f.Recall.Fallback)
	override(&s.Recall.MinScore, f.Recall.MinScore)
	override(&s.Recall.Boot, f.Boot.Enabled)
	override(&s.Recall.BootBudget, f.Boot.Budget)
	if f.DeadlineMS != nil {
		s.Deadline = time.Duration(*f.DeadlineMS) * time.Millisecond
	}
	s.Keys = map[string][]string{}
	flattenKeys(s.Keys, "", f.Keys)
}

func override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

// flattenKeys accepts a key or a list of keys for each action, and dotted action names.
func flattenKeys(into map[string][]string, prefix string, table map[string]any) {
	for name, value := range table {
		name = prefix + name
		switch value := value.(type) {
		case map[string]any:
			flattenKeys(into, name+".", value)
		case []any:
			into[name] = []string{}
			for _, key := range value {
				into[name] = append(into[name], fmt.Sprint(key))
			}
		default:
			into[name] = []string{fmt.Sprint(value)}
		}
	}
}
