package local_test

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tphakala/simd/f32"
	"pgregory.net/rapid"

	"tilik/memory"
	"tilik/memory/words"
)

var (
	vocabulary = []string{"disk", "lock", "port", "token"} // each is its own stem
	anyText    = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 5), func(w []string) string { return strings.Join(w, " ") })
	anyTags    = rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"port", "Port", "project:a", "Project:A", "project:b"}), 0, 3, rapid.ID)
	anySpace   = rapid.SampledFrom([]string{"home", "work"})
)

// After any writes, every index says what a plain list of the memories says.
func TestIndexesFollowTheMemories(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "15"))
	rapid.Check(t, func(rt *rapid.T) {
		m := &mirror{fixture: newFixture(t), all: map[string]memory.Memory{}}
		rt.Repeat(map[string]func(*rapid.T){"write": m.write, "write again": m.write, "purge": m.purge, "": m.check})
	})
}

type mirror struct {
	*fixture
	all   map[string]memory.Memory
	order []string
}

// write applies a batch, in which a memory may change more than once.
func (m *mirror) write(t *rapid.T) {
	var changes []memory.Change
	for range rapid.IntRange(1, 4).Draw(t, "changes") {
		c := memory.Change{After: draft(anyText.Draw(t, "text"), anyTags.Draw(t, "tags")...)}
		c.After.Namespace, c.After.Pinned = anySpace.Draw(t, "namespace"), rapid.Bool().Draw(t, "pinned")
		c.After.CreatedAt = time.Unix(rapid.Int64Range(1, 3).Draw(t, "created"), 0)
		if pick := rapid.IntRange(0, len(m.order)).Draw(t, "memory"); pick < len(m.order) {
			before := m.all[m.order[pick]]
			c.Before, c.After.ID, c.After.CreatedAt = &before, before.ID, before.CreatedAt
			if before.Forgotten || rapid.Bool().Draw(t, "forget") {
				c.After = before
				c.After.Forgotten = !before.Forgotten
			}
		} else {
			m.order = append(m.order, c.After.ID)
		}
		m.all[c.After.ID], changes = c.After, append(changes, c)
	}
	results, err := m.Apply(t.Context(), changes)
	require.NoError(t, err)
	for _, result := range results {
		require.NoError(t, result.Err)
	}
}

func (m *mirror) purge(t *rapid.T) {
	require.NoError(t, m.Purge(t.Context(), m.order))
	m.order = slices.DeleteFunc(m.order, func(id string) bool { return m.all[id].Forgotten })
	maps.DeleteFunc(m.all, func(_ string, one memory.Memory) bool { return one.Forgotten })
}

// where lists memories newest first.
func (m *mirror) where(keep func(*memory.Memory) bool) (kept []memory.Memory) {
	for _, id := range slices.Backward(m.order) {
		if one := m.all[id]; keep(&one) {
			kept = append(kept, one)
		}
	}
	slices.SortStableFunc(kept, func(a, b memory.Memory) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return kept
}

func (m *mirror) check(t *rapid.T) {
	live := m.where(func(one *memory.Memory) bool { return !one.Forgotten && one.Namespace == "home" })
	m.checkSearch(t, live)
	m.checkPages(t, memory.PageRequest{Namespace: "home", Tag: "port", Limit: 2})
	m.checkPages(t, memory.PageRequest{Namespace: "home", Tag: "port", Limit: 2, Trash: true})
	m.checkPages(t, memory.PageRequest{Namespace: "work", Limit: 2})

	var projects memory.Memory
	var pins []string
	for _, one := range live {
		projects.Tags = append(projects.Tags, slices.DeleteFunc(slices.Clone(one.Tags), func(tag string) bool { return !strings.Contains(tag, ":") })...)
		if one.Pinned {
			pins = append(pins, one.ID)
		}
	}
	tags, err := m.Tags(t.Context(), "home", "PROJECT:")
	require.NoError(t, err)
	require.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(projects.Tags))), tags)
	pinned, err := m.Marked(t.Context(), "home")
	require.NoError(t, err)
	require.ElementsMatch(t, pins, ids(pinned...))

	var visited []string
	require.NoError(t, m.Vectors(t.Context(), func(id string, vector []float32) {
		visited = append(visited, id)
		require.InDelta(t, 1, f32.DotProduct(vector, bagOf(m.all[id].Content)), 1e-4)
	}))
	require.ElementsMatch(t, ids(m.where(func(one *memory.Memory) bool { return !one.Forgotten })...), visited)
}

func (m *mirror) checkSearch(t *rapid.T, live []memory.Memory) {
	want := memory.Corpus{TermFrequency: make([]int, len(vocabulary))}
	var inside, outside []string
	for _, one := range live {
		if !one.InScope("a") {
			outside = append(outside, one.ID)
			continue
		}
		inside = append(inside, one.ID)
		one.SetProject("")
		terms := words.Terms(one.Content + " " + strings.Join(one.Tags, " "))
		want.Memories++
		want.MeanTerms += float64(len(terms))
		for i, term := range vocabulary {
			if slices.Contains(terms, term) {
				want.TermFrequency[i]++
			}
		}
	}
	want.MeanTerms /= float64(max(want.Memories, 1))

	found, err := m.Candidates(t.Context(), memory.Query{
		Text: "port", Terms: vocabulary, Namespace: "home", Scoped: true, Project: "A", Limit: 1000, Elsewhere: 1000,
	})
	require.NoError(t, err)
	require.Equal(t, &want, found.Corpus)
	require.ElementsMatch(t, inside, hitIDs(found.Hits))
	require.ElementsMatch(t, outside, hitIDs(found.Elsewhere))
	for _, hit := range append(found.Hits, found.Elsewhere...) {
		require.InDelta(t, f32.DotProduct(bagOf("port"), bagOf(m.all[hit.Memory.ID].Content)), hit.Cosine, 1e-4)
	}
}

func (m *mirror) checkPages(t *rapid.T, request memory.PageRequest) {
	want := m.where(func(one *memory.Memory) bool {
		return one.Namespace == request.Namespace && one.Forgotten == request.Trash && (request.Tag == "" || one.HasTag(request.Tag))
	})
	var listed []memory.Memory
	for {
		page, err := m.Page(t.Context(), request)
		require.NoError(t, err)
		listed = append(listed, page.Memories...)
		if request.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	require.Equal(t, ids(want...), ids(listed...))
}
