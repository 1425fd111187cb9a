//go:build dev

package main

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// observation is some evidence and the answer that it should give.
type observation struct {
	evidence []float64
	yes      bool
}

// regress is a logistic regression by Newton's method. The ridge pulls each weight towards 0.
func regress(observations []observation, width int, ridge float64) []float64 {
	weights := make([]float64, width)
	for range 15 {
		gradient, hessian := make([]float64, width), make([][]float64, width)
		for i := range weights {
			hessian[i] = make([]float64, width)
			gradient[i], hessian[i][i] = ridge*weights[i], ridge
		}
		for _, o := range observations {
			p := 1 / (1 + math.Exp(-f64.DotProduct(weights, o.evidence)))
			miss := p
			if o.yes {
				miss--
			}
			f64.AddScaled(gradient, miss, o.evidence)
			for row, x := range o.evidence {
				f64.AddScaled(hessian[row], p*(1-p)*x, o.evidence)
			}
		}
		f64.AddScaled(weights, -1, solve(hessian, gradient))
	}
	return weights
}

// solve eliminates in place and without pivoting, which a positive definite matrix allows.
func solve(a [][]float64, b []float64) []float64 {
	for pivot := range a {
		for row := range a {
			if row != pivot {
				factor := a[row][pivot] / a[pivot][pivot]
				f64.AddScaled(a[row], -factor, a[pivot])
				b[row] -= factor * b[pivot]
			}
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
