package hindsight

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"tilik/client"
	"tilik/memory"
)

const reflectTimeout = 2 * time.Minute

// Reflect implements memory.Reflector. It asks one bank: the query's, or else the configured one.
func (s *Store) Reflect(ctx context.Context, query memory.Query) (memory.Reflection, error) {
	bank := cmp.Or(query.Namespace, s.options.Bank)
	request := map[string]any{"query": printable(query.Text), "budget": cmp.Or(s.options.Budget, "low"), "include": map[string]any{"facts": struct{}{}}}
	if query.Scoped && !s.options.WholeBank {
		scope, err := s.scope(ctx, bank, query.Project)
		if err != nil {
			return memory.Reflection{}, err
		}
		request["tag_groups"] = scope
	}
	var reply struct {
		Text    string
		BasedOn struct{ Memories []fact } `json:"based_on"`
	}
	err := s.call(ctx, s.http.Patient(reflectTimeout), http.MethodPost, bank, "/reflect", request, &reply)
	if reason, ok := client.Refused(err, http.StatusBadRequest); ok {
		err = memory.Errorf(memory.ErrUnsupported, "Hindsight cannot reflect: %s", reason)
	} else if missing(err) {
		err = memory.Errorf(memory.ErrNotFound, "Hindsight has no bank %q yet; save a memory first, or name another with --namespace", bank)
	}
	if err != nil {
		return memory.Reflection{}, err
	}
	facts, err := s.withoutObservations(ctx, bank, reply.BasedOn.Memories)
	reflection := memory.Reflection{Answer: reply.Text, BasedOn: []memory.Memory{}}
	for i := range facts {
		reflection.BasedOn = append(reflection.BasedOn, s.record(bank, &facts[i]).memory)
	}
	return reflection, err
}

// withoutObservations puts in each observation's place the facts that it was derived from, which a user can look up and correct.
func (s *Store) withoutObservations(ctx context.Context, bank string, facts []fact) ([]fact, error) {
	sources := make([][]fact, len(facts))
	err := client.Each(ctx, len(facts), func(i int) (err error) {
		if sources[i] = facts[i : i+1]; facts[i].kind() == observation {
			sources[i], err = s.sourcesOf(ctx, bank, facts[i].ID)
		}
		return err
	})
	seen := map[string]bool{"": true} // a fact that is gone has no id
	return slices.DeleteFunc(slices.Concat(sources...), func(f fact) bool {
		repeated := seen[f.ID]
		seen[f.ID] = true
		return repeated
	}), err
}

func (s *Store) sourcesOf(ctx context.Context, bank, id string) ([]fact, error) {
	const most = 10
	var derived struct {
		Sources []string `json:"source_memory_ids"`
	}
	err := s.readFact(ctx, bank, id, &derived)
	facts := make([]fact, min(len(derived.Sources), most))
	for i := 0; i < len(facts) && err == nil; i++ {
		err = s.readFact(ctx, bank, derived.Sources[i], &facts[i])
	}
	return facts, err
}
