package likeness

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

func compare(a, b string, cosine float64) Verdict { return Compare(Analyse(a), Analyse(b), cosine) }
func guess(a, b string, cosine float64) Verdict   { return Guess(Analyse(a), Analyse(b), cosine) }

func TestTheOrderDoesNotMatter(t *testing.T) {
	for _, p := range readPairs(t) {
		forth, back := guess(p.a, p.b, NoCosine), guess(p.b, p.a, NoCosine)
		back.Reason, back.Adds = forth.Reason, [2]bool{back.Adds[1], back.Adds[0]}
		assert.Equal(t, forth, back, p)
	}
}

func TestDistinctMemoriesStayDistinct(t *testing.T) {
	data, err := os.ReadFile("../recall/testdata/b/memories.jsonl")
	require.NoError(t, err)
	var contents []string
	var texts []*Text
	for line := range strings.Lines(string(data)) {
		var m memory.Memory
		require.NoError(t, json.Unmarshal([]byte(line), &m))
		contents, texts = append(contents, m.Content), append(texts, Analyse(m.Content))
	}
	cosineOf := embed(t, contents)
	for i, a := range contents {
		for j, b := range contents[:i] {
			for _, cosine := range []float64{NoCosine, cosineOf(a, b)} {
				assert.Equal(t, Distinct, Guess(texts[i], texts[j], cosine).Kind, "%s\n%s", a, b)
			}
		}
	}
}

func TestReasonsQuoteTheDifference(t *testing.T) {
	assert.Equal(t, Verdict{Kind: Conflict, Reason: `"30 seconds" against "60 seconds"`},
		compare("The timeout is 30 seconds", "The timeout is 60 seconds", NoCosine))
	assert.Equal(t, Verdict{Kind: Distinct, Reason: `about different things: "A" and "B"`},
		compare("service A listens on 80", "service B listens on 81", 0.95))
}

func TestADifferenceAtTheEndOfALongTextCounts(t *testing.T) {
	long := strings.Repeat("The importer reads each row and checks it. ", 1000)
	assert.Equal(t, Conflict, compare(long+"It listens on port 80.", long+"It listens on port 81.", 1).Kind)
}

func FuzzCompare(f *testing.F) {
	f.Add("use npm, not 1.5x", "Never use pnpm over 3 s")
	f.Add("端口是5432\xff", "a-1 v. C++ #")
	f.Fuzz(func(t *testing.T, a, b string) {
		require.Equal(t, Same, compare(a, a, NoCosine).Kind)
		require.Equal(t, compare(a, b, NoCosine).Kind, compare(b, a, NoCosine).Kind)
	})
}

func BenchmarkAnalyse(b *testing.B) {
	for b.Loop() {
		Analyse("Feature flags live in config/flags.yaml and are reloaded every 5 minutes.")
	}
}

func BenchmarkCompare(b *testing.B) {
	x := Analyse("Feature flags live in config/flags.yaml and are reloaded every 5 minutes.")
	y := Analyse("config/flags.yaml holds the feature flags, which reload every five minutes.")
	for b.Loop() {
		Compare(x, y, 0.9)
	}
}

func TestShortRules(t *testing.T) {
	for pair, want := range map[[2]string]Kind{
		{"Use MySQL", "Use Postgres"}:                                        Conflict,
		{"Always use pnpm.", "Always use yarn."}:                             Conflict,
		{"Tests run with jest", "Tests run with vitest"}:                     Conflict,
		{"Deploy on Fridays is allowed", "Never deploy on Fridays"}:          Conflict,
		{"The backend is written in Go", "The backend is written in Python"}: Conflict,
		{"We decided to use SQLite", "We decided to use Tauri"}:              Distinct,
		{"The desktop client uses SQLite", "The desktop client uses Tauri"}:  Distinct,
		{"Use Go", "Use Python"}:                                             Distinct,
		{"Use Redis", "Use Postgres"}:                                        Distinct,
		{"Always use pnpm.", "Always use TypeScript."}:                       Distinct,
		{"The user prefers tabs.", "The user prefers pytest."}:               Distinct,
		{"Never use MySQL", "Never use Postgres"}:                            Distinct,
		{"Never use MySQL", "Use Postgres"}:                                  Distinct,
		{"We support MySQL", "We support Postgres"}:                          Distinct,
		{"Tests run with jest", "Tests run with Docker"}:                     Distinct,
		{"Use MySQL for orders", "Use Postgres for analytics"}:               Distinct,
	} {
		assert.Equal(t, want, compare(pair[0], pair[1], NoCosine).Kind, pair)
	}
}

func TestOnlyAPlainConflictIsSure(t *testing.T) {
	const text = "Reports on the visits table must filter by region. Wrapping that column in a cast defeats the index, so the nightly export stalls behind the lock."
	for other, sure := range map[string]bool{
		strings.Replace(text, "must", "must not", 1):  true,
		strings.Replace(text, "nightly", "weekly", 1): true,
		strings.Replace(text, "defeats", "foils", 1):  false,
		"Don't wrap that column in a cast, which defeats the index and stalls the nightly export behind the lock. Always filter queries on the visits table by region.": false,
	} {
		assert.Equal(t, sure, compare(text, other, 0.95).Kind == Conflict, other)
	}
}

func TestAFullerTextIsNotTheSameUnseen(t *testing.T) {
	const short = "Uploads are limited to 25 MB."
	const long = short + " Larger files go through the resumable endpoint, which needs a signed token."
	verdict := guess(short, long, NoCosine)
	assert.Equal(t, Same, verdict.Kind)
	assert.Equal(t, [2]bool{false, true}, verdict.Adds)
	assert.Equal(t, Distinct, compare(short, long, NoCosine).Kind)
}
