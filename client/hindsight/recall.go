package hindsight

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"tilik/client"
	"tilik/memory"
)

const (
	// The server cuts its answer by tokens in its own order, before we sort by cosine, so the cut is set far off.
	defaultMaxTokens = 65_536
	// An answer of this many hits may have been cut: the lowest budget stops at 100.
	longAnswer = 90
	// With fewer hits in scope than this, a cut answer is worth a second search.
	enoughInScope = 10
)

// Candidates implements memory.Store. One search of the whole bank serves both the scope and the rest.
// Only if other projects crowd the scope out does a second one follow, for the scope alone.
func (s *Store) Candidates(ctx context.Context, query memory.Query) (memory.Candidates, error) {
	if query.Text = printable(query.Text); !hasWord(query.Text) {
		return memory.Candidates{Semantic: true}, nil
	}
	query.Scoped = query.Scoped && !s.options.WholeBank
	banks, err := s.banks(ctx, query.Namespace)
	if err != nil {
		return memory.Candidates{}, err
	}
	perBank := make([][]scored, len(banks))
	err = client.Each(ctx, len(banks), func(i int) (err error) {
		perBank[i], err = s.search(ctx, banks[i], query)
		return err
	})
	if err != nil {
		return memory.Candidates{}, err
	}
	hits := slices.Concat(perBank...)
	slices.SortStableFunc(hits, func(a, b scored) int { return cmp.Compare(b.keyword, a.keyword) })
	var byMeaning, byKeyword []client.Hit
	for _, hit := range hits {
		if hit.HasCosine {
			byMeaning = append(byMeaning, hit.Hit)
		}
		if hit.keyword > 0 {
			byKeyword = append(byKeyword, hit.Hit)
		}
	}
	found := client.Sift(query, byMeaning, byKeyword)
	found.Semantic = true
	return found, nil
}

type scored struct {
	client.Hit
	keyword float64
}

func (s *Store) search(ctx context.Context, bank string, query memory.Query) ([]scored, error) {
	hits, err := s.recall(ctx, bank, query.Text, nil)
	if err != nil || !query.Scoped || len(hits) < longAnswer && s.options.MaxTokens == 0 {
		return hits, err
	}
	inScope := 0
	for i := range hits {
		if hits[i].InScope(query.Project) {
			inScope++
		}
	}
	if inScope == len(hits) || inScope >= min(query.Limit, enoughInScope) {
		return hits, nil
	}
	scope, err := s.scope(ctx, bank, query.Project)
	if err != nil {
		return nil, err
	}
	more, err := s.recall(ctx, bank, query.Text, scope)
	return append(hits, more...), err
}

func (s *Store) recall(ctx context.Context, bank, text string, scope []tagGroup) ([]scored, error) {
	request := map[string]any{
		"query": text, "budget": cmp.Or(s.options.Budget, "mid"), "max_tokens": cmp.Or(s.options.MaxTokens, defaultMaxTokens),
		"types": []string{"world", "experience"}, "include": map[string]any{"entities": nil}, "tag_groups": scope,
		// The server would drop cosines under 0.3, and the relevance gate needs to see how they spread.
		"min_scores": map[string]float64{"semantic": 0},
	}
	var reply gjson.Result
	if err := s.call(ctx, s.http, http.MethodPost, bank, "/memories/recall", request, &reply); missing(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	results := reply.Get("results")
	if !results.IsArray() {
		return nil, s.http.Nonsense("no list of results")
	}
	var hits []scored
	for _, item := range results.ForEach {
		hits = append(hits, s.parseHit(bank, item))
	}
	return hits, nil
}

// parseHit reads an item in one pass, since an answer has hundreds.
func (s *Store) parseHit(bank string, item gjson.Result) (hit scored) {
	for key, value := range item.ForEach {
		switch key.Str {
		case "id":
			hit.ID = value.Str
		case "tags":
			hit.Tags = client.Strings(value)
		case "scores":
			semantic := value.Get("semantic")
			hit.keyword, hit.Cosine, hit.HasCosine = value.Get("keyword").Num, semantic.Num, semantic.Type == gjson.Number
		}
	}
	raw := item.Raw
	hit.Decode = func() memory.Memory {
		var f fact
		_ = json.Unmarshal([]byte(raw), &f) // one odd field should not fail a search
		return s.record(bank, &f).memory
	}
	return hit
}

type tagGroup struct {
	Tags  []string   `json:"tags,omitempty"`
	Match string     `json:"match,omitempty"`
	Not   *tagGroup  `json:"not,omitempty"`
	Or    []tagGroup `json:"or,omitempty"`
}

// scope returns the filter for a project's memories, in any letter case, and those of no project.
func (s *Store) scope(ctx context.Context, bank, project string) ([]tagGroup, error) {
	tags, err := s.Tags(ctx, bank, memory.ProjectPrefix)
	own, others := tagGroup{Match: "any_strict"}, tagGroup{Match: "any_strict"}
	for _, tag := range tags {
		if tagged := (client.Hit{Tags: []string{tag}}); tagged.InScope(project) {
			own.Tags = append(own.Tags, tag)
		} else {
			others.Tags = append(others.Tags, tag)
		}
	}
	switch {
	case err != nil || others.Tags == nil:
		return nil, err
	case own.Tags == nil:
		return []tagGroup{{Not: &others}}, nil
	default:
		return []tagGroup{{Or: []tagGroup{own, {Not: &others}}}}, nil
	}
}
