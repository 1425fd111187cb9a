package storetest

import (
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

const (
	backups = "Database backups are taken every night and kept in cold storage."
	buttons = "Primary buttons are teal, with rounded corners."
	retries = "Failed webhooks are retried five times with growing pauses."
)

// itself is a floor for the cosine of a text with itself. Hindsight adds the date before it embeds.
const itself = 0.8

func (f *fixture) candidates(query memory.Query) memory.Candidates {
	f.Helper()
	query.Namespace, query.Limit = f.namespace, 30
	found, err := f.store.Candidates(f.ctx, query)
	require.NoError(f, err)
	return found
}

// nearest returns the hit with the highest cosine.
func (f *fixture) nearest(text string) memory.Candidate {
	f.Helper()
	found := f.candidates(memory.Query{Text: text})
	require.True(f, found.Semantic, found.Degraded)
	var best memory.Candidate
	for _, hit := range found.Hits {
		if hit.HasCosine && hit.Cosine > best.Cosine {
			best = hit
		}
	}
	return best
}

func candidateIDs(candidates []memory.Candidate) []string {
	all := []string{}
	for _, candidate := range candidates {
		all = append(all, candidate.Memory.ID)
	}
	return all
}

func pagesThroughEverything(f *fixture) {
	var all, tagged []memory.Memory
	for day, text := range []string{backups, buttons, retries, "Lunch is at noon.", "Tabs, not spaces.", "The VPN needs a key fob.", "Go 1.26 or newer."} {
		m := f.draft(text)
		m.CreatedAt = time.Now().UTC().Truncate(time.Second).AddDate(0, 0, day-20)
		if day%2 == 0 {
			m.Tags = []string{"even"}
		}
		m = f.put(m)
		all = append(all, m)
		if day%2 == 0 {
			tagged = append(tagged, m)
		}
	}
	outsider := f.draft("Another namespace stays out.", "even")
	outsider.Namespace = newNamespace()
	f.put(outsider)

	slices.Reverse(all)
	slices.Reverse(tagged)
	assert.Equal(f, ids(all...), ids(f.list(memory.PageRequest{Limit: 3})...))
	assert.Equal(f, ids(tagged...), ids(f.list(memory.PageRequest{Limit: 2, Tag: "even"})...))
	assert.Empty(f, f.list(memory.PageRequest{Tag: "eve"}))
}

func namesTagsByPrefix(f *fixture) {
	// A server may name other namespaces' tags too, so these are the test's own.
	prefix := f.namespace + ":"
	f.add(backups, prefix+"db", "not-"+prefix)
	f.add(buttons, strings.ToUpper(prefix)+"UI")
	tags, err := f.store.Tags(f.ctx, f.namespace, prefix)
	require.NoError(f, err)
	assert.ElementsMatch(f, []string{prefix + "db", strings.ToUpper(prefix) + "UI"}, tags)
}

func findsByMeaning(f *fixture) {
	want := f.add(backups, "ops")
	f.add(buttons)
	f.add(retries)

	best := f.nearest("how often do we snapshot the db?")
	assert.Equal(f, want.ID, best.Memory.ID)
	f.requireSame(want, best.Memory)
	assert.Greater(f, f.nearest(backups).Cosine, itself, "the cosine is raw")
}

func scopesCandidates(f *fixture) {
	own := f.add("Backups of the shop run nightly.", "project:shop")
	otherCase := f.add("Shop backups are encrypted before upload.", "project:Shop")
	shared := f.add("Test every backup by restoring it.")
	foreign := f.add("Backups of the blog go to tape.", "project:blog")

	found := f.candidates(memory.Query{Text: "backups", Scoped: true, Project: "SHOP", Elsewhere: 5})
	assert.ElementsMatch(f, ids(own, otherCase, shared), candidateIDs(found.Hits))
	assert.Equal(f, ids(foreign), candidateIDs(found.Elsewhere))

	found = f.candidates(memory.Query{Text: "backups", Scoped: true})
	assert.Equal(f, ids(shared), candidateIDs(found.Hits))
	assert.Empty(f, found.Elsewhere)

	assert.Len(f, f.candidates(memory.Query{Text: "backups"}).Hits, 4)
}

func searchesEditedText(f *fixture) {
	f.add(retries)
	m := f.update(f.add(backups), func(m *memory.Memory) { m.Content = buttons })
	assert.Greater(f, f.nearest(buttons).Cosine, itself)

	require.NoError(f, f.store.Forget(f.ctx, m))
	_, err := f.store.Restore(f.ctx, m.ID)
	require.NoError(f, err)
	best := f.nearest(buttons)
	assert.Equal(f, m.ID, best.Memory.ID)
	assert.Greater(f, best.Cosine, itself, "a restore must not bring back the old text's vector")
}

func takesAnyQueryAsText(f *fixture) {
	f.add(backups)
	for _, text := range []string{`it's a "half-quoted`, "a AND NOT (b OR c*)", "'; DROP TABLE memories; --", "%_\\", "???", "備份"} {
		f.candidates(memory.Query{Text: text, Scoped: true, Project: text})
	}
	assert.Len(f, f.list(memory.PageRequest{}), 1)
}

func raisesNoCounter(f *fixture) {
	if info, _ := f.store.Info(f.ctx); info.CountsSearches {
		f.Skip("the store admits that it counts")
	}
	m := f.add(backups, "project:shop")
	f.list(memory.PageRequest{})
	f.get(m.ID)
	require.NotEmpty(f, f.candidates(memory.Query{Text: backups, Terms: []string{"backup"}, Scoped: true, Project: "shop", Elsewhere: 5}).Hits)

	after := f.get(m.ID)
	assert.Zero(f, after.RecallCount)
	assert.Zero(f, after.AccessCount)
}

func countsLiveMemories(f *fixture) {
	before, err := f.store.Info(f.ctx)
	require.NoError(f, err)
	f.add(backups)
	f.add(buttons)
	require.NoError(f, f.store.Forget(f.ctx, f.add(retries)))

	after, err := f.store.Info(f.ctx)
	require.NoError(f, err)
	assert.Equal(f, before.Total+2, after.Total)
	assert.False(f, after.ReadOnly)
	assert.NotEmpty(f, after.Kind)
}
