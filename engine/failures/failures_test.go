package failures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/failures"
)

func TestFailuresAreBoundedMaskedAndKeptApart(t *testing.T) {
	dir := t.TempDir()
	for i := range 600 {
		require.NoError(t, failures.Record(dir, failures.Failure{Store: "a", Message: fmt.Sprint(i, strings.Repeat(" long", 500))}))
	}
	require.NoError(t, failures.Record(dir, failures.Failure{Store: "b", Message: "another store's"}))
	require.NoError(t, failures.Record(dir, failures.Failure{Message: "bad URL postgres://app:hunter2hunter2@db/x"}))

	recent := failures.Recent(dir, "a")
	assert.Less(t, len(recent), 300)
	assert.Contains(t, recent[0].Message, "bad URL")
	assert.NotContains(t, recent[0].Message, "hunter2")
	assert.True(t, strings.HasPrefix(recent[1].Message, "599 long"))
}
