package local_test

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tphakala/simd/f32"

	"tilik/local"
	"tilik/local/minilm"
	"tilik/memory"
	"tilik/memory/words"
)

// wordBag is a quick embedder that can be switched off: a text's vector is the sum of a random one for each word.
type wordBag struct {
	off    atomic.Bool
	during func() // runs while texts are being embedded
}

func (b *wordBag) Ready() error {
	if b.off.Load() {
		return memory.Errorf(memory.ErrNoModel, "no model")
	}
	return nil
}

func (b *wordBag) Embed(_ context.Context, text string, _ int) ([]float32, error) {
	if err := b.Ready(); err != nil {
		return nil, err
	}
	return bagOf(text), nil
}

func (b *wordBag) EmbedAll(_ context.Context, texts []string, progress memory.Progress) (vectors [][]float32, err error) {
	if err := b.Ready(); err != nil {
		return nil, err
	}
	if during := b.during; during != nil {
		b.during = nil
		during()
	}
	for _, text := range texts {
		vectors = append(vectors, bagOf(text))
	}
	progress.Report(len(texts), len(texts))
	return vectors, nil
}

func bagOf(text string) []float32 {
	vector := make([]float32, minilm.Dimensions)
	for _, word := range append(strings.Fields(text), "") {
		hash := fnv.New64a()
		hash.Write([]byte(word))
		random := rand.New(rand.NewPCG(hash.Sum64(), 0))
		for i := range vector {
			vector[i] += random.Float32() - 0.5
		}
	}
	f32.Normalize(vector, vector)
	return vector
}

type fixture struct {
	*local.Store
	t     *testing.T
	path  string
	model *wordBag
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, path: filepath.Join(t.TempDir(), "memories.db"), model: &wordBag{}}
	f.Store = local.Open(f.path, f.model)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

func draft(text string, tags ...string) memory.Memory {
	return memory.Memory{ID: memory.NewID(), Content: text, Tags: tags, Namespace: memory.DefaultNamespace, Type: memory.DefaultType}
}

func (f *fixture) add(text string, tags ...string) memory.Memory {
	f.t.Helper()
	m, err := f.Add(f.t.Context(), draft(text, tags...), memory.KeepTwin)
	require.NoError(f.t, err)
	return m
}

func (f *fixture) addAll(count int, text func(int) string) []memory.Result {
	f.t.Helper()
	changes := make([]memory.Change, count)
	for i := range changes {
		changes[i].After = draft(text(i))
	}
	results, err := f.Apply(f.t.Context(), changes)
	require.NoError(f.t, err)
	return results
}

func (f *fixture) edit(before memory.Memory, edit func(*memory.Memory)) memory.Memory {
	f.t.Helper()
	after := before.Clone()
	edit(&after)
	m, err := f.Update(f.t.Context(), before, after)
	require.NoError(f.t, err)
	return m
}

func (f *fixture) search(text string, limit int) memory.Candidates {
	f.t.Helper()
	found, err := f.Candidates(f.t.Context(), memory.Query{Text: text, Terms: words.Terms(text), Limit: limit})
	require.NoError(f.t, err)
	return found
}

func ids(memories ...memory.Memory) (all []string) {
	for _, m := range memories {
		all = append(all, m.ID)
	}
	return all
}

func hitIDs(hits []memory.Candidate) (all []string) {
	for _, hit := range hits {
		all = append(all, hit.Memory.ID)
	}
	return all
}
