package review_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/memory"
	"tilik/ui/uitest"
)

const (
	asked     = "From now on, always use named exports in this repo."
	explained = "The root cause is that the payout worker acknowledged a job only after the bank call returned, so a restart made the queue deliver it again. " +
		"The fix is to record the payout under a unique `payout_id` first, because the second delivery then hits the constraint."
)

func finish(t *testing.T, e *engine.Engine, user, assistant string) {
	t.Helper()
	_, err := autosave.AfterTurn(t.Context(), e.As(journal.Actor{Name: "pi", Role: journal.Automatic}),
		autosave.Turn{User: user, Assistant: assistant, Project: "shop", Agent: "pi"})
	require.NoError(t, err)
}

func TestFrames(t *testing.T) {
	e := uitest.Holding(t)
	uitest.Start(t, e).Press("3").Golden("empty").Stop()
	finish(t, e, asked, "Understood.")
	d := uitest.Start(t, e).Press("3").Golden("80x24").Shows("▎From now on")
	d.Resize(36, 10).Golden("tiny")
}

func TestKeepAndRejectSetTheRateAndCanBeUndone(t *testing.T) {
	e := uitest.Holding(t)
	for _, text := range []string{"Ports are fixed", "Deploys need tickets", "Logs go to stderr", "Keys rotate monthly"} {
		uitest.Add(t, e, memory.Memory{Content: text, Tags: []string{memory.AutoSaveTag}})
	}
	d := uitest.Start(t, e).Shows("Review (4)").Press("3").Shows("does not have the turn")
	d.Burst("a", "a", "a", "d").Settle().Shows("Nothing waits", "keep rate 75% (3 of 4)").Lacks("Review (")
	require.Len(t, uitest.Live(t, e), 3)
	d.Press("u", "u").Shows("Review (2)", "keep rate 100%")
	d.Press("ctrl+a", "d").Shows("Reject 2 items?").Press("y")
	assert.Len(t, uitest.Live(t, e), 2)
}

func TestEditingOrRetaggingKeeps(t *testing.T) {
	e := uitest.Holding(t)
	uitest.Add(t, e, memory.Memory{Content: "older", Tags: []string{memory.AutoSaveTag}, CreatedAt: uitest.Epoch.AddDate(0, 0, -1)})
	uitest.Add(t, e, memory.Memory{Content: "newer", Tags: []string{memory.AutoSaveTag}, CreatedAt: uitest.Epoch})
	d := uitest.Start(t, e).Press("3", "e").Type(" words").Press("ctrl+s").Shows("Review (1)")
	d.Press("t").Type("ci").Press("enter").Shows("Nothing waits")
	live := uitest.Live(t, e)
	assert.Equal(t, "newer words", live[0].Content)
	assert.Contains(t, live[1].Tags, "ci")
}

func TestASkippedTurnCanBeRescued(t *testing.T) {
	e := uitest.Holding(t)
	finish(t, e, "Fix the typo", "Done. I fixed the typo in README.md and ran the suite, and all tests pass.")
	uitest.Start(t, e).Press("3").Shows("Nothing waits").Press("s").On("skipped").Press("d").Shows("never saved").Press("a").Shows("Rescued")
	assert.Len(t, uitest.Live(t, e), 1)
}

func TestAnAgentsEditShowsAsADiffAndRollsBack(t *testing.T) {
	e := uitest.Holding(t, "The port is 5432")
	_, err := e.As(journal.Actor{Name: "codex", Role: journal.Agent}).Commit(t.Context(),
		engine.Each("edit {}", uitest.Live(t, e), func(m *memory.Memory) { m.Content = "The port is 9999" }))
	require.NoError(t, err)
	uitest.Start(t, e).Mono().Press("3").Shows("The port is [-5432-]{+9999+}", "roll back").Press("d")
	assert.Equal(t, "The port is 5432", uitest.Live(t, e)[0].Content)
}

func TestTheEmptyAppLearnsIntoReviewAndNotIntoTheStore(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR"} {
		t.Setenv(name, "")
	}
	e := uitest.Holding(t)
	d := uitest.Start(t, e).Shows("Learn from past").Press("L").Shows("Found no transcripts")

	dir := filepath.Join(home, ".claude", "projects", "shop")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "talk.jsonl"), fmt.Appendf(nil,
		`{"type":"user","sessionId":"s","cwd":"/src/shop","timestamp":"2026-06-14T10:00:00Z","message":{"role":"user","content":"Why are payouts sent twice?"}}
{"type":"assistant","sessionId":"s","cwd":"/src/shop","timestamp":"2026-06-14T10:01:00Z","message":{"role":"assistant","stop_reason":"end_turn","content":[{"type":"text","text":%q}]}}
`, explained), 0o600))
	d.Press("L").Shows("Found 1 transcript").Press("enter").On("held")
	d.Press("1").Shows("3              Review the 1 takeaway that waits").Press("3")
	require.Empty(t, uitest.Live(t, e))
	d.Press("a")
	assert.Equal(t, "shop", uitest.Live(t, e)[0].Project())
}

func TestTheQueueIsNarrowedForADecisionInBulk(t *testing.T) {
	e := uitest.Holding(t)
	for i, project := range []string{"shop", "blog", "shop"} {
		uitest.Add(t, e, memory.Memory{Content: fmt.Sprint("Takeaway ", i), Tags: []string{memory.AutoSaveTag, "project:" + project}})
	}
	d := uitest.Start(t, e).Press("3", "/").Type("SHOP").Shows("To review / SHOP", "1 of 2").Lacks("blog", "older")
	d.Press("enter", "ctrl+a", "d", "y").Shows("No row holds those words").Press("esc").On("Takeaway 1")
	assert.Len(t, uitest.Live(t, e), 1)
}
