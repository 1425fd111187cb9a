//go:build dev

package main

import (
	"iter"
	"slices"

	"tilik/engine/recall/gate"
	"tilik/engine/recall/practice"
)

const gateRidge = 0.03

// A little over the 0.90 and 0.75 that are promised, since a new set will differ from these.
const leastQuiet, leastPrecision = 0.905, 0.76

// fit weighs the signals, and moves the bar into the base weight.
func fit(examples []example) gate.Weights {
	weights := weighSignals(examples)
	weights[gate.Base] += bestShift(examples)
	return weights
}

func weighSignals(examples []example) gate.Weights {
	var observations []observation
	for _, e := range examples {
		for i := range e.candidates {
			// A harmless memory teaches nothing.
			if key := practice.Key(&e.candidates[i].Memory); !slices.Contains(e.OK, key) {
				observations = append(observations, observation{e.candidates[i].Signals[:], slices.Contains(e.Need, key)})
			}
		}
	}
	return gate.Weights(regress(observations, len(gate.Weights{}), gateRidge))
}

// bestShift lowers the bar for as long as every set stays quiet and precise enough, going by projects that the weights have not seen.
func bestShift(examples []example) float64 {
	const lowest, step, steps = -1.0, 0.1, 30
	tallies := make([]tally, steps)
	for i := range tallies {
		tallies[i] = tally{}
	}
	for training, held := range folds(examples) {
		weights := weighSignals(training)
		weights[gate.Base] += lowest
		for _, scores := range tallies {
			scores.add(held, &weights)
			weights[gate.Base] += step
		}
	}
	quietSteps := 0
	for quietSteps+1 < steps && !tallies[quietSteps+1].isNoisy() {
		quietSteps++
	}
	return lowest + step*float64(quietSteps)
}

// folds yields, for each project, the examples of all the others and its own.
func folds(examples []example) iter.Seq2[[]example, []example] {
	return func(yield func(training, held []example) bool) {
		for project, held := range byProject(examples) {
			if !yield(slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.Project == project }), held) {
				return
			}
		}
	}
}

func byProject(examples []example) map[string][]example {
	projects := map[string][]example{}
	for _, e := range examples {
		projects[e.Project] = append(projects[e.Project], e)
	}
	return projects
}

// tally holds a score for each set.
type tally map[string]*practice.Score

func (t tally) add(examples []example, weights *gate.Weights) {
	for _, e := range examples {
		if t[e.folder] == nil {
			t[e.folder] = &practice.Score{}
		}
		t[e.folder].Add(e.Prompt, e.passing(weights))
	}
}

func (t tally) isNoisy() bool {
	for _, score := range t {
		if score.Quiet() < leastQuiet || score.Precision() < leastPrecision {
			return true
		}
	}
	return false
}
