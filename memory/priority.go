package memory

import "math"

// A priority is importance as agents and the form give it: from 0, the most important, to 4.
const (
	DefaultPriority = 2
	LowestPriority  = 4
)

// Priority returns the priority nearest to the memory's importance.
func (m *Memory) Priority() int {
	return min(LowestPriority, max(0, int(math.Round((0.9-m.Importance)/0.2))))
}

// SetPriority sets the importance that stands for a priority. Those past the ends count as the ends.
func (m *Memory) SetPriority(priority int) {
	m.Importance = float64(9-2*min(LowestPriority, max(0, priority))) / 10
}
