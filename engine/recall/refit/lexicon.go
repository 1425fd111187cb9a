//go:build dev

package main

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tphakala/simd/f64"

	"tilik/engine/recall/gate"
	"tilik/local/minilm"
)

// labelledPrompts has "yes" before each prompt that a project's memories might bear on, and "no" before the others.
// They are model-written and model-labelled, and belong to no practice set.
//
//go:embed prompts.tsv
var labelledPrompts string

const lexiconRidge = 0.5

// fitLexicon finds the direction among the model's word vectors that tells the labelled prompts apart.
// A word's weight is how far it lies that way, so words that no prompt holds get one too.
func fitLexicon(model *minilm.Model) (gate.Lexicon, error) {
	vectors, err := wordVectors(model)
	if err != nil {
		return "", err
	}
	var observations []observation
	for line := range strings.Lines(labelledPrompts) {
		label, prompt, _ := strings.Cut(line, "\t")
		words, sum := gate.PlainWords(prompt), make([]float64, minilm.Dimensions)
		for _, word := range words {
			if vector, known := vectors[word]; known {
				f64.AddScaled(sum, 1/math.Sqrt(float64(len(words))), vector)
			}
		}
		observations = append(observations, observation{append(sum, 1), label == "yes"})
	}
	direction := regress(observations, minilm.Dimensions+1, lexiconRidge)[:minilm.Dimensions]
	var lines strings.Builder
	for _, word := range slices.Sorted(maps.Keys(vectors)) {
		if tenths := int(math.Round(10 * f64.DotProduct(direction, vectors[word]))); tenths != 0 {
			fmt.Fprintln(&lines, word, tenths)
		}
	}
	return gate.Lexicon(lines.String()), nil
}

// wordVectors returns the model's whole words in plain letters, centred and of length 1.
func wordVectors(model *minilm.Model) (map[string][]float64, error) {
	pieces, err := model.Pieces()
	if err != nil {
		return nil, err
	}
	vectors, sum := map[string][]float64{}, make([]float64, minilm.Dimensions)
	for _, piece := range slices.Sorted(maps.Keys(pieces)) {
		if strings.ContainsFunc(piece, func(r rune) bool { return r < 'a' || r > 'z' }) {
			continue
		}
		for _, value := range pieces[piece] {
			vectors[piece] = append(vectors[piece], float64(value))
		}
		f64.AddScaled(sum, 1, vectors[piece])
	}
	for _, vector := range vectors {
		f64.AddScaled(vector, -1/float64(len(vectors)), sum)
		f64.Normalize(vector, vector)
	}
	return vectors, nil
}
