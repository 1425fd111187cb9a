package minilm_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv"
	"tilik/local/minilm"
	"tilik/memory"
)

const sentence = "Refund calls get 20 s, not the usual 5."

// The references come from Hugging Face's tokenizers and float32 onnxruntime.
func TestMatchesTheReferenceImplementation(t *testing.T) {
	model := testenv.Model(t)
	for _, reference := range []struct {
		text   string
		tokens []int32
		head   []float32
	}{
		{sentence, []int32{101, 25416, 8630, 4455, 2131, 2322, 1055, 1010, 2025, 1996, 5156, 1019, 1012, 102}, []float32{-0.10132, -0.01083, 0.03859, 0.01739}},
		{"Café naïve İstanbul Straße ΣΊΣΥΦΟΣ", []int32{101, 7668, 15743, 9960, 2358, 27807, 1173, 18199, 29733, 29735, 29736, 29730, 29733, 102}, []float32{0.08618, 0.02334, 0.0025, 0.06681}},
		{"数据库端口是5433。한국어 テストです", []int32{101, 100, 100, 100, 100, 1788, 100, 5139, 22394, 1636, 1469, 30006, 30021, 29991, 30014, 30020, 29999, 30008, 1713, 30233, 30240, 30191, 30184, 102}, []float32{-0.01561, 0.10193, 0.0242, 0.01257}},
		{"snake_case camelCase `psp/client.go` a\u200bb\x00c 🙂 ok", []int32{101, 7488, 1035, 2553, 19130, 18382, 1036, 8827, 2361, 1013, 7396, 1012, 2175, 1036, 5925, 100, 7929, 102}, []float32{-0.00618, 0.07616, -0.01093, -0.02221}},
		{strings.Repeat("x", 101) + " y", []int32{101, 100, 1061, 102}, []float32{-0.0469, -0.03709, 0.04598, 0.00945}},
		{"", []int32{101, 102}, []float32{-0.11884, 0.0483, -0.00255, -0.01101}},
	} {
		assert.Equal(t, reference.tokens, model.Tokenize(reference.text, minilm.MaxTokens), reference.text)
		vector, err := model.Embed(t.Context(), reference.text, 0)
		require.NoError(t, err)
		require.Len(t, vector, minilm.Dimensions)
		assert.InDeltaSlice(t, reference.head, vector[:4], 5e-4, reference.text)
	}
}

func TestEmbedAllAgreesWithEmbed(t *testing.T) {
	model := testenv.Model(t)
	texts := []string{sentence, "", strings.Repeat("a long log line ", 200), "port 5433", strings.Repeat("retry the job ", 60), "ok"}
	var reported []int
	vectors, err := model.EmbedAll(t.Context(), texts, func(done, _ int) { reported = append(reported, done) })
	require.NoError(t, err)
	for i, text := range texts {
		alone, err := model.Embed(t.Context(), text, 0)
		require.NoError(t, err)
		assert.InDeltaSlice(t, alone, vectors[i], 1e-5, "text %d", i)
	}
	assert.IsIncreasing(t, reported)
	assert.Equal(t, len(texts), reported[len(reported)-1])
}

func TestReadsOnlyTheFirstTokens(t *testing.T) {
	model := testenv.Model(t)
	whole, err := model.Embed(t.Context(), sentence, 0)
	require.NoError(t, err)
	cut, err := model.Embed(t.Context(), sentence+strings.Repeat(" more", 100_000), 14)
	require.NoError(t, err)
	assert.Equal(t, whole, cut)
}

func TestCancellingIsNotAMissingModel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := testenv.Model(t).EmbedAll(ctx, []string{sentence}, nil)
	assert.Equal(t, context.Canceled, err)
}

func TestIsUsedOnceItIsWhole(t *testing.T) {
	source, dir := testenv.ModelDir(t), t.TempDir()
	vocabulary, err := os.ReadFile(filepath.Join(source, "vocab.txt"))
	require.NoError(t, err)
	weights, err := os.ReadFile(filepath.Join(source, "model.safetensors"))
	require.NoError(t, err)
	model := minilm.New(dir)
	refuses := func(reason string) {
		t.Helper()
		_, err := model.Embed(t.Context(), sentence, 0)
		assert.ErrorIs(t, err, memory.ErrNoModel)
		assert.ErrorContains(t, err, reason)
		assert.False(t, minilm.Present(dir))
	}
	write := func(name string, data []byte) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}

	refuses("there is no embedding model in " + dir)
	write("vocab.txt", vocabulary[:1000])
	for _, size := range []int{0, 100, 50_000} {
		write("model.safetensors", weights[:size])
		refuses("cut short")
	}
	write("model.safetensors", weights)
	refuses("vocab.txt has")

	write("vocab.txt", []byte("\ufeff"+strings.ReplaceAll(string(vocabulary), "\n", "\r\n")))
	vector, err := model.Embed(t.Context(), sentence, 0)
	require.NoError(t, err)
	assert.InDelta(t, -0.10132, vector[0], 5e-4)
}

func TestSwitchedOff(t *testing.T) {
	_, err := minilm.New("").Embed(t.Context(), sentence, 0)
	assert.ErrorIs(t, err, memory.ErrNoModel)
	assert.ErrorContains(t, err, "switched off")
}

func FuzzTokenize(f *testing.F) {
	model := testenv.Model(f)
	for _, seed := range []string{sentence, "\xff\xfe", "e\u0301\u0301 한", "[SEP] ##ing"} {
		f.Add(seed, uint8(8))
	}
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		all, some := model.Tokenize(text, minilm.MaxTokens), model.Tokenize(text, int(limit))
		assert.LessOrEqual(t, len(some), max(int(limit), 2))
		assert.Equal(t, all[:len(some)-1], some[:len(some)-1])
		assert.NotContains(t, all[:len(all)-1], int32(102))
	})
}

func BenchmarkEmbedCold(b *testing.B) {
	dir := testenv.ModelDir(b)
	for b.Loop() {
		_, err := minilm.New(dir).Embed(b.Context(), sentence+" Why do they time out?", 0)
		require.NoError(b, err)
	}
}

func BenchmarkEmbedAll(b *testing.B) {
	model := testenv.Model(b)
	texts := make([]string, 48)
	for i := range texts {
		texts[i] = strings.Repeat(sentence, 5)
	}
	for b.Loop() {
		_, err := model.EmbedAll(b.Context(), texts, nil)
		require.NoError(b, err)
	}
}
