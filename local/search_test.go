package local_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

func TestWithoutTheModel(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	notices := func() []string {
		info, err := f.Info(ctx)
		require.NoError(t, err)
		return info.Notices
	}
	f.model.off.Store(true)
	early := f.add("refunds time out")
	f.add("buttons are teal")
	found := f.search("refund", 5)
	assert.False(t, found.Semantic)
	assert.Equal(t, "searching by keyword only: no model", found.Degraded)
	assert.Equal(t, ids(early), hitIDs(found.Hits))
	assert.Equal(t, []string{found.Degraded}, notices())
	assert.ErrorIs(t, f.FillVectors(ctx, nil), memory.ErrNoModel)

	f.model.off.Store(false)
	assert.Contains(t, f.search("refund", 5).Degraded, "no vectors yet")
	late := f.add("backups run nightly")
	found = f.search("refund", 5)
	assert.True(t, found.Semantic)
	require.Equal(t, ids(early, late), hitIDs(found.Hits))
	assert.False(t, found.Hits[0].HasCosine)
	assert.Contains(t, notices()[0], "2 of the memories")

	var progress [2]int
	require.NoError(t, f.FillVectors(ctx, func(done, total int) { progress = [2]int{done, total} }))
	assert.Equal(t, [2]int{2, 2}, progress)
	assert.InDelta(t, 1, f.search(early.Content, 1).Hits[0].Cosine, 1e-4)
	assert.Empty(t, notices())
}

// The edit would wait for ever if embedding held the write lock.
func TestAnEditDuringFillKeepsItsOwnVector(t *testing.T) {
	f := newFixture(t)
	f.model.off.Store(true)
	m := f.add("old text")
	f.model.off.Store(false)
	f.model.during = func() { f.edit(m, func(m *memory.Memory) { m.Content = "new words" }) }
	require.NoError(t, f.FillVectors(t.Context(), nil))
	assert.InDelta(t, 1, f.search("new words", 1).Hits[0].Cosine, 1e-4)
}

func TestFindsOneAmongManyBlocks(t *testing.T) {
	f := newFixture(t)
	added := f.addAll(4500, func(i int) string { return fmt.Sprintf("common w%d x%d", i, i%7) })
	for _, i := range []int{0, 254, 255, 2048, 4094, 4095, 4499} {
		want := added[i].Memory
		byMeaning, err := f.Candidates(t.Context(), memory.Query{Text: want.Content, Limit: 1})
		require.NoError(t, err)
		assert.Equal(t, ids(want), hitIDs(byMeaning.Hits))

		byKeyword, err := f.Candidates(t.Context(), memory.Query{Text: "unrelated", Terms: []string{"common", fmt.Sprint("w", i)}, Limit: 1})
		require.NoError(t, err)
		assert.Contains(t, hitIDs(byKeyword.Hits), want.ID)
		assert.Equal(t, []int{4500, 1}, byKeyword.Corpus.TermFrequency)
	}
}

func TestKeywordsRankByBM25(t *testing.T) {
	f := newFixture(t)
	f.model.off.Store(true)
	short := f.add("queue drains")
	f.add("queue drains slowly after every deploy during busy mornings")
	rare := f.add("webhook retries")
	tagged := f.add("nothing else", "billing", "project:queue")

	assert.Equal(t, ids(short), hitIDs(f.search("queue", 1).Hits))
	assert.Equal(t, ids(rare), hitIDs(f.search("queue webhook", 1).Hits))
	assert.Equal(t, ids(tagged), hitIDs(f.search("billing", 5).Hits))
	assert.Empty(t, f.search("project", 5).Hits)

	found, err := f.Candidates(t.Context(), memory.Query{Prefix: "webh"})
	require.NoError(t, err)
	assert.Equal(t, ids(rare), hitIDs(found.Hits))
}
