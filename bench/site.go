//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tilik/bench/corpus"
	"tilik/config"
	"tilik/internal/testenv/sandbox"
	"tilik/local"
	"tilik/local/minilm"
	"tilik/memory"
)

// The sites that targets name.
const (
	embeddedUsual  = "embedded 10,000"
	embeddedLarge  = "embedded 100,000"
	utekeUsual     = "uteke 10,000"
	hindsightUsual = "Hindsight 10,000"
	// This one has Hindsight's stand-in for a language model, whose work in the background would slow other cases.
	hindsightReflecting = "Hindsight 100, mock LLM"
)

const (
	usualSize = 10_000
	// The vectors of any more are made up, since embedding them would take longer than the whole run.
	realVectors = usualSize
)

// site is a store with so many memories, and a user who works in its first project.
type site struct {
	name      string
	kind      string
	size      int
	shape     corpus.Shape
	roundTrip time.Duration
	// unusual marks input that nothing was tuned to. Only the main features are measured on it.
	unusual bool

	*bench
	home    sandbox.Home
	server  string // its own address, without any relay
	closers []func()
	counter int
	ids     [2]string
}

func allSites() []*site {
	usual := corpus.Usual
	return []*site{
		{name: "embedded 100", kind: config.Local, size: 100, shape: usual},
		{name: embeddedUsual, kind: config.Local, size: usualSize, shape: usual},
		{name: embeddedLarge, kind: config.Local, size: 100_000, shape: usual},
		{name: "uteke 100", kind: config.Uteke, size: 100, shape: usual},
		{name: utekeUsual, kind: config.Uteke, size: usualSize, shape: usual},
		{name: "Hindsight 100", kind: config.Hindsight, size: 100, shape: usual},
		{name: hindsightUsual, kind: config.Hindsight, size: usualSize, shape: usual},
		{name: "200 of 50 KB", kind: config.Local, size: 200, shape: corpus.Shape{Projects: 10, Tags: 150, Bytes: 50_000}, unusual: true},
		{name: "10,000 with 2,000 tags, 300 projects", kind: config.Local, size: usualSize, shape: corpus.Shape{Projects: 300, Tags: 2000}, unusual: true},
		{name: "2,000 in CJK", kind: config.Local, size: 2000, shape: corpus.Shape{Projects: 10, Tags: 150, CJK: true}, unusual: true},
		{name: "uteke 1,000, 100 ms away", kind: config.Uteke, size: 1000, shape: usual, roundTrip: 100 * time.Millisecond, unusual: true},
		{name: hindsightReflecting, kind: config.Hindsight, size: 100, shape: usual, unusual: true},
	}
}

func (s *site) open(b *bench) error {
	s.bench = b
	dir, err := os.MkdirTemp(b.dir, "home")
	if err != nil {
		return err
	}
	s.closers = append(s.closers, func() { _ = os.RemoveAll(dir) })
	s.home = sandbox.Home{Programs: b.dir, Dir: dir}.With("TILIK_MODEL="+minilm.CacheDir(), "TILIK_STORE="+s.kind)
	if _, err := sandbox.Output(exec.Command("git", "init", s.repository()), ""); err != nil {
		return err
	}
	var texts []string
	for n := range min(s.size, realVectors) {
		texts = append(texts, s.shape.Memory(n).Content)
	}
	if err := b.model.learn(b.ctx, slices.Clone(texts)); err != nil {
		return err
	}
	if s.kind == config.Local {
		return s.fillEmbedded(synthetic{b.model, texts})
	}
	return s.openServer()
}

func (s *site) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

func (s *site) fillEmbedded(model memory.Embedder) error {
	changes := make([]memory.Change, s.size)
	for n := range changes {
		changes[n].After = s.shape.Memory(n)
	}
	store := local.Open(filepath.Join(s.home.Data(), "memories.db"), model)
	_, err := store.Apply(s.ctx, changes)
	return errors.Join(err, store.Close())
}

func (s *site) project() string    { return corpus.Project(0) }
func (s *site) repository() string { return filepath.Join(s.home.Dir, s.project()) }

// newestIDs returns the ids of two memories of the user's project, which a server may have chosen itself.
func (s *site) newestIDs() (_ [2]string, err error) {
	if s.ids[0] == "" {
		var newest string
		newest, err = s.run("", "list", "--json", "--limit", "2", "--project", s.project())
		s.ids = [2]string{gjson.Get(newest, "0.id").Str, gjson.Get(newest, "1.id").Str}
	}
	return s.ids, err
}

// next counts up, so that no two runs send the same text and no cache can answer.
func (s *site) next() int {
	s.counter++
	return s.counter
}

// question returns a prompt that a memory of the user's project answers.
func (s *site) question(n int) string {
	return s.shape.Question(n % (min(s.size, realVectors) / s.shape.Projects) * s.shape.Projects)
}

// fresh returns a text that no store has.
func (s *site) fresh(n int) string { return s.shape.Memory(1_000_000 + n).Content }

// rows returns memories as JSON Lines.
func (s *site) rows(from, count int) string {
	var rows bytes.Buffer
	for n := range count {
		_ = json.NewEncoder(&rows).Encode(s.shape.Memory(from + n)) // cannot fail
	}
	return rows.String()
}

func (s *site) command(program string, args ...string) *exec.Cmd {
	cmd := s.home.Command(program, args...)
	cmd.Dir = s.repository()
	return cmd
}

// run runs a command of the program that hooks use.
func (s *site) run(input string, args ...string) (string, error) {
	return sandbox.Output(s.command("tilik-agent", args...), input)
}

func (s *site) time(input string, args ...string) (float64, error) {
	return timed(func() error {
		_, err := s.run(input, args...)
		return err
	})
}

// watched prepares a command, and a way to learn its peak memory in MiB once it has ended.
func (s *site) watched(program string, args ...string) (*exec.Cmd, func() (float64, error)) {
	file := filepath.Join(s.home.Dir, "peak")
	return s.command("peak", append([]string{file, filepath.Join(s.dir, program)}, args...)...), func() (peak float64, err error) {
		text, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(text, &peak)
		}
		return peak / (1 << 20), err
	}
}

func only(names ...string) func(*site) bool {
	return func(s *site) bool { return slices.Contains(names, s.name) }
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // only ever maps of plain values
	return string(text)
}
