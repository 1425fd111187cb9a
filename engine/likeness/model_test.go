package likeness_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tphakala/simd/f32"

	"tilik/engine/likeness"
	"tilik/internal/testenv"
	"tilik/memory"
)

func TestPlantedPairsWithTheModel(t *testing.T) {
	model := testenv.Model(t)
	for _, path := range pairFiles {
		shares := rightShares(t, readPairs(t, path), func(p pair) float64 {
			vectors, err := model.EmbedAll(t.Context(), []string{p.a, p.b}, nil)
			require.NoError(t, err)
			cosine := float64(f32.DotProduct(vectors[0], vectors[1]))
			if p.want != likeness.Distinct && cosine < likeness.MinCosine {
				t.Logf("a scan would skip %v (%.2f)", p, cosine)
			}
			return cosine
		})
		for kind, share := range shares {
			assert.GreaterOrEqual(t, share, 0.9, "%s in %s", kind, path)
		}
	}
}

func TestDistinctMemoriesStayDistinct(t *testing.T) {
	data, err := os.ReadFile("../recall/testdata/b/memories.jsonl")
	require.NoError(t, err)
	var contents []string
	var texts []*likeness.Text
	for line := range strings.Lines(string(data)) {
		var m memory.Memory
		require.NoError(t, json.Unmarshal([]byte(line), &m))
		contents, texts = append(contents, m.Content), append(texts, likeness.Analyse(m.Content))
	}
	vectors, err := testenv.Model(t).EmbedAll(t.Context(), contents, nil)
	require.NoError(t, err)
	for i := range texts {
		for j := range i {
			for _, cosine := range []float64{likeness.NoCosine, float64(f32.DotProduct(vectors[i], vectors[j]))} {
				assert.Equal(t, likeness.Distinct, likeness.Compare(texts[i], texts[j], cosine).Kind, "%s\n%s", contents[i], contents[j])
			}
		}
	}
}
