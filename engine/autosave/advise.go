package autosave

import (
	"context"
	"time"

	"tilik/engine"
	"tilik/engine/safe"
	"tilik/memory"
)

// A Clash is a live memory that another one repeats or contradicts.
type Clash struct {
	ID string
	// How says what differs, and is empty for a repeat.
	How string
}

// Clashes compares a memory that was saved on purpose with its project's others. It changes nothing:
// whoever saved it knows better than a rule which one should stay. A store that is slow or down gives none.
func Clashes(ctx context.Context, e *engine.Engine, m *memory.Memory) (clashes []Clash) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	found, _ := e.Store.Candidates(ctx, queryFor(m))
	s, claim := screener{Engine: e}, analyseClaim(m.Content)
	for _, n := range liveNeighbours(ctx, e, m, found.Hits) {
		if n.live.ID == m.ID || memory.ProjectKey(n.live.Project()) != memory.ProjectKey(m.Project()) {
			continue
		}
		if relation, how := s.relate(ctx, claim, n.live.Content, n); relation >= amends {
			clashes = append(clashes, Clash{n.live.ID, safe.Line(how)})
		}
	}
	return clashes
}
