package uteke

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tilik/client"
	"tilik/memory"
	"tilik/memory/words"
)

// The two strategies whose order means something. The server's default hides old memories.
const (
	byMeaning = "vector"
	byKeyword = "fts5"
)

const (
	maxRecall  = 100
	maxWords   = 10    // that the server's keyword search reads
	sameCosine = 0.999 // of two texts that the model cannot tell apart
)

type recallRequest struct {
	Query     string    `json:"query"`
	Limit     int       `json:"limit"`
	Namespace string    `json:"namespace,omitempty"`
	Tags      []string  `json:"tags,omitempty"`
	Strategy  string    `json:"strategy"`
	MinScore  float64   `json:"min_score"`
	Explain   bool      `json:"explain,omitempty"`
	At        time.Time `json:"at,omitzero"`
}

// recall searches with explain, which on 0.21 and later raises no counter.
func (s *Store) recall(ctx context.Context, request recallRequest) ([]hit, error) {
	if version := s.minor.Load(); version == 0 || version >= sinceExplain || request.Strategy == byKeyword {
		request.Explain = true
		hits, err := s.hits(ctx, request)
		if err != nil || len(hits) == 0 || hits[0].explanation.Exists() || request.Strategy == byKeyword {
			return hits, err
		}
	}
	// An older server gives a plain cosine only when asked about a point in time. A day allows for its clock.
	request.Explain, request.At = false, time.Now().UTC().Add(24*time.Hour)
	return s.hits(ctx, request)
}

func (s *Store) hits(ctx context.Context, request recallRequest) ([]hit, error) {
	var reply gjson.Result
	if err := s.http.Post(ctx, "/recall", request, &reply); err != nil {
		return nil, err
	}
	if !reply.IsArray() {
		return nil, s.http.Nonsense("no list of hits")
	}
	var hits []hit
	for _, item := range reply.ForEach {
		hits = append(hits, parseHit(item))
	}
	return hits, nil
}

// embedderDown reports the failure that the server gives when it cannot embed.
func embedderDown(err error) bool {
	_, ok := client.Refused(err, http.StatusInternalServerError)
	return ok
}

// Candidates implements memory.Store. The server filters by tag only among its nearest rows and cannot
// ask for the absence of one. So three searches run together: the nearest of all, which holds memories
// of no project and of others, the nearest with the project's tag, and the best keyword matches.
func (s *Store) Candidates(ctx context.Context, query memory.Query) (memory.Candidates, error) {
	if strings.TrimSpace(query.Text) == "" {
		return memory.Candidates{Semantic: true}, nil
	}
	var nearest, inProject, matching []hit
	var blind, blindInProject error
	request := recallRequest{Query: query.Text, Namespace: query.Namespace, Strategy: byMeaning, Limit: min(max(query.Limit, 30), maxRecall)}
	err := client.All(ctx,
		func() error {
			wide := request
			if query.Scoped {
				wide.Limit = maxRecall
			}
			nearest, blind = s.recall(ctx, wide)
			return nil
		},
		func() error {
			if query.Scoped && query.Project != "" {
				inProject, blindInProject = s.recallProject(ctx, request, query.Project)
			}
			return nil
		},
		func() (err error) { matching, err = s.recallWords(ctx, query); return err })
	if blind = cmp.Or(blind, blindInProject); err == nil && !embedderDown(blind) {
		err = blind
	}
	if err != nil {
		return memory.Candidates{}, err
	}
	found := client.Sift(query, candidates(slices.Concat(nearest, inProject), true), candidates(matching, false))
	if found.Semantic = len(nearest) > 0 || blind == nil; !found.Semantic {
		found.Degraded = "uteke cannot embed the query, so only keywords were matched; check its embedder"
	}
	return found, nil
}

func candidates(hits []hit, measured bool) []client.Hit {
	found := make([]client.Hit, len(hits))
	for i := range hits {
		h := &hits[i]
		found[i] = client.Hit{ID: h.id, Tags: h.tags(), Decode: func() memory.Memory { r := h.row(); return r.memory() }}
		if measured {
			found[i].Cosine, found[i].HasCosine = h.cosine(), true
		}
	}
	return found
}

// recallProject searches under every spelling of the project's tag. It guesses them, so as not to
// wait for the list of tags, and asks again only if the list shows another.
func (s *Store) recallProject(ctx context.Context, request recallRequest, project string) ([]hit, error) {
	tag := memory.ProjectPrefix + project
	request.Tags = slices.Compact([]string{tag, strings.ToLower(tag)})
	var hits []hit
	var spellings []string
	err := client.All(ctx,
		func() (err error) { hits, err = s.recall(ctx, request); return err },
		func() (err error) { spellings, err = s.Tags(ctx, "", tag); return err })
	request.Tags = slices.DeleteFunc(spellings, func(have string) bool {
		return !strings.EqualFold(have, tag) || slices.Contains(request.Tags, have)
	})
	if err != nil || len(request.Tags) == 0 {
		return hits, err
	}
	more, err := s.recall(ctx, request)
	return append(hits, more...), err
}

// recallWords matches the query's keywords as they were typed: the server neither stems nor drops stop words.
func (s *Store) recallWords(ctx context.Context, query memory.Query) ([]hit, error) {
	var typed []string
	for word := range words.Scan(query.Text) {
		if text := strings.ToLower(query.Text[word.Start:word.End]); slices.Contains(query.Terms, word.Term) && !slices.Contains(typed, text) {
			typed = append(typed, text)
		}
	}
	if len(typed) == 0 {
		return nil, nil
	}
	// Longer words are the rarer ones. Reordering also keeps a match of the whole phrase from hiding all others.
	slices.SortStableFunc(typed, func(a, b string) int { return len(b) - len(a) })
	text := strings.Join(typed[:min(len(typed), maxWords)], " ")
	hits, err := s.recall(ctx, recallRequest{Query: text, Namespace: query.Namespace, Strategy: byKeyword, Limit: maxRecall})
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.keywordRank, b.keywordRank) })
	return hits, err
}
