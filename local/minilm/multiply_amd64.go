package minilm

import "golang.org/x/sys/cpu"

// multiplyInThrees does multiply's work for as many tokens as it returns. The library takes one token
// at a time and so waits on loads; with three, each loaded weight is used three times.
func multiplyInThrees(output []float32, stride int, rows [][]float32, input []float32) (tokens int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	width := len(rows[0])
	for ; (tokens+3)*width <= len(input); tokens += 3 {
		into := output[tokens*stride : (tokens+2)*stride+len(rows)]
		for r := 0; r < len(rows); r += 4 {
			dots3x4(&into[r], stride, &input[tokens*width], &rows[r][0], width, cpu.X86.HasAVX512)
		}
	}
	return tokens
}

// dots3x4 multiplies three tokens by four rows of weights. The width is a multiple of 16.
//
//go:noescape
func dots3x4(output *float32, stride int, tokens, rows *float32, width int, avx512 bool)
