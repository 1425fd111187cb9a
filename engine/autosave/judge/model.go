package judge

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"
)

// Model holds everything that is fitted: linear scores and two thresholds.
type Model struct {
	Turn     Weights            `json:"turn"`     // whether a turn is worth keeping
	Brief    Weights            `json:"brief"`    // the same, for a reply of a few sentences
	Sentence Weights            `json:"sentence"` // whether a sentence belongs in the takeaway
	Kind     map[string]Weights `json:"kind"`     // whether a turn is of each type
	Save     float64            `json:"save"`
	Hold     float64            `json:"hold"`
}

// Weights maps each feature's name to its weight.
type Weights map[string]float64

const bias = "bias"

//go:embed weights.json
var fittedWeights []byte

var fitted = sync.OnceValue(func() *Model {
	var model Model
	if err := json.Unmarshal(fittedWeights, &model); err != nil {
		panic("weights.json: " + err.Error())
	}
	return &model
})

func score[T any](weights Weights, features []feature[T], of T) float64 {
	sum := weights[bias]
	for _, f := range features {
		sum += weights[f.name] * f.measure(of)
	}
	return sum
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
