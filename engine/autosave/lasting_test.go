package autosave_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/organise"
	"tilik/engine/review"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestWhatWaitsOrWasForgottenFollowsARenamedProject(t *testing.T) {
	e := enginetest.New(t)
	kept := get(t, e, finish(t, e, turn(portFact)).ID)
	forget(t, e, get(t, e, finish(t, e, turn(queueFact)).ID))
	require.Equal(t, judge.Hold, finish(t, e, autosave.Turn{User: "Use tabs, not spaces.", Assistant: "OK", Project: "shop"}).Verdict)
	queued := journal.Capture{At: e.Now(), State: journal.Queued, Memory: memory.Memory{ID: memory.NewID(), Content: "It waited.", Tags: []string{"project:shop"}}}
	require.NoError(t, e.Journal.AddCapture(t.Context(), &queued))
	heldIn := func() string {
		queue, err := review.Load(t.Context(), e, nil, false)
		require.NoError(t, err)
		require.Len(t, queue.Items, 1)
		return queue.Items[0].Memory.Project()
	}

	batch, err := organise.RenameProject(e, []*memory.Memory{kept}, "shop", "store")
	require.NoError(t, err)
	_, err = e.Commit(t.Context(), batch)
	require.NoError(t, err)
	assert.Equal(t, "store", heldIn())
	waiting, _, err := e.Journal.CaptureByID(t.Context(), queued.ID)
	require.NoError(t, err)
	assert.Equal(t, "store", waiting.Memory.Project())
	again, err := autosave.DryRun(t.Context(), e, autosave.Turn{Assistant: queueFact, Project: "store"})
	require.NoError(t, err)
	assert.Equal(t, judge.Skip, again.Verdict)

	_, err = e.Undo(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, "shop", heldIn())
}

func TestEmptyingTheTrashErasesQuotesOfTheTextToo(t *testing.T) {
	const rule = "Never deploy while Zanzibar is frozen."
	e := enginetest.New(t)
	told := autosave.Turn{User: rule, Assistant: "OK", Project: "shop"}
	require.NoError(t, e.Journal.AddRecall(t.Context(), journal.Recall{At: e.Now(), Kind: journal.Recalled, Conversation: "c1", Prompt: "Hello. " + rule}))
	id := finish(t, e, told).ID
	finish(t, e, autosave.Turn{User: "what was the rule?", Assistant: "You said: " + rule, Injected: []string{rule}, Project: "shop"})
	forget(t, e, get(t, e, id))
	finish(t, e, told)

	_, err := e.EmptyTrash(t.Context(), []memory.Memory{*get(t, e, id)})
	require.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(filepath.Dir(e.Journal.Path()), "*.*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		data, _ := os.ReadFile(file)
		assert.NotContains(t, string(data), "Zanzibar", file)
	}
	prompt, err := e.Journal.LastPrompt(t.Context(), "c1")
	require.NoError(t, err)
	assert.Equal(t, "Hello. [deleted].", prompt)
}
