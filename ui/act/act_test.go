package act_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/secrets/secretstest"
	"tilik/memory"
	"tilik/ui/uitest"
)

func TestOneForgetActsAtOnceAndUndoSurvivesARestart(t *testing.T) {
	e := uitest.Holding(t, "first", "second", "third")
	uitest.Start(t, e).Press("j", "d").Shows("Forgot “second” · u undoes it").On("third").Press("p").Stop()
	require.Len(t, uitest.Live(t, e), 2)

	d := uitest.Start(t, e).Shows("★ third").Press("u").Lacks("★").Press("u").On("second")
	assert.Len(t, uitest.Live(t, e), 3)
	d.Press("u").Shows("There is nothing to undo")
}

func TestForgettingManyAsksFirstAndEnterSaysNo(t *testing.T) {
	e := uitest.Holding(t, "first", "second", "third")
	d := uitest.Start(t, e).Press("p", "ctrl+a", "d").Shows("Forget 3 memories?", "1 of them is pinned").Press("enter")
	require.Len(t, uitest.Live(t, e), 3)
	d.Press("d", "y").Shows("Forgot 3 memories")
	require.Empty(t, uitest.Live(t, e))
	d.Press("u")
	assert.Len(t, uitest.Live(t, e), 3)
}

func TestKeysTypedAheadActOnTheRowsTheyWouldHaveSeen(t *testing.T) {
	e := uitest.Holding(t, "first", "second", "third", "fourth", "fifth")
	d := uitest.Start(t, e).Burst("d", "d", "d").Settle().On("fourth")
	require.Len(t, uitest.Live(t, e), 2)
	d.Burst("/", "f", "i", "f", "enter", "d").Settle()
	assert.Equal(t, "fourth", uitest.Live(t, e)[0].Content)
	d.Burst("u", "u", "u", "esc").Settle().Burst("/", "f", "o", "u", "r", "t", "h", "enter", "space").Settle().Shows("1 marked").On("fourth")
}

func TestTrashRestoresAndRefusesEdits(t *testing.T) {
	e := uitest.Holding(t, "first", "second")
	d := uitest.Start(t, e).Press("d", "T").On("first").Shows("Moved to the trash")
	d.Press("e").Shows("Restore it first").Press("R").Shows("The trash is empty")
	assert.Len(t, uitest.Live(t, e), 2)
}

func TestTaggingARange(t *testing.T) {
	e := uitest.Holding(t, "first", "second", "third")
	d := uitest.Start(t, e).Press("v", "j", "t").Type("database, old").Press("enter").Shows("Tagged 2 memories")
	d.Press("t").Type("-ol").Press("tab", "enter")
	d.Press("G", "t").Type("data").Press("tab", "enter")
	var tags [][]string
	for _, m := range uitest.Live(t, e) {
		tags = append(tags, m.Tags)
	}
	assert.Equal(t, [][]string{{"database", "old"}, {"database"}, {"database"}}, tags)
}

func TestCopyMasksSecrets(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // so that the machine's own clipboard stays as it is
	e, secret := uitest.Holding(t), secretstest.Samples(1)[0]
	_, err := e.Store.Add(t.Context(), memory.Memory{ID: memory.NewID(), Content: "stored by another tool: " + secret.Text, Namespace: "default", Type: "fact"}, memory.KeepTwin)
	require.NoError(t, err)
	d := uitest.Start(t, e).Press("y").Shows("Copied the text of 1 memory")
	copied := fmt.Sprint(d.Sent[len(d.Sent)-1])
	assert.Contains(t, copied, "stored by another tool")
	assert.NotContains(t, copied, secret.Secret)
}

type reflecting struct{ memory.Store }

func (r reflecting) Reflect(ctx context.Context, query memory.Query) (memory.Reflection, error) {
	page, err := r.Page(ctx, memory.PageRequest{})
	return memory.Reflection{Answer: "About **" + query.Text + "**", BasedOn: page.Memories[1:]}, err
}

func TestReflectShowsWhatTheAnswerRestsOn(t *testing.T) {
	e := uitest.Holding(t, "first", "second")
	uitest.Start(t, e).Press("A").Shows("Only a Hindsight store").Stop()
	e.Store = reflecting{e.Store}
	uitest.Start(t, e).Press("A").Type("ports").Press("enter").Shows("About ports", "Rests on", "• second").Press("enter", "enter").On("second")
}

func TestRedoTakesBackAnUndo(t *testing.T) {
	e := uitest.Holding(t, "first", "second")
	d := uitest.Start(t, e).Press("d", "u").Shows("Undid forget “first” · ctrl+r redoes it")
	d.Press("ctrl+r").Shows("Redid forget “first”", "1 of 1").Press("ctrl+r").Shows("▲ There is nothing to redo")
	assert.Equal(t, "second", uitest.Live(t, e)[0].Content)
}
