package engine

import (
	"context"
	"strings"

	"tilik/engine/secrets"
	"tilik/memory"
)

// Reflect has the store answer a question from a project's memories and those of none, or from all for "".
func (e *Engine) Reflect(ctx context.Context, question, project string) (memory.Reflection, error) {
	reflector, can := e.Store.(memory.Reflector)
	if !can {
		return memory.Reflection{}, memory.Errorf(memory.ErrUnsupported,
			"only a Hindsight store answers questions, since that takes a language model; search instead, or choose one with --store")
	}
	if strings.TrimSpace(question) == "" {
		return memory.Reflection{}, memory.Errorf(memory.ErrInvalid, "the question is empty")
	}
	return reflector.Reflect(ctx, memory.Query{Text: secrets.Mask(question), Namespace: e.Namespace(), Scoped: project != "", Project: project})
}
