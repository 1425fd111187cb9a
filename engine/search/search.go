// Package search finds memories by meaning and by words, for the app, the command line and agents alike.
// It passes no judgement on whether they are relevant, and raises no counter.
package search

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"tilik/engine"
	"tilik/engine/block"
	"tilik/engine/catalog"
	"tilik/engine/gist"
	"tilik/engine/journal"
	"tilik/engine/secrets"
	"tilik/memory"
)

const (
	defaultLimit = 20
	queryTokens  = 256 // of a long query, for the model
	maxKeywords  = 64
	minAsked     = 30   // so that a short list is still picked from enough
	widest       = 1000 // how many are asked for when a filter turns most down
)

// Request is one search.
type Request struct {
	Text   string
	Typing bool // the last word may be unfinished
	Filter memory.Filter
	Limit  int // 0 means 20
}

// Result is the memories found, best first.
type Result struct {
	Hits     []Hit
	Keywords *Keywords // their Spans are what to highlight
	Degraded string    // why only words were matched, if so
}

// Hit is a memory and how well it matches.
type Hit struct {
	Memory memory.Memory `json:"memory"`
	// Similarity is the cosine in the store's model if ByMeaning, and otherwise the share of the query's words that match.
	Similarity float64  `json:"similarity"`
	ByMeaning  bool     `json:"by_meaning"`
	Matched    []string `json:"matched"` // the query's words that it holds

	score float64
}

// Searcher searches one store. It is safe for concurrent use.
type Searcher struct {
	engine  *engine.Engine
	catalog *catalog.Catalog
	info    atomic.Pointer[memory.Info]
}

// New returns a searcher. The catalogue may be nil; with one, it also finds the words that a server misses.
func New(e *engine.Engine, c *catalog.Catalog) *Searcher { return &Searcher{engine: e, catalog: c} }

// Search returns the memories that the filter picks and that match the text best. Those with a trigger in the text come first.
func (s *Searcher) Search(ctx context.Context, r Request) (Result, error) {
	if err := engine.CheckNames(r.Filter.Namespace, r.Filter.Project); err != nil {
		return Result{}, err
	}
	r.Text = strings.ToValidUTF8(secrets.Mask(block.Head(r.Text, gist.ReadBytes)), "")
	r.Limit = cmp.Or(max(r.Limit, 0), defaultLimit)
	g := gist.Of(r.Text, queryTokens)
	words, typing := r.Text, r.Typing
	if g.Core != strings.TrimSpace(r.Text) {
		words, typing = g.Ranked, false
	}
	k := NewKeywords(words, typing, maxKeywords)
	if g.Core == "" {
		return Result{Hits: []Hit{}, Keywords: k}, nil
	}
	found, complete, err := s.ask(ctx, r, g.Core, k)
	if s.catalog != nil && s.catalog.State().Live > 0 && errors.Is(err, memory.ErrUnavailable) && ctx.Err() == nil {
		found, complete, err = memory.Candidates{Degraded: "the store is down, so only keywords were matched"}, false, nil
	}
	if err != nil {
		return Result{}, err
	}
	tallies := make([]Tally, len(found.Hits))
	for i := range found.Hits {
		tallies[i] = k.Tally(&found.Hits[i].Memory, memory.MaxContentBytes)
	}
	if !complete {
		pool, err := s.pool(ctx, r.Filter)
		if err != nil {
			return Result{}, err
		}
		if tallies, err = addWordMatches(ctx, &found, tallies, k, pool); err != nil {
			return Result{}, err
		}
	}
	hits := rank(k, r.Text, found.Hits, tallies, found.Corpus)
	hits = slices.Clone(hits[:min(len(hits), r.Limit)])
	return Result{Hits: hits, Keywords: k, Degraded: found.Degraded}, s.addCounts(ctx, hits)
}

