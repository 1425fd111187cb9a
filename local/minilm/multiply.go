package minilm

import "github.com/tphakala/simd/f32"

// multiply sets output[t*stride+r] to the dot product of token t of input and rows[r].
// The rows lie one after another in memory, and there is a multiple of four of them.
func multiply(output []float32, stride int, rows [][]float32, input []float32) {
	width := len(rows[0])
	for t := multiplyInThrees(output, stride, rows, input); t < len(input)/width; t++ {
		f32.DotProductBatch(output[t*stride:], rows, input[t*width:(t+1)*width])
	}
}
