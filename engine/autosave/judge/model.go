package judge

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// Model holds everything that is fitted: two linear scores and the two thresholds.
type Model struct {
	// Turn scores whether a turn is worth keeping, and Sentence whether a sentence belongs in its takeaway.
	Turn     Weights `json:"turn"`
	Sentence Weights `json:"sentence"`
	Save     float64 `json:"save"`
	Hold     float64 `json:"hold"`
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
