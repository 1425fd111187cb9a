package minilm

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"tilik/internal/task"
)

const (
	// Weights are read this many values at a time, which also aligns them: the file does not.
	blockValues = 64 * Dimensions
	// Each token meets this many weights before the next does, so that they stay in the first cache.
	tileValues = 16 * Dimensions
	// Attention rows are padded to whole vector registers.
	lanes = 16
	// A shorter text gains too little from a second core, which a search needs for the database.
	tokensForTwoCores = 40
)

// encoder is the forward pass and its working memory. Activations have a row per token.
type encoder struct {
	weights *weights
	err     error    // the first failed read
	helper  *encoder // takes half of each linear layer to another core, if set

	state, query, key, value, hidden []float32
	block, scale, shift              []float32
	rows                             [][]float32
}

func newEncoder(w *weights, tokens int) *encoder {
	narrow, wide := tokens*Dimensions, tokens*hiddenWidth
	all := make(slab, 4*narrow+wide+blockValues+2*hiddenWidth)
	return &encoder{
		weights: w, rows: make([][]float32, 0, MaxTokens+headWidth),
		state: all.take(narrow), query: all.take(narrow), key: all.take(narrow), value: all.take(narrow),
		hidden: all.take(wide), block: all.take(blockValues), scale: all.take(hiddenWidth), shift: all.take(hiddenWidth),
	}
}

// slab is memory to be dealt out in aligned parts.
type slab []float32

func (s *slab) take(values int) (part []float32) {
	part, *s = (*s)[:values:values], (*s)[values:]
	return part
}

// encode sets the first vectors to the mean-pooled unit vector of each text.
func (e *encoder) encode(ctx context.Context, vectors [][]float32, texts [][]int32) error {
	state := e.lookUp(texts)
	for i := range e.weights.layers {
		if err := errors.Join(ctx.Err(), e.err); err != nil {
			return err
		}
		e.transform(state, &e.weights.layers[i], texts)
	}
	for i, tokens := range texts {
		vector := make([]float32, Dimensions)
		for range tokens {
			f32.Add(vector, vector, state[:Dimensions])
			state = state[Dimensions:]
		}
		length := math.Sqrt(float64(f32.SumOfSquares(vector)))
		if !(length > 0 && length < math.MaxFloat32) {
			return errors.Join(e.err, errors.New("its weights give no vector"))
		}
		f32.Scale(vector, vector, float32(1/length))
		vectors[i] = vector
	}
	return e.err
}

func (e *encoder) read(into []float32, t tensor, row int) []float32 {
	if e.err == nil {
		e.err = e.weights.read(into, t, row)
	}
	return into
}

// lookUp returns the input of the first layer.
func (e *encoder) lookUp(texts [][]int32) []float32 {
	segment := e.read(e.shift[:Dimensions], e.weights.segments, 0)
	used := 0
	for _, tokens := range texts {
		e.read(e.state[used:used+len(tokens)*Dimensions], e.weights.positions, 0)
		for _, token := range tokens {
			row := e.state[used : used+Dimensions]
			f32.Add(row, row, e.read(e.scale[:Dimensions], e.weights.words, int(token)))
			f32.Add(row, row, segment)
			used += Dimensions
		}
	}
	e.normalise(e.state[:used], e.weights.inputNorm)
	return e.state[:used]
}

// transform runs one layer on state, in place.
func (e *encoder) transform(state []float32, l *layer, texts [][]int32) {
	query := e.linear(e.query, state, l.query)
	key := e.linear(e.key, state, l.key)
	value := e.linear(e.value, state, l.value)
	f32.Scale(query, query, float32(1/math.Sqrt(headWidth)))
	from := 0
	for _, tokens := range texts {
		to := from + len(tokens)*Dimensions
		e.attend(query[from:to], key[from:to], value[from:to])
		from = to
	}
	f32.Add(state, state, e.linear(e.key, query, l.mix))
	e.normalise(state, l.mixNorm)

	hidden := e.linear(e.hidden, state, l.expand)
	e.gelu(hidden)
	f32.Add(state, state, e.linear(e.key, hidden, l.contract))
	e.normalise(state, l.contractNorm)
}

