//go:build dev

package main

import (
	"iter"
	"slices"

	"tilik/engine/recall/gate"
	"tilik/engine/recall/practice"
)

const gateRidge = 0.03

// fit weighs the signals, and moves the bar into the base weight.
func fit(examples []example, targets practice.Targets) gate.Weights {
	weights := weighSignals(examples)
	weights[gate.Base] += bestShift(examples, targets)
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

// bestShift finds the bar at which new sets are most likely to meet all their targets, going by
// projects that the weights have not seen. Neighbouring bars count too, so that one prompt's luck does not decide.
func bestShift(examples []example, targets practice.Targets) (shift float64) {
	const lowest, step, steps, neighbours = -0.5, 0.1, 25, 2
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
	best := 0.0
	for i := neighbours; i < steps-neighbours; i++ {
		chance := 0.0
		for _, scores := range tallies[i-neighbours : i+neighbours+1] {
			for _, score := range scores {
				chance += score.Chance(targets)
			}
		}
		if chance > best {
			best, shift = chance, lowest+step*float64(i)
		}
	}
	return shift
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
