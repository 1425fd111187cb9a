package neighbours_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tphakala/simd/f32"

	"tilik/engine/prune/neighbours"
)

// plantedPairs returns vectors in topics, in which each even item has a cosine of about 0.85 with the next.
func plantedPairs(count int) ([]neighbours.Item, []neighbours.Group) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(centre []float32, noise float64) []float32 {
		vector := make([]float32, len(centre))
		for i := range vector {
			vector[i] = centre[i] + float32(noise*random.NormFloat64()/19.6)
		}
		f32.Normalize(vector, vector)
		return vector
	}
	var items []neighbours.Item
	var everyone neighbours.Group
	var topic []float32
	for i := range count / 2 {
		if i%100 == 0 {
			topic = near(make([]float32, 384), 1)
		}
		first := near(topic, 1.3)
		items = append(items, neighbours.Item{Vector: neighbours.Compact(first)}, neighbours.Item{Vector: neighbours.Compact(near(first, 0.62))})
		everyone.Members = append(everyone.Members, int32(2*i), int32(2*i+1))
	}
	return items, []neighbours.Group{everyone}
}

func TestCloseVectorsAreFound(t *testing.T) {
	items, groups := plantedPairs(10_000)
	pairs, err := neighbours.Find(t.Context(), items, groups, 0.7)
	require.NoError(t, err)
	assert.Greater(t, len(pairs), 5000*97/100)
	assert.False(t, slices.ContainsFunc(pairs, func(p neighbours.Pair) bool { return p[0]/2 != p[1]/2 }), "only the planted pairs are close")
}

func TestWordsServeWithoutVectors(t *testing.T) {
	items := []neighbours.Item{{Terms: []uint32{1, 2, 3}}, {Terms: []uint32{1, 7, 8, 9}}, {Terms: []uint32{1, 2, 3, 4}}, {}, {Terms: []uint32{1, 2, 3}}}
	pairs, err := neighbours.Find(t.Context(), items, []neighbours.Group{{Members: []int32{0, 1, 2, 3}}}, 0.7)
	require.NoError(t, err)
	assert.Equal(t, []neighbours.Pair{{0, 2}}, pairs)
}

func TestManyCopiesGiveFewPairs(t *testing.T) {
	items, groups := plantedPairs(3000)
	for i := range items {
		items[i] = items[0]
	}
	pairs, err := neighbours.Find(t.Context(), items, groups, 0.7)
	require.NoError(t, err)
	assert.InDelta(t, 4*len(items), len(pairs), float64(3*len(items)))
}

func TestFindCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	items, groups := plantedPairs(200)
	_, err := neighbours.Find(ctx, items, groups, 0.7)
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkFind100000(b *testing.B) {
	items, groups := plantedPairs(100_000)
	for b.Loop() {
		pairs, err := neighbours.Find(b.Context(), items, groups, 0.7)
		require.NoError(b, err)
		b.ReportMetric(float64(len(pairs))/50_000, "found")
	}
}
