//go:build dev

package main

import (
	"math"
	"slices"

	"tilik/engine/recall/gate"
	"tilik/engine/recall/practice"
)

const (
	// The bar is the lowest at which every set of training prompts is this quiet, and all together are this precise.
	wantedQuiet     = 0.92
	wantedPrecision = 0.76
	ridge           = 0.03
)

// fit is a logistic regression by Newton's method, with the bar then moved into the base weight.
func fit(examples []example) gate.Weights {
	var weights gate.Weights
	for range 15 {
		step := newtonStep(&weights, examples)
		for i := range weights {
			weights[i] -= step[i]
		}
	}
	weights[gate.Base] += 3
	for range 400 {
		scores := tally{}
		scores.add(examples, &weights)
		if scores.meetTargets() {
			break
		}
		weights[gate.Base] -= 0.02
	}
	return weights
}

const together = "all sets together"

// tally holds a score for each set, and one for them together.
type tally map[string]*practice.Score

func (t tally) add(examples []example, weights *gate.Weights) {
	for _, e := range examples {
		keys := e.passing(weights)
		for _, name := range []string{e.folder, together} {
			if t[name] == nil {
				t[name] = &practice.Score{}
			}
			t[name].Add(e.Prompt, keys)
		}
	}
}

func (t tally) meetTargets() bool {
	for _, score := range t {
		if score.Quiet() < wantedQuiet {
			return false
		}
	}
	return t[together].Precision() >= wantedPrecision
}

type matrix [len(gate.Weights{})]gate.Weights

func newtonStep(weights *gate.Weights, examples []example) gate.Weights {
	var gradient gate.Weights
	var hessian matrix
	for i := range weights {
		gradient[i], hessian[i][i] = ridge*weights[i], ridge
	}
	for _, e := range examples {
		for i := range e.candidates {
			target, importance := e.label(practice.Key(&e.candidates[i].Memory))
			signals := &e.candidates[i].Signals
			p := 1 / (1 + math.Exp(-weights.Score(signals)))
			for row, x := range signals {
				gradient[row] += importance * (p - target) * x
				for column, y := range signals {
					hessian[row][column] += importance * p * (1 - p) * x * y
				}
			}
		}
	}
	return solve(hessian, gradient)
}

// label says what the gate should answer for a memory, and how much that matters. A harmless one teaches nothing.
func (e *example) label(key string) (target, importance float64) {
	switch {
	case slices.Contains(e.Need, key):
		return 1, 1
	case slices.Contains(e.OK, key):
		return 0, 0
	}
	return 0, 1
}

// solve eliminates without pivoting, which a positive definite matrix allows.
func solve(a matrix, b gate.Weights) gate.Weights {
	for pivot := range a {
		for row := range a {
			if row == pivot {
				continue
			}
			factor := a[row][pivot] / a[pivot][pivot]
			for column := range a {
				a[row][column] -= factor * a[pivot][column]
			}
			b[row] -= factor * b[pivot]
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
