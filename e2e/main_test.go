//go:build unix

// Package e2e_test breaks real tilik processes: it crowds them, kills them, and spoils their files.
package e2e_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/bench/corpus"
	_ "tilik/cli" // so that a change to the programs drops cached results
	"tilik/internal/testenv/sandbox"
	"tilik/local"
	"tilik/local/minilm"
	"tilik/memory"
)

// root holds the programs and every home. Any user may enter it, since one test runs as nobody.
var root string

func TestMain(m *testing.M) {
	var err error
	if root, err = os.MkdirTemp("", "tilik-e2e"); err == nil {
		defer os.RemoveAll(root)
		if err = os.Chmod(root, 0o755); err == nil {
			err = sandbox.Build(root, "tilik", "tilik/cmd/tilik-agent")
		}
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// user is one person's tilik.
type user struct {
	*testing.T
	sandbox.Home
}

func newUser(t *testing.T, env ...string) *user {
	dir := filepath.Join(root, memory.NewID())
	require.NoError(t, os.Mkdir(dir, 0o755))
	return &user{T: t, Home: sandbox.Home{Programs: root, Dir: dir}.With(env...)}
}

func (u *user) tilik(args ...string) *exec.Cmd { return u.Command("tilik-agent", args...) }

func (u *user) try(args ...string) error {
	_, err := sandbox.Output(u.tilik(args...), "")
	return err
}

func (u *user) run(args ...string) string {
	u.Helper()
	output, err := sandbox.Output(u.tilik(args...), "")
	require.NoError(u, err)
	return output
}

func (u *user) list(args ...string) (all []memory.Memory) {
	u.Helper()
	require.NoError(u, json.Unmarshal([]byte(u.run(append([]string{"list", "--json"}, args...)...)), &all))
	return all
}

// copies counts how often the store has each text.
func (u *user) copies() map[string]int {
	u.Helper()
	copies := map[string]int{}
	for _, m := range u.list() {
		copies[m.Content]++
	}
	return copies
}

func (u *user) storePath() string { return filepath.Join(u.Data(), "memories.db") }

// exportOf writes a file of so many memories.
func (u *user) exportOf(count int) string {
	var rows bytes.Buffer
	for i := range count {
		require.NoError(u, json.NewEncoder(&rows).Encode(corpus.Usual.Memory(i)))
	}
	path := filepath.Join(u.Dir, "export.jsonl")
	require.NoError(u, os.WriteFile(path, rows.Bytes(), 0o644))
	return path
}

// checkFiles has SQLite check every database, and compares the embedded store's indexes with its memories.
func (u *user) checkFiles() {
	u.Helper()
	files, _ := filepath.Glob(filepath.Join(u.Data(), "*.db"))
	require.NotEmpty(u, files)
	for _, file := range files {
		assert.Equal(u, "ok", u.query(file, "PRAGMA integrity_check"), file)
		if file != u.storePath() {
			continue
		}
		store := local.Open(file, minilm.New(""))
		info, err := store.Info(u.Context())
		require.NoError(u, err)
		require.NoError(u, store.Close())
		assert.Equal(u, u.query(file, "SELECT count(*) FROM memories WHERE NOT forgotten"), fmt.Sprint(info.Total))
		assert.Equal(u, u.query(file, "SELECT count(*) FROM memories, json_each(tags) WHERE NOT forgotten"), u.query(file, "SELECT count(*) FROM tags"))
	}
}

func (u *user) query(file, query string) (answer string) {
	u.Helper()
	db, err := sql.Open("sqlite", file)
	require.NoError(u, err)
	defer db.Close()
	require.NoError(u, db.QueryRow(query).Scan(&answer))
	return answer
}
