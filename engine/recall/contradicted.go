package recall

import (
	"context"

	"tilik/engine"
	"tilik/memory"
)

// Contradicted maps the id of each of a few memories to that of a newer one among them, for which recall would hold it back.
func Contradicted(ctx context.Context, e *engine.Engine, memories []*memory.Memory) map[string]string {
	s, found := newSelection(ctx, e, texts{}), map[string]string{}
	for _, m := range memories {
		s.candidates = append(s.candidates, &Candidate{Memory: *m})
	}
	for _, c := range s.candidates {
		if newer, _ := s.contradiction(c); newer != nil {
			found[c.Memory.ID] = newer.Memory.ID
		}
	}
	return found
}
