package judge

import "math"

// An observation is the features of something, and whether it is wanted.
type observation struct {
	values []float64
	wanted float64 // from 0 to 1
}

// regress fits a logistic regression by coordinate descent. Features are standardised, so that
// the ridge penalty treats them alike, and no weight may point against its feature's direction.
func regress[T any](features []feature[T], observations []observation, penalty float64) Weights {
	const sweeps = 40
	columns := make([]column, len(features))
	for i := range columns {
		columns[i] = standardise(observations, i)
	}
	intercept := column{values: make([]float64, len(observations))}
	for row := range intercept.values {
		intercept.values[row] = 1
	}
	scores, misses := make([]float64, len(observations)), make([]float64, len(observations))
	move := func(c *column, penalty, lowest, highest float64) {
		slope := -penalty * c.weight
		for row, value := range c.values {
			slope += value * misses[row]
		}
		// The loss curves by at most a quarter for each observation, so this step never overshoots.
		step := min(max(c.weight+slope/(float64(len(scores))/4+penalty), lowest), highest) - c.weight
		c.weight += step
		for row, value := range c.values {
			scores[row] += step * value
			misses[row] = observations[row].wanted - logistic(scores[row])
		}
	}
	for range sweeps {
		move(&intercept, 0, math.Inf(-1), math.Inf(1))
		for i, f := range features {
			if f.against {
				move(&columns[i], penalty, math.Inf(-1), 0)
			} else {
				move(&columns[i], penalty, 0, math.Inf(1))
			}
		}
	}
	weights := Weights{}
	for i, f := range features {
		weights[f.name] = rounded(columns[i].weight / columns[i].spread)
		intercept.weight -= weights[f.name] * columns[i].mean
	}
	weights[bias] = rounded(intercept.weight)
	return weights
}

type column struct {
	values               []float64
	mean, spread, weight float64
}

func standardise(observations []observation, i int) column {
	var c column
	n := float64(len(observations))
	for _, o := range observations {
		c.mean += o.values[i] / n
	}
	for _, o := range observations {
		c.spread += (o.values[i] - c.mean) * (o.values[i] - c.mean) / n
	}
	c.spread = max(math.Sqrt(c.spread), 0.05)
	for _, o := range observations {
		c.values = append(c.values, (o.values[i]-c.mean)/c.spread)
	}
	return c
}
