package likeness

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tphakala/simd/f32"

	"tilik/internal/testenv"
)

// A pair is two texts and how they relate.
type pair struct {
	want   Kind
	a, b   string
	group  int // equal for the pairs that have one first text
	cosine float64
}

func readPairs(t *testing.T) (pairs []pair) {
	t.Helper()
	data, err := os.ReadFile("testdata/pairs.txt")
	require.NoError(t, err)
	first, group := "", 0
	for line := range strings.Lines(string(data)) {
		switch fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); {
		case line[0] == '#':
		case len(fields) == 1:
			first, group = fields[0], group+1
		default:
			second := fields[2]
			if old, replacement, isEdit := strings.Cut(second, " => "); isEdit {
				require.Contains(t, first, old)
				second = strings.Replace(first, old, replacement, 1)
			}
			pairs = append(pairs, pair{Kind(fields[1]), first, second, group, NoCosine})
		}
	}
	return pairs
}

func embed(t *testing.T, texts []string) (cosine func(a, b string) float64) {
	t.Helper()
	vectors := map[string][]float32{}
	var distinct []string
	for _, text := range texts {
		if _, seen := vectors[text]; !seen {
			vectors[text], distinct = nil, append(distinct, text)
		}
	}
	embedded, err := testenv.Model(t).EmbedAll(t.Context(), distinct, nil)
	require.NoError(t, err)
	for i, text := range distinct {
		vectors[text] = embedded[i]
	}
	return func(a, b string) float64 { return float64(f32.DotProduct(vectors[a], vectors[b])) }
}

func withCosines(t *testing.T, pairs []pair) []pair {
	t.Helper()
	var texts []string
	for _, p := range pairs {
		texts = append(texts, p.a, p.b)
	}
	cosine := embed(t, texts)
	for i := range pairs {
		pairs[i].cosine = cosine(pairs[i].a, pairs[i].b)
	}
	return pairs
}
