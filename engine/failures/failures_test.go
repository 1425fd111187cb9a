package failures_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func TestAFailureShowsAlthoughTheDiskIsFull(t *testing.T) {
	dir := t.TempDir()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	log := filepath.Join(dir, "failures.jsonl")
	require.NoError(t, os.Symlink("/dev/full", log))
	require.Error(t, failures.Record(dir, failures.Failure{Message: "lost"}))
	require.NoError(t, os.Remove(log))
	require.NoError(t, failures.Record(dir, failures.Failure{At: time.Now().Add(time.Minute), Message: "later"}))

	recent := failures.Recent(dir, "a")
	require.Len(t, recent, 2)
	assert.Contains(t, recent[1].Message, "full")
}
