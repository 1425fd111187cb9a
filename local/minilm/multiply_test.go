package minilm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMultiplyWritesItsProductsAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := func(count int) (all []float32) {
		for range count {
			all = append(all, random.Float32()-0.5)
		}
		return all
	}
	const outputs, stride = 8, 11
	for _, width := range []int{lanes, Dimensions} {
		for tokens := 1; tokens <= 7; tokens++ {
			input, rows := values(tokens*width), slices.Collect(slices.Chunk(values(outputs*width), width))
			got := values(tokens * stride)
			want := slices.Clone(got)
			for token := range tokens {
				for r, row := range rows {
					want[token*stride+r] = 0
					for i, weight := range row {
						want[token*stride+r] += weight * input[token*width+i]
					}
				}
			}
			multiply(got, stride, rows, input)
			assert.InDeltaSlice(t, want, got, 1e-4, "%d tokens %d wide", tokens, width)
		}
	}
}