// linear multiplies each row of input by the layer, and returns the part of output that it filled.
func (e *encoder) linear(output, input []float32, l affine) []float32 {
	inputs, outputs := l.weight.columns, l.weight.rows
	tokens := len(input) / inputs
	if e.helper != nil && tokens >= tokensForTwoCores {
		half := task.NewGroup()
		half.Go(func() error {
			e.helper.fillColumns(output, input, l.weight, outputs/2, outputs)
			return e.helper.err
		})
		e.fillColumns(output, input, l.weight, 0, outputs/2)
		e.err = cmp.Or(half.Wait(), e.err)
	} else {
		e.fillColumns(output, input, l.weight, 0, outputs)
	}
	output = output[:tokens*outputs]
	bias := e.read(e.shift[:outputs], l.bias, 0)
	for row := range slices.Chunk(output, outputs) {
		f32.Add(row, row, bias)
	}
	return output
}

// fillColumns multiplies input by some whole blocks of a weight's rows.
func (e *encoder) fillColumns(output, input []float32, weight tensor, from, to int) {
	for from < to {
		for tile := range slices.Chunk(e.read(e.block, weight, from), tileValues) {
			rows := slices.AppendSeq(e.rows, slices.Chunk(tile, weight.columns))
			multiply(output[from:], weight.rows, rows, input)
			from += len(rows)
		}
	}
}

// attend replaces each query of one text with its mix of that text's values.
func (e *encoder) attend(query, key, value []float32) {
	tokens := len(query) / Dimensions
	padded := (tokens + lanes - 1) / lanes * lanes
	spare := slab(e.hidden)
	keys, transposed := spare.take(padded*headWidth), spare.take(headWidth*padded)
	queries, shares := spare.take(tokens*headWidth), spare.take(tokens*padded)
	clear(keys)
	clear(transposed)
	keyRows := slices.AppendSeq(e.rows, slices.Chunk(keys, headWidth))
	valueRows := slices.AppendSeq(keyRows[padded:], slices.Chunk(transposed, padded))
	for head := 0; head < Dimensions; head += headWidth {
		for t := range tokens {
			at := t*Dimensions + head
			copy(queries[t*headWidth:], query[at:at+headWidth])
			copy(keyRows[t], key[at:])
			for d, v := range value[at : at+headWidth] {
				transposed[d*padded+t] = v
			}
		}
		multiply(shares, padded, keyRows, queries)
		for row := range slices.Chunk(shares, padded) {
			softmax(row, tokens)
		}
		multiply(query[head:], Dimensions, valueRows, shares)
	}
}

// softmax turns the first scores into shares. It leaves the padding finite, which is enough since that meets zeros.
func softmax(row []float32, scores int) {
	for pad := scores; pad < len(row); pad++ {
		row[pad] = row[0]
	}
	f32.AddScalar(row, row, -f32.Max(row))
	f32.ExpInPlace(row)
	f32.Scale(row, row, 1/f32.Sum(row[:scores]))
}

// gelu uses the tanh form, written as x * sigmoid(a*x + b*x^3).
func (e *encoder) gelu(hidden []float32) {
	const a, b = 1.5957691216, 0.0713548163
	gate := e.scale
	for x := range slices.Chunk(hidden, hiddenWidth) {
		f32.Mul(gate, x, x)
		f32.Affine(gate, gate, b, a)
		f32.Mul(gate, gate, x)
		f32.SigmoidInPlace(gate)
		f32.Mul(x, x, gate)
	}
}

// normalise is a layer norm, in place.
func (e *encoder) normalise(state []float32, l affine) {
	const epsilon = 1e-12
	scale, shift := e.read(e.scale[:Dimensions], l.weight, 0), e.read(e.shift[:Dimensions], l.bias, 0)
	for row := range slices.Chunk(state, Dimensions) {
		f32.AddScalar(row, row, -f32.Mean(row))
		f32.Scale(row, row, float32(1/math.Sqrt(float64(f32.SumOfSquares(row))/Dimensions+epsilon)))
		f32.FMA(row, row, scale, shift)
	}
}
