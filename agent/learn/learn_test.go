package learn_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/agent/learn"
	"tilik/agent/transcript"
	"tilik/engine"
	"tilik/engine/review"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

const (
	portFact  = "The staging database listens on port 5432, because PgBouncer sits in front of it."
	portAgain = "Because PgBouncer sits in front of it, the staging database listens on port 5432."
	queueFact = "We decided to use NATS instead of Kafka, because nobody here wants to run ZooKeeper."
)

// talk appends turns to a transcript in pi's format.
func talk(t *testing.T, path, dir string, replies ...string) {
	text, _ := os.ReadFile(path)
	text = fmt.Appendf(text, `{"type":"session","id":"s1","cwd":%q}`+"\n", dir)
	for _, reply := range replies {
		text = append(text, `{"type":"message","message":{"role":"user","content":"go on"}}`+"\n"...)
		text = fmt.Appendf(text, `{"type":"message","timestamp":"2020-03-04T05:06:07Z","message":{"role":"assistant","stopReason":"stop","content":%q}}`+"\n", reply)
	}
	require.NoError(t, os.WriteFile(path, text, 0o600))
}

func run(t *testing.T, e *engine.Engine, folder string, options learn.Options) learn.Report {
	t.Helper()
	files, err := transcript.Under(folder)
	require.NoError(t, err)
	report, err := learn.Run(t.Context(), e, files, options)
	require.NoError(t, err)
	return report
}

func held(t *testing.T, e *engine.Engine) []review.Item {
	t.Helper()
	queue, err := review.Load(t.Context(), e, nil, false)
	require.NoError(t, err)
	return queue.Items
}

func TestTakeawaysWaitInReviewUnderTheirProjects(t *testing.T) {
	e, folder := enginetest.New(t), t.TempDir()
	e.Settings.Project = "wherever-the-user-is-now"
	repository := filepath.Join(t.TempDir(), "shop")
	require.NoError(t, os.MkdirAll(filepath.Join(repository, ".git"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(repository, ".git", "HEAD"), nil, 0o600))
	talk(t, filepath.Join(folder, "a.jsonl"), filepath.Join(repository, "web"), portFact, "Done.", portAgain)
	talk(t, filepath.Join(folder, "b.jsonl"), "/gone/blog", portFact)

	want := learn.Report{DryRun: true, Files: 2, Turns: 4, Held: 2, Repeats: 1, Projects: map[string]int{"shop": 1, "blog": 1}}
	assert.Equal(t, want, run(t, e, folder, learn.Options{DryRun: true}))
	assert.Empty(t, held(t, e))
	assert.Equal(t, map[string]int{"blog": 1}, run(t, e, folder, learn.Options{Project: "Blog"}).Projects)
	assert.Equal(t, map[string]int{"shop": 1}, run(t, e, folder, learn.Options{}).Projects)

	items := held(t, e)
	require.Len(t, items, 2)
	assert.Equal(t, 2020, items[0].Memory.CreatedAt.Year())
	assert.True(t, items[0].LapsesAt.After(time.Now()))
	stored, err := e.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	assert.Empty(t, stored)
}

func TestItNeverRepeatsItself(t *testing.T) {
	e, folder := enginetest.New(t), t.TempDir()
	talk(t, filepath.Join(folder, "a.jsonl"), "/gone/shop", portFact)
	run(t, e, folder, learn.Options{})
	assert.Equal(t, 1, run(t, e, folder, learn.Options{}).Unchanged)
	_, err := review.Reject(t.Context(), e, held(t, e), nil)
	require.NoError(t, err)

	enginetest.Save(t, e, queueFact, "project:shop")
	const news = "Root cause: the cron job ran twice because both replicas had the scheduler on."
	talk(t, filepath.Join(folder, "a.jsonl"), "/gone/shop", portAgain, queueFact, news)
	talk(t, filepath.Join(folder, "fork.jsonl"), "/gone/shop", portFact, news)
	run(t, e, folder, learn.Options{})
	items := held(t, e)
	require.Len(t, items, 1)
	assert.Equal(t, news, items[0].Memory.Content)
}

func TestATakeawayHasTheDateOfItsLatestRepeat(t *testing.T) {
	e, folder := enginetest.New(t), t.TempDir()
	talk(t, filepath.Join(folder, "a.jsonl"), folder, portFact)
	run(t, e, folder, learn.Options{})
	later := filepath.Join(folder, "b.jsonl")
	talk(t, later, folder, portAgain)
	text, err := os.ReadFile(later)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(later, []byte(strings.ReplaceAll(string(text), "2020-", "2021-")), 0o600))

	assert.Equal(t, 1, run(t, e, folder, learn.Options{}).Repeats)
	assert.Equal(t, 2021, held(t, e)[0].Memory.CreatedAt.Year())
}

func TestItResumesAfterBeingStopped(t *testing.T) {
	e, folder := enginetest.New(t), t.TempDir()
	const projects = 30
	for i := range projects {
		talk(t, filepath.Join(folder, fmt.Sprint(i, ".jsonl")), fmt.Sprint("/gone/app", i), portFact)
	}
	files, err := transcript.Under(folder)
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err = learn.Run(ctx, e, files, learn.Options{Found: func(memory.Memory, string) { stop() }})
	require.ErrorIs(t, err, context.Canceled)
	first := len(held(t, e))
	require.Less(t, first, projects)
	assert.Equal(t, projects-first, run(t, e, folder, learn.Options{}).Held)
}

func TestADamagedFileStopsNothing(t *testing.T) {
	e, folder := enginetest.New(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.jsonl.zst"), []byte("not compressed"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "MEMORY.md"), []byte("- Use tabs in Go files.\n- Done.\n"), 0o600))
	report := run(t, e, folder, learn.Options{})
	assert.Contains(t, strings.Join(report.Unreadable, ""), "a.jsonl.zst")
	assert.Equal(t, 1, report.Held)
}
