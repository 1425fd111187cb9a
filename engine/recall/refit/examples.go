//go:build dev

package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/recall"
	"tilik/engine/recall/gate"
	"tilik/engine/recall/practice"
	"tilik/local"
	"tilik/memory"
)

// example is a labelled prompt and the candidates that recall weighs for it.
type example struct {
	practice.Prompt
	folder     string
	candidates []recall.Candidate
}

// collect runs a set through the real engine, on a throwaway embedded store.
func collect(ctx context.Context, folder string, model memory.Embedder) (examples []example, err error) {
	home, err := os.MkdirTemp("", "tilik-refit")
	if err != nil {
		return nil, err
	}
	settings := config.Defaults(config.PathsIn(home))
	if settings, err = settings.WithStore(config.Local); err != nil {
		return nil, errors.Join(err, os.RemoveAll(home))
	}
	settings.Recall.Fallback = false
	e := engine.New(settings, local.Open(settings.Store.Path, model), model)
	defer func() { err = errors.Join(err, e.Close(), os.RemoveAll(home)) }()

	prompts, err := practice.Load(ctx, e, folder)
	if err != nil {
		return nil, err
	}
	for _, p := range prompts {
		result, err := recall.Preview(ctx, e, recall.Request{Prompt: p.Text, Project: p.Project})
		if err != nil {
			return nil, err
		}
		examples = append(examples, example{p, folder, slices.Concat(result.Kept, result.Dropped)})
	}
	return examples, nil
}

// passing returns the keys of the memories that some weights would inject.
func (e *example) passing(weights *gate.Weights) (keys []string) {
	type scored struct {
		key   string
		score float64
	}
	all := make([]scored, len(e.candidates))
	for i := range e.candidates {
		all[i] = scored{practice.Key(&e.candidates[i].Memory), weights.Score(&e.candidates[i].Signals)}
	}
	slices.SortFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, one := range all[:min(len(all), config.Defaults(config.Paths{}).Recall.Limit)] {
		if one.score >= 0 {
			keys = append(keys, one.key)
		}
	}
	return keys
}
