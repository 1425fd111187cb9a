// Package failures keeps the errors that nobody was there to see, such as a hook's.
// It is a plain file, since the journal or the config may be the thing that failed.
package failures

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tilik/engine/safe"
)

const (
	fileName = "failures.jsonl"
	// unwrittenName is an empty file, for which a full disk still has room.
	unwrittenName   = "failure-unwritten"
	olderSuffix     = ".1"
	maxFileBytes    = 128 << 10
	maxMessageRunes = 1000
)

// Failure is one error.
type Failure struct {
	At      time.Time `json:"at"`
	Store   string    `json:"store,omitempty"` // its name; empty if the settings could not be read
	Agent   string    `json:"agent,omitempty"`
	During  string    `json:"during"` // such as "recall" or "auto-save"
	Message string    `json:"message"`
}

// Record appends a failure to the file in the data folder. A full file makes way for a new one.
func Record(dataDir string, failure Failure) error {
	message := []rune(safe.Line(failure.Message))
	failure.Message = string(message[:min(len(message), maxMessageRunes)])
	line, err := json.Marshal(failure)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dataDir, fileName)
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		_ = os.Rename(path, path+olderSuffix)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.WriteFile(filepath.Join(dataDir, unwrittenName), nil, 0o600)
	}
	return err
}

// Recent returns the failures of one store, and those of none, newest first.
func Recent(dataDir, store string) []Failure {
	var all []Failure
	for _, name := range []string{fileName + olderSuffix, fileName} {
		data, _ := os.ReadFile(filepath.Join(dataDir, name))
		for line := range bytes.Lines(data) {
			var failure Failure
			if json.Unmarshal(line, &failure) == nil && (failure.Store == "" || failure.Store == store) {
				all = append(all, failure)
			}
		}
	}
	slices.Reverse(all)
	if info, err := os.Stat(filepath.Join(dataDir, unwrittenName)); err == nil {
		at := info.ModTime().UTC()
		newer := len(slices.DeleteFunc(slices.Clone(all), func(f Failure) bool { return !f.At.After(at) }))
		all = slices.Insert(all, newer, Failure{
			At: at, During: "a hook", Message: "it failed and could not write down why, so the disk that holds " + dataDir + " was probably full; free some space",
		})
	}
	return all
}
