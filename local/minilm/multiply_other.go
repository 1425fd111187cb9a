//go:build !amd64

package minilm

func multiplyInThrees([]float32, int, [][]float32, []float32) (tokens int) { return 0 }
