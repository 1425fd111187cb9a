package status_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/journal"
	"tilik/engine/status"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestAnUnfinishedStepIsNamedUntilItIsFinished(t *testing.T) {
	e := enginetest.New(t)
	changes, err := e.Prepare([]memory.Change{{After: memory.Memory{Content: "Deploys go out on Monday."}}})
	require.NoError(t, err)
	_, err = e.Journal.Begin(t.Context(), journal.Batch{At: e.Now(), Label: "import 1 memory", Actor: e.Actor}, changes)
	require.NoError(t, err)
	enginetest.Save(t, e, "A later step hides nothing.")

	notices := func() []string {
		report, err := status.Read(t.Context(), e)
		require.NoError(t, err)
		return report.Notices
	}
	assert.Contains(t, strings.Join(notices(), " "), `"import 1 memory" is unfinished`)
	_, err = e.Finish(t.Context(), 0, nil)
	require.NoError(t, err)
	assert.NotContains(t, strings.Join(notices(), " "), "unfinished")
}