// ask returns the store's candidates that the filter picks, and whether there is no need to look through the rest.
func (s *Searcher) ask(ctx context.Context, r Request, text string, k *Keywords) (found memory.Candidates, complete bool, err error) {
	if found.Degraded, err = s.whyNotAsk(ctx, r.Filter); err != nil || found.Degraded != "" {
		return found, false, err
	}
	picks, err := s.picker(ctx, r.Filter)
	if err != nil {
		return found, false, err
	}
	query := memory.Query{
		Text: text, Terms: k.Terms, Prefix: k.storePrefix(), Namespace: r.Filter.Namespace,
		Scoped: r.Filter.Project != "" || r.Filter.NoProject, Project: r.Filter.Project, Limit: max(r.Limit, minAsked),
	}
	var turnedDown bool
	for {
		if found, err = s.engine.Store.Candidates(ctx, query); err != nil {
			return found, false, err
		}
		offered := len(found.Hits)
		found.Hits = slices.DeleteFunc(found.Hits, func(c memory.Candidate) bool { return !picks(&c.Memory) })
		turnedDown = len(found.Hits) < min(offered, r.Limit)
		if !turnedDown || offered < query.Limit || query.Limit >= widest {
			break
		}
		query.Limit = widest
	}
	if s.catalog == nil {
		err = s.addTriggered(ctx, &found, r, picks)
	}
	if found.Corpus != nil {
		return found, !turnedDown || found.Corpus.Memories <= query.Limit, err
	}
	// A server neither stems nor matches prefixes, but listing it is worth the wait only for a filter that it cannot apply.
	scopeOnly := memory.Filter{Namespace: r.Filter.Namespace, Project: r.Filter.Project, NoProject: r.Filter.NoProject}
	return found, s.catalog == nil && (!turnedDown || reflect.DeepEqual(r.Filter, scopeOnly)), err
}

// whyNotAsk explains why the store's own search must stay out of it, if so.
func (s *Searcher) whyNotAsk(ctx context.Context, filter memory.Filter) (string, error) {
	if filter.Trash {
		return "the trash is searched by keyword only", nil
	}
	// An agent's search is a use in any case.
	if _, countsItself := s.engine.Store.(memory.Counter); countsItself || s.engine.Actor.Role == journal.Agent {
		return "", nil
	}
	info := s.info.Load()
	if info == nil {
		asked, err := s.engine.Store.Info(ctx)
		if err != nil {
			return "", err
		}
		info = &asked
		s.info.Store(info)
	}
	if info.CountsSearches {
		return "this server counts each search as a use, so only keywords were matched; uteke 0.21 or later does not", nil
	}
	return "", nil
}

// picker is the filter's Match for a memory that came straight from the store, without its rooms or the journal's counts.
func (s *Searcher) picker(ctx context.Context, filter memory.Filter) (func(*memory.Memory) bool, error) {
	if filter.Room == "" && filter.Used == memory.Either {
		return filter.Match, nil
	}
	pool, err := s.pool(ctx, filter)
	picked := make(map[string]bool, len(pool))
	for _, m := range pool {
		picked[m.ID] = true
	}
	return func(m *memory.Memory) bool { return picked[m.ID] }, err
}

// pool returns every memory that the filter picks.
func (s *Searcher) pool(ctx context.Context, filter memory.Filter) ([]*memory.Memory, error) {
	if s.catalog != nil {
		return s.catalog.Matching(filter), nil
	}
	listed, err := s.engine.List(ctx, filter, 0)
	pool := make([]*memory.Memory, len(listed))
	for i := range listed {
		pool[i] = &listed[i]
	}
	return pool, err
}

func (s *Searcher) addTriggered(ctx context.Context, found *memory.Candidates, r Request, picks func(*memory.Memory) bool) error {
	triggered, err := NewTriggers(r.Text).Fetch(ctx, s.engine.Store, r.Filter.Namespace)
	for _, m := range triggered {
		if picks(&m) && !slices.ContainsFunc(found.Hits, func(c memory.Candidate) bool { return c.Memory.ID == m.ID }) {
			found.Hits = append(found.Hits, memory.Candidate{Memory: m})
		}
	}
	return err
}

// addWordMatches adds the memories of the pool that hold a keyword, and returns the tallies of all.
func addWordMatches(ctx context.Context, found *memory.Candidates, tallies []Tally, k *Keywords, pool []*memory.Memory) ([]Tally, error) {
	have := make(map[string]bool, len(found.Hits))
	for _, c := range found.Hits {
		have[c.Memory.ID] = true
	}
	terms := 0
	for _, m := range pool {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tally := k.Tally(m, memory.MaxContentBytes)
		if terms += tally.Length; len(tally.Found) > 0 && !have[m.ID] {
			found.Hits, tallies = append(found.Hits, memory.Candidate{Memory: *m}), append(tallies, tally)
		}
	}
	if found.Corpus == nil && len(pool) > 0 {
		found.Corpus = &memory.Corpus{Memories: len(pool), MeanTerms: float64(terms) / float64(len(pool))}
	}
	return tallies, nil
}

func (s *Searcher) addCounts(ctx context.Context, hits []Hit) error {
	memories := make([]memory.Memory, len(hits))
	for i := range hits {
		memories[i] = hits[i].Memory
	}
	err := s.engine.AddCounts(ctx, memories)
	for i := range hits {
		hits[i].Memory = memories[i]
	}
	return err
}
