package likeness_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/likeness"
)

var pairFiles = []string{"testdata/pairs.tsv", "testdata/more.tsv", "testdata/further.tsv", "testdata/long.tsv"}

type pair struct {
	want likeness.Kind
	a, b string
}

// readPairs reads model-written, model-labelled cases: a kind and two texts on each line.
func readPairs(t *testing.T, path string) (pairs []pair) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		pairs = append(pairs, pair{likeness.Kind(fields[0]), fields[1], fields[2]})
	}
	return pairs
}

func compare(a, b string, cosine float64) likeness.Verdict {
	return likeness.Compare(likeness.Analyse(a), likeness.Analyse(b), cosine)
}

// rightShares returns, for each kind, the share of its pairs that were judged so.
func rightShares(t *testing.T, pairs []pair, cosine func(pair) float64) map[likeness.Kind]float64 {
	t.Helper()
	right, total := map[likeness.Kind]float64{}, map[likeness.Kind]float64{}
	for _, p := range pairs {
		c := cosine(p)
		got := compare(p.a, p.b, c)
		assert.Equal(t, got.Kind, compare(p.b, p.a, c).Kind, "the order must not matter: %v", p)
		total[p.want]++
		if got.Kind == p.want {
			right[p.want]++
		} else {
			t.Logf("%v (%.2f): %v", p, c, got)
		}
	}
	for kind := range total {
		right[kind] /= total[kind]
	}
	t.Log(right)
	return right
}

func TestPlantedPairsByWordsAlone(t *testing.T) {
	for _, path := range pairFiles {
		shares := rightShares(t, readPairs(t, path), func(pair) float64 { return likeness.NoCosine })
		assert.GreaterOrEqual(t, shares[likeness.Same], 0.8, path)
		assert.GreaterOrEqual(t, shares[likeness.Conflict], 0.9, path)
		assert.GreaterOrEqual(t, shares[likeness.Distinct], 0.9, path)
	}
}

func TestReasonsQuoteTheDifference(t *testing.T) {
	assert.Equal(t, likeness.Verdict{Kind: likeness.Conflict, Reason: `"30 seconds" against "60 seconds"`},
		compare("The timeout is 30 seconds", "The timeout is 60 seconds", likeness.NoCosine))
	assert.Equal(t, likeness.Verdict{Kind: likeness.Distinct, Reason: `about different things: "A" and "B"`},
		compare("service A listens on 80", "service B listens on 81", 0.95))
}

func TestADifferenceAtTheEndOfALongTextCounts(t *testing.T) {
	long := strings.Repeat("The importer reads each row and checks it. ", 1000)
	assert.Equal(t, likeness.Conflict, compare(long+"It listens on port 80.", long+"It listens on port 81.", 1).Kind)
}

func FuzzCompare(f *testing.F) {
	f.Add("use npm, not 1.5x", "Never use pnpm over 3 s")
	f.Add("端口是5432\xff", "a-1 v. C++ #")
	f.Fuzz(func(t *testing.T, a, b string) {
		require.Equal(t, likeness.Same, compare(a, a, likeness.NoCosine).Kind)
		require.Equal(t, compare(a, b, likeness.NoCosine).Kind, compare(b, a, likeness.NoCosine).Kind)
	})
}

func BenchmarkCompare(b *testing.B) {
	x := likeness.Analyse("Feature flags live in config/flags.yaml and are reloaded every 5 minutes.")
	y := likeness.Analyse("config/flags.yaml holds the feature flags, which reload every five minutes.")
	for b.Loop() {
		likeness.Compare(x, y, 0.9)
	}
}

// Auto-save folds a text that is the Same, so this mistake would lose it.
func TestNothingThatDiffersIsTheSame(t *testing.T) {
	for _, path := range pairFiles {
		for _, p := range readPairs(t, path) {
			if p.want != likeness.Same {
				assert.NotEqual(t, likeness.Same, compare(p.a, p.b, likeness.NoCosine).Kind, p)
			}
		}
	}
}

func TestRulesThatNameNoMatterConflictOnlyBetweenRivals(t *testing.T) {
	for pair, want := range map[[2]string]likeness.Kind{
		{"Always use pnpm.", "Always use TypeScript."}:             likeness.Distinct,
		{"Always use pnpm.", "Always use tabs."}:                   likeness.Distinct,
		{"The user prefers tabs.", "The user prefers pytest."}:     likeness.Distinct,
		{"Always use pnpm.", "Always use yarn."}:                   likeness.Conflict,
		{"Use Jest for unit tests.", "Use Vitest for unit tests."}: likeness.Conflict,
	} {
		assert.Equal(t, want, likeness.Compare(likeness.Analyse(pair[0]), likeness.Analyse(pair[1]), likeness.NoCosine).Kind, pair)
	}
}

func TestADenialInAFreeRewordingIsDoubtful(t *testing.T) {
	const text = "Reports on the visits table must filter by region. Wrapping that column in a cast defeats the index, so the nightly export stalls behind the lock."
	reworded := compare(text, "Don't wrap that column in a cast, which defeats the index and stalls the nightly export behind the lock. Always filter queries on the visits table by region.", 0.95)
	assert.Equal(t, likeness.Conflict, reworded.Kind, "auto-save must not fold it")
	assert.True(t, reworded.Doubtful)
	edited := compare(text, strings.Replace(text, "must", "must not", 1), 0.99)
	assert.Equal(t, likeness.Conflict, edited.Kind)
	assert.False(t, edited.Doubtful)
}
