package local_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv"
	"tilik/local"
	"tilik/memory"
	"tilik/memory/storetest"
)

func TestStore(t *testing.T) {
	model := testenv.Model(t)
	storetest.Run(t, func(t *testing.T) memory.Store { return local.Open(filepath.Join(t.TempDir(), "memories.db"), model) })
}

func TestKeepsCountsTimesAndTrash(t *testing.T) {
	f := newFixture(t)
	at := time.Date(1600, 2, 3, 4, 5, 6, 123456789, time.UTC)
	want := draft("text", "a\"b", "c\nd")
	want.Rooms, want.SourceType, want.Importance = []string{"ops"}, "file", 0.3
	want.CreatedAt, want.UpdatedAt, want.LastAccessed = at, at.Add(1), at.Add(2)
	want.RecallCount, want.AccessCount = 3, 4
	want.Forgotten, want.ForgottenAt, want.ForgetReason = true, at.Add(3), "stale"
	_, err := f.Add(t.Context(), want, memory.KeepTwin)
	require.NoError(t, err)

	again, err := f.Add(t.Context(), memory.Memory{ID: want.ID, Content: "other"}, memory.KeepTwin)
	require.NoError(t, err)
	assert.Equal(t, want, again)
}

func TestOnlyOneOfManyTwinsIsStored(t *testing.T) {
	path := newFixture(t).path
	var stored atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			store := local.Open(path, &wordBag{})
			defer store.Close()
			_, err := store.Add(t.Context(), draft("the same text"), memory.RefuseTwin)
			if _, isTwin := errors.AsType[*memory.TwinError](err); !isTwin && assert.NoError(t, err) {
				stored.Add(1)
			}
		})
	}
	group.Wait()
	assert.EqualValues(t, 1, stored.Load())
}

func TestChangesTellWhatHappened(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.add("untouched")
	counted, purged := f.add("counted"), f.add("purged")
	start, err := f.Changes(ctx, -1)
	require.NoError(t, err)
	assert.Empty(t, start.Written)

	require.NoError(t, f.Count(ctx, memory.Injected, []string{counted.ID, counted.ID, "unknown"}))
	require.NoError(t, f.Count(ctx, memory.Read, []string{counted.ID}))
	require.NoError(t, f.Count(ctx, memory.Read, []string{counted.ID}))
	require.NoError(t, f.Forget(ctx, purged))
	require.NoError(t, f.Purge(ctx, []string{purged.ID, counted.ID}))

	delta, err := f.Changes(ctx, start.Revision)
	require.NoError(t, err)
	require.Equal(t, ids(counted), ids(delta.Written...))
	assert.Equal(t, []int{1, 2}, []int{delta.Written[0].RecallCount, delta.Written[0].AccessCount})
	assert.Equal(t, ids(purged), delta.Purged)

	quiet, err := f.Changes(ctx, delta.Revision)
	require.NoError(t, err)
	assert.Equal(t, memory.Delta{Revision: delta.Revision}, quiet)
}

func TestPurgeLeavesNoTrace(t *testing.T) {
	f := newFixture(t)
	var doomed []string
	for i, added := range f.addAll(600, func(i int) string {
		return fmt.Sprintf("note %d on %s %s", i, []string{"zanzibar", "kept", "kept"}[i%3], strings.Repeat("padding ", i%90))
	}) {
		if i%3 == 0 {
			m := f.edit(added.Memory, func(m *memory.Memory) {
				m.Content, m.Tags = "zanzibar again", []string{"zanzibar", "project:zanzibar"}
			})
			require.NoError(t, f.Forget(t.Context(), m))
			doomed = append(doomed, m.ID)
		}
	}
	require.NoError(t, f.Purge(t.Context(), doomed))

	files, _ := filepath.Glob(f.path + "*")
	require.NotEmpty(t, files)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.False(t, bytes.Contains(data, []byte("zanzibar")), file)
	}
	assert.Equal(t, []int{400}, f.search("kept", 5).Corpus.TermFrequency)
}

func TestMarked(t *testing.T) {
	f := newFixture(t)
	f.add("plain", "trigger")
	triggered := f.add("triggered", "Trigger:deploy")
	expiring := f.edit(f.add("expiring"), func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeyExpiresAt, "2030-01-01") })
	marked, err := f.Marked(t.Context(), "")
	require.NoError(t, err)
	assert.ElementsMatch(t, ids(triggered, expiring), ids(marked...))
}

func TestFindByTail(t *testing.T) {
	f := newFixture(t)
	for _, id := range []string{"one-12345678", "two-99995678", "78"} {
		_, err := f.Add(t.Context(), memory.Memory{ID: id, Content: id, Forgotten: id == "78"}, memory.KeepTwin)
		require.NoError(t, err)
	}
	for tail, want := range map[string]int{"12345678": 1, "5678": 2, "78": 3, "%": 0, "one": 0, "xone-12345678": 0} {
		found, err := f.FindByTail(t.Context(), tail)
		require.NoError(t, err)
		assert.Len(t, found, want, tail)
	}
}

func TestRoomsChangeByDifference(t *testing.T) {
	f := newFixture(t)
	stale := f.edit(f.add("text"), func(m *memory.Memory) { m.Rooms = []string{"old", "kept"} })
	f.edit(stale, func(m *memory.Memory) { m.Rooms = append(m.Rooms, "meanwhile") })
	f.edit(stale, func(m *memory.Memory) { m.Rooms = []string{"kept", "new"} })

	rooms, err := f.Rooms(t.Context())
	require.NoError(t, err)
	assert.Equal(t, map[string][]string{"kept": ids(stale), "meanwhile": ids(stale), "new": ids(stale)}, rooms)
}

func TestAPageOfLongMemoriesEndsEarly(t *testing.T) {
	f := newFixture(t)
	f.addAll(50, func(int) string { return strings.Repeat("x", memory.MaxContentBytes) })
	first, err := f.Page(t.Context(), memory.PageRequest{})
	require.NoError(t, err)
	require.NotEmpty(t, first.Next)
	second, err := f.Page(t.Context(), memory.PageRequest{Cursor: first.Next})
	require.NoError(t, err)
	assert.Len(t, append(first.Memories, second.Memories...), 50)
}
