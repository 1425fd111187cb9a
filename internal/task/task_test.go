package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/task"
)

func TestAPanicIsTheGroupsErrorAndStopsTheRest(t *testing.T) {
	group, ctx := task.WithContext(t.Context())
	group.Go(func() error { <-ctx.Done(); return nil })
	group.Go(func() error { panic("boom") })
	assert.ErrorContains(t, group.Wait(), "crashed, which is a bug: boom")
}

func TestStartGivesItsResultToEveryWait(t *testing.T) {
	wait := task.Start(func() (int, error) { return 7, nil })
	for range 2 {
		value, err := wait()
		require.NoError(t, err)
		assert.Equal(t, 7, value)
	}
	_, err := task.Start(func() (int, error) { panic("boom") })()
	assert.ErrorContains(t, err, "boom")
}
