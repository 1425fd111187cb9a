//go:build unix

package e2e_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv"
	"tilik/internal/testenv/servers"
	"tilik/internal/testenv/terminal"
	"tilik/memory"
)

// Each of the four tests of kills goes on until it has made this many.
const killsEach = 50

// killer kills commands at random moments of their run. It learns how long they take as it goes.
type killer struct {
	*user
	random *rand.Rand
	span   time.Duration
	kills  int
}

func newKiller(u *user) *killer {
	return &killer{user: u, random: rand.New(rand.NewPCG(1, 2)), span: 20 * time.Millisecond}
}

// run reports whether the command acknowledged its work, which it may do just before it is killed.
func (k *killer) run(cmd *exec.Cmd) (acknowledged bool) {
	k.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(k, cmd.Start())
	timer := time.AfterFunc(time.Duration(k.random.Int64N(int64(k.span))), func() { _ = cmd.Process.Kill() })
	err := cmd.Wait()
	timer.Stop()
	if cmd.ProcessState.Exited() {
		require.NoError(k, err, "%v: %s", cmd.Args, &stderr)
		k.span = k.span * 3 / 4
		return true
	}
	k.kills++
	k.span = k.span * 11 / 10
	return stdout.Len() > 0
}

func TestSixteenProcessesSaveWhileTheAppIsOpen(t *testing.T) {
	u := newUser(t, "TILIK_MODEL="+testenv.ModelDir(t))
	app, err := terminal.Start(u.With("TERM=xterm-256color").Command("tilik"), terminal.Options{Width: 120, Height: 30})
	require.NoError(t, err)
	defer app.Close()
	require.NoError(t, app.Await("Browse"))

	want := map[string]int{"Everyone saves this.": 1}
	var group sync.WaitGroup
	for process := range 16 {
		texts := []string{"Everyone saves this."}
		for n := range 5 {
			text := fmt.Sprintf("Worker %d uses port %d.", process, 5000+n)
			texts, want[text] = append(texts, text), 1
		}
		group.Go(func() {
			for _, text := range texts {
				assert.NoError(t, u.try("save", "--tags", fmt.Sprint("worker-", process), text))
			}
		})
	}
	group.Wait()

	assert.NoError(t, app.Await(fmt.Sprint("local · ", len(want))))
	assert.Equal(t, want, u.copies())
	for process := range 16 {
		assert.Len(t, u.list(fmt.Sprint("tag:worker-", process)), 6, "the twin has every worker's tag")
	}
	u.checkFiles()
}

func TestKillsDuringSaves(t *testing.T) {
	k := newKiller(newUser(t))
	want := map[string]int{}
	for n := 0; k.kills < killsEach; n++ {
		text := fmt.Sprintf("Shard %d lives on host %d.", n, n)
		if !k.run(k.tilik("save", "--json", text)) {
			k.user.run("save", text) // as an agent would
		}
		want[text] = 1
	}
	assert.Equal(t, want, k.copies())
	k.checkFiles()
}

func TestKillsDuringImports(t *testing.T) {
	const rows = 600 // more than one transaction holds
	for k := newKiller(nil); k.kills < killsEach; {
		k.user = newUser(t)
		file := k.exportOf(rows)
		for acknowledged := false; !acknowledged; {
			acknowledged = k.run(k.tilik("import", "--json", file))
		}
		assert.Len(t, k.list(), rows)
		assert.Len(t, k.copies(), rows)
		k.checkFiles()
	}
}

func TestKillsDuringBatches(t *testing.T) {
	const rows = 600
	k := newKiller(newUser(t))
	k.user.run("import", k.exportOf(rows))
	start := k.list()
	batches := [][]string{{"tag", "--add", "marked"}, {"forget"}}
	for round := 0; k.kills < killsEach; round++ {
		// A kill leaves a batch that can be finished or undone, unless it came before the batch was recorded.
		steps := k.steps()
		acknowledged := k.run(k.tilik(append(batches[round%2], "--json", "--yes", "ns:default")...))
		if k.steps() == steps {
			assert.False(t, acknowledged)
			continue
		}
		if finish := round%4 < 2; finish || acknowledged {
			if !acknowledged {
				k.user.run("finish", k.steps())
			}
			assert.Empty(t, k.list("--", "-tag:marked"))
		}
		for !k.undone() {
			k.run(k.tilik("undo", "--json", k.steps()))
		}
		requireSame(t, start, k.list())
	}
	k.checkFiles()
}

func TestKillsDuringOutboxDelivery(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{})
	k := newKiller(newUser(t, "TILIK_STORE=uteke", "UTEKE_BASE_URL="+server.URL))
	want := map[string]int{}
	for k.kills < killsEach {
		server.Kill()
		for range 6 {
			// uteke takes these for one another, so each needs several requests.
			text := fmt.Sprintf("The staging database of the shop listens on port %d.", 5432+len(want))
			k.user.run("save", text)
			want[text] = 1
		}
		require.NoError(t, server.Start())
		for acknowledged := false; !acknowledged; {
			acknowledged = k.run(k.tilik("list", "--json"))
		}
		require.Equal(t, want, k.copies())
	}
	k.checkFiles()
}

func (u *user) journalPath() string { return u.Data() + "/memories.journal.db" }

// steps returns the number of the latest step.
func (u *user) steps() string { return u.query(u.journalPath(), "SELECT max(id) FROM batches") }

func (u *user) undone() bool {
	return u.query(u.journalPath(), "SELECT state FROM batches ORDER BY id DESC") == "undone"
}

func requireSame(t *testing.T, want, got []memory.Memory) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		require.True(t, want[i].ID == got[i].ID && want[i].Same(&got[i]), "want %+v\n got %+v", want[i], got[i])
	}
}
