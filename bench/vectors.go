//go:build dev

package main

import (
	"context"
	"encoding/gob"
	"errors"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tphakala/simd/f32"

	"tilik/local/minilm"
	"tilik/memory"
)

// remembered is an embedder that knows the corpus, so that filling a store is quick.
// Any other text, which is all that is ever timed, goes to the real model.
type remembered struct {
	*minilm.Model
	path  string
	known map[string][]float32
}

func loadRemembered(model *minilm.Model, path string) (*remembered, error) {
	r := &remembered{Model: model, path: path, known: map[string][]float32{}}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r, gob.NewDecoder(file).Decode(&r.known)
}

// learn embeds the texts that no earlier run has.
func (r *remembered) learn(ctx context.Context, texts []string) error {
	texts = slices.DeleteFunc(texts, func(text string) bool { return r.known[text] != nil })
	if len(texts) == 0 {
		return nil
	}
	sayf("embedding %d memories, once for all runs", len(texts))
	vectors, err := r.Model.EmbedAll(ctx, texts, nil)
	if err != nil {
		return err
	}
	for i, text := range texts {
		r.known[text] = vectors[i]
	}
	if err := os.MkdirAll(filepath.Dir(r.path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(r.path + ".part")
	if err != nil {
		return err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(r.known), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), r.path)
}

// lookUp ignores the date that Hindsight adds to a text.
func (r *remembered) lookUp(text string) []float32 {
	text, _, _ = strings.Cut(text, " (happened in ")
	return r.known[text]
}

func (r *remembered) Embed(ctx context.Context, text string, maxTokens int) ([]float32, error) {
	if vector := r.lookUp(text); vector != nil {
		return vector, nil
	}
	return r.Model.Embed(ctx, text, maxTokens)
}

func (r *remembered) EmbedAll(ctx context.Context, texts []string, progress memory.Progress) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		if vectors[i] = r.lookUp(text); vectors[i] == nil {
			return r.Model.EmbedAll(ctx, texts, progress)
		}
	}
	return vectors, nil
}

// synthetic makes up the vectors of texts that were not learnt. Each is a blend of two real ones
// and some noise, so that they cluster as real ones do.
type synthetic struct {
	*remembered
	real []string
}

func (s synthetic) EmbedAll(_ context.Context, texts []string, _ memory.Progress) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		if vectors[i] = s.known[text]; vectors[i] != nil {
			continue
		}
		hash := fnv.New64a()
		hash.Write([]byte(text))
		random := rand.New(rand.NewPCG(hash.Sum64(), 0))
		vector := make([]float32, minilm.Dimensions)
		for d := range vector {
			vector[d] = 0.04 * float32(random.NormFloat64())
		}
		for range 2 {
			f32.Add(vector, vector, s.known[s.real[random.IntN(len(s.real))]])
		}
		f32.Normalize(vector, vector)
		vectors[i] = vector
	}
	return vectors, nil
}
