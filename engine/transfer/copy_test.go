package transfer_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine/transfer"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

// feeble drops pins, and goes down after a number of saves.
type feeble struct {
	memory.Store
	savesLeft int
}

func (f *feeble) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	if f.savesLeft--; f.savesLeft < 0 {
		return memory.Memory{}, memory.ErrUnavailable
	}
	m.Pinned = false
	return f.Store.Add(ctx, m, twins)
}

func TestCopyResumesAndListsWhatWasNotHeld(t *testing.T) {
	from, to := enginetest.New(t), enginetest.New(t)
	for i := range 4 {
		enginetest.Save(t, from, fmt.Sprint("Fact number ", i), "keep")
	}
	enginetest.Save(t, from, "Not picked.")
	pinned, err := from.Save(t.Context(), memory.Memory{Content: "Pinned.", Tags: []string{"keep"}, Pinned: true})
	require.NoError(t, err)
	target := &feeble{Store: to.Store, savesLeft: 2}
	to.Store, to.Settings.Store.Namespace = target, "team"
	filter := memory.Filter{Tags: []string{"keep"}}

	report, err := transfer.Copy(t.Context(), from, to, filter, transfer.Options{DryRun: true})
	require.NoError(t, err)
	assert.Equal(t, []int{5, 2}, []int{report.Imported, target.savesLeft})

	report, err = transfer.Copy(t.Context(), from, to, filter, transfer.Options{})
	require.ErrorIs(t, err, memory.ErrUnavailable)
	assert.Equal(t, 2, report.Imported)

	target.savesLeft = 100
	report, err = transfer.Copy(t.Context(), from, to, filter, transfer.Options{})
	require.NoError(t, err)
	assert.Equal(t, []int{3, 2, 4}, []int{report.Imported, report.Existing, report.Verified})
	assert.Equal(t, []transfer.Difference{{ID: pinned.Memory.ID, Fields: []string{"pin"}}}, report.Differences)
	copied, err := to.List(t.Context(), memory.Filter{Namespace: "team"}, 0)
	require.NoError(t, err)
	assert.Len(t, copied, 5)

	_, err = transfer.Copy(t.Context(), from, from, filter, transfer.Options{})
	assert.ErrorIs(t, err, memory.ErrInvalid)
}

func TestCopyKeepsLinksWhereTheServerGivesNewIDs(t *testing.T) {
	server, err := uteke.New(client.Options{URL: servers.Uteke(t, servers.UtekeOptions{}).URL})
	require.NoError(t, err)
	from, to := enginetest.New(t), enginetest.On(t, server)
	correction := enginetest.Save(t, from, "The default branch is main.")
	_, err = from.Save(t.Context(), memory.Memory{Content: "We work on master.", Metadata: memory.Metadata("").With(memory.KeySupersededBy, correction.ID)})
	require.NoError(t, err)

	report, err := transfer.Copy(t.Context(), from, to, memory.Filter{}, transfer.Options{})
	require.NoError(t, err)
	assert.Equal(t, 2, report.Verified)
	copied, err := to.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	byText := map[string]memory.Memory{copied[0].Content: copied[0], copied[1].Content: copied[1]}
	old := byText["We work on master."]
	assert.NotEqual(t, correction.ID, old.SupersededBy())
	assert.Equal(t, byText[correction.Content].ID, old.SupersededBy())

	_, err = to.Undo(t.Context(), nil)
	require.NoError(t, err)
	copied, err = to.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	assert.Empty(t, copied, "it was one step")
}

func TestCopyingElsewhereAfterAnUndoDoublesNothing(t *testing.T) {
	from, to := enginetest.New(t), enginetest.New(t)
	enginetest.Save(t, from, "Deploys go through ArgoCD.")
	_, err := transfer.Copy(t.Context(), from, to, memory.Filter{}, transfer.Options{})
	require.NoError(t, err)
	_, err = to.Undo(t.Context(), nil)
	require.NoError(t, err)

	for _, imported := range []int{1, 0} {
		report, err := transfer.Copy(t.Context(), from, to, memory.Filter{}, transfer.Options{Namespace: "other"})
		require.NoError(t, err)
		assert.Equal(t, []int{imported, 1}, []int{report.Imported, report.Verified})
	}
}
