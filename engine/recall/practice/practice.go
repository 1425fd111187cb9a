// Package practice reads labelled sets of memories and prompts, and scores recall on them.
package practice

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tilik/engine"
	"tilik/engine/transfer"
	"tilik/memory"
)

// Prompt is a row of prompts.jsonl. Memories are named by the key in their metadata.
type Prompt struct {
	Project string   `json:"project"`
	Text    string   `json:"prompt"`
	Need    []string `json:"need"` // one of these should be injected
	OK      []string `json:"ok"`   // these do no harm
}

// Key returns the name by which prompts refer to a memory.
func Key(m *memory.Memory) string { return m.Metadata.Get("key").String() }

// Load imports a folder's memories.jsonl and returns its prompts.
func Load(ctx context.Context, e *engine.Engine, folder string) ([]Prompt, error) {
	data, err := os.ReadFile(filepath.Join(folder, "memories.jsonl"))
	if err != nil {
		return nil, err
	}
	rows, bad, err := transfer.ReadRows(bytes.NewReader(data))
	if len(bad) > 0 {
		err = fmt.Errorf("%s: memories.jsonl, line %d: %s", folder, bad[0].Line, bad[0].Reason)
	}
	if err != nil {
		return nil, err
	}
	if _, err = transfer.Import(ctx, e, rows, transfer.Options{}); err != nil {
		return nil, err
	}
	if data, err = os.ReadFile(filepath.Join(folder, "prompts.jsonl")); err != nil {
		return nil, err
	}
	var prompts []Prompt
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var p Prompt
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("%s: prompts.jsonl, row %d: %w", folder, len(prompts)+1, err)
		}
		prompts = append(prompts, p)
	}
	return prompts, nil
}

// Score sums up what was injected for many prompts.
type Score struct{ found, quiet, precise share }

type share struct{ yes, all int }

func (s *share) add(yes bool) {
	if s.all++; yes {
		s.yes++
	}
}

// A share of nothing is perfect.
func (s share) value() float64 { return 1 - float64(s.all-s.yes)/float64(max(s.all, 1)) }

// Add counts the keys that a prompt brought.
func (s *Score) Add(p Prompt, keys []string) {
	found, noise := false, false
	for _, key := range keys {
		needed := slices.Contains(p.Need, key)
		fine := needed || slices.Contains(p.OK, key)
		s.precise.add(fine)
		found, noise = found || needed, noise || !fine
	}
	if len(p.Need) > 0 {
		s.found.add(found)
	} else {
		s.quiet.add(!noise)
	}
}

// Found is the share of the prompts that need something which got it.
func (s *Score) Found() float64 { return s.found.value() }

// Quiet is the share of the other prompts that got no noise.
func (s *Score) Quiet() float64 { return s.quiet.value() }

// Precision is the share of injected memories that were needed or harmless.
func (s *Score) Precision() float64 { return s.precise.value() }

func (s *Score) String() string {
	return fmt.Sprintf("found %.3f  quiet %.3f  precision %.3f", s.Found(), s.Quiet(), s.Precision())
}
