package uteke_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/internal/testenv"
	"tilik/internal/testenv/servers"
	"tilik/memory"
	"tilik/memory/storetest"
	"tilik/memory/words"
)

func open(t *testing.T, options client.Options) *uteke.Store {
	t.Helper()
	store, err := uteke.New(options)
	require.NoError(t, err)
	return store
}

// fixture is a real server, with a store on it and another client's raw access.
type fixture struct {
	*testing.T
	url   string
	store *uteke.Store
	raw   *client.Client
}

func start(t *testing.T, options servers.UtekeOptions) *fixture {
	connection := client.Options{URL: servers.Uteke(t, options).URL, Token: options.Token}
	raw, err := client.New(client.Service{FreshConnEvery: true}, connection)
	require.NoError(t, err)
	return &fixture{T: t, url: connection.URL, store: open(t, connection), raw: raw}
}

func draft(text string, tags ...string) memory.Memory {
	return memory.Memory{ID: memory.NewID(), Content: text, Tags: tags, Namespace: "default", Type: "fact", Importance: 0.5}
}

func (f *fixture) put(m memory.Memory) memory.Memory {
	f.Helper()
	added, err := f.store.Add(f.Context(), m, memory.RefuseTwin)
	require.NoError(f, err)
	return added
}

// native returns the server's own rows, newest first.
func (f *fixture) native() (rows []memory.Memory) {
	f.Helper()
	require.NoError(f, f.raw.Post(f.Context(), "/list", map[string]int{"limit": 1000}, &rows))
	return rows
}

func (f *fixture) page(request memory.PageRequest) []memory.Memory {
	f.Helper()
	page, err := f.store.Page(f.Context(), request)
	require.NoError(f, err)
	return page.Memories
}

func TestSuite(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{Token: "write-token"})
	storetest.Run(t, func(t *testing.T) memory.Store { return open(t, client.Options{URL: server.URL, Token: "write-token"}) })
}

func TestTokens(t *testing.T) {
	f := start(t, servers.UtekeOptions{Token: "write-token", ReadOnlyToken: "read-token"})
	m := f.put(draft("Deploys freeze on Fridays."))
	assert.True(t, uteke.Answers(t.Context(), f.url))

	reader := open(t, client.Options{URL: f.url, Token: "read-token"})
	info, err := reader.Info(t.Context())
	require.NoError(t, err)
	assert.Equal(t, memory.Info{Kind: "uteke", Version: "0.22.1", Location: f.url, Total: 1, ReadOnly: true}, info)
	assert.ErrorIs(t, reader.Forget(t.Context(), m), memory.ErrReadOnly)

	for _, token := range []string{"", "wrong"} {
		_, err = open(t, client.Options{URL: f.url, Token: token}).Info(t.Context())
		assert.ErrorIs(t, err, memory.ErrUnauthorized)
	}
	other := servers.Proxy(t, f.url, func(w http.ResponseWriter, _ *servers.Call) { fmt.Fprint(w, `{"status":"ok"}`) })
	assert.False(t, uteke.Answers(t.Context(), other), "any service may say ok")
}

func TestNoticesNamespacesOnlyWhereUsed(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	m := draft("Deploys freeze on Fridays.")
	m.Namespace = "team a&b"
	f.put(m)
	info, err := f.store.Info(t.Context())
	require.NoError(t, err)
	require.Len(t, info.Notices, 1)
	assert.Contains(t, info.Notices[0], "deprecated namespaces")
}

func TestHoldsMoreThanTheServerCan(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	long := "project:" + strings.Repeat("x", 60)
	want := draft("Deploys freeze on Fridays.", long)
	for i := range 25 {
		want.AddTags(fmt.Sprint("tag", i))
	}
	want.AddTags("trigger:deploy")
	want.Type, want.Metadata = "architecture", `{"type":"mine","_tilik":1}`
	got := f.put(want)
	assert.True(t, want.Same(&got), "%+v", got)
	for _, tag := range want.Tags {
		assert.Len(t, f.page(memory.PageRequest{Tag: tag}), 1, tag)
	}

	require.NoError(t, f.raw.Do(t.Context(), http.MethodPut, "/memory", map[string]string{"id": got.ID, "memory_type": "event"}, nil))
	assert.Equal(t, "event", f.page(memory.PageRequest{})[0].Type, "another client's change wins")

	newer := f.put(draft("Rollbacks need no approval.", "tag24"))
	both := f.page(memory.PageRequest{Tag: "tag24"})
	require.Len(t, both, 2)
	assert.Equal(t, []string{newer.ID, got.ID}, []string{both[0].ID, both[1].ID})
}

func TestTouchCountsOnlyItsMemoryAndLeavesTheCosineRaw(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	var all []memory.Memory
	for _, m := range []memory.Memory{
		draft("Use pnpm", "js"), draft("Lock files are committed"), draft("100% of builds are cached"),
		draft("Use pnpm in the web folder, never npm, since its workspaces differ"),
		draft("Lock files are committed so that a release can be rebuilt years later on any machine"),
	} {
		all = append(all, f.put(m))
	}
	cosines := func() map[string]float64 {
		found, err := f.store.Candidates(t.Context(), memory.Query{Text: "package manager", Limit: 10})
		require.NoError(t, err)
		byID := map[string]float64{}
		for _, hit := range found.Hits {
			byID[hit.Memory.ID] = hit.Cosine
		}
		return byID
	}
	query, err := testenv.Model(t).EmbedAll(t.Context(), []string{"package manager", all[0].Content}, nil)
	require.NoError(t, err)
	var want float32
	for i := range query[0] {
		want += query[0][i] * query[1][i]
	}
	before := cosines()
	assert.InDelta(t, want, before[all[0].ID], 0.002)

	for touched, m := range all {
		require.NoError(t, f.store.Touch(t.Context(), m))
		for i, row := range f.native() {
			assert.Equal(t, min(1, max(0, touched-(len(all)-1-i)+1)), row.RecallCount, "%q after touching %q", row.Content, m.Content)
		}
	}
	assert.InDeltaMapValues(t, before, cosines(), 0.002)
}

func TestFindsASmallProjectBehindACrowd(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	own := f.put(draft("Lunch is at noon.", "project:sHoP"))
	var crowd []memory.Change
	for i := range 110 {
		crowd = append(crowd, memory.Change{After: draft(fmt.Sprintf("Database backup job %d runs nightly.", i), "project:blog")})
	}
	_, err := f.store.Apply(t.Context(), crowd)
	require.NoError(t, err)
	require.Len(t, f.native(), 111)

	found, err := f.store.Candidates(t.Context(), memory.Query{Text: "database backups", Scoped: true, Project: "shop", Limit: 30, Elsewhere: 5})
	require.NoError(t, err)
	require.Len(t, found.Hits, 1)
	assert.Equal(t, own.ID, found.Hits[0].Memory.ID)
	assert.Len(t, found.Elsewhere, 5)
}

type switchable struct {
	memory.Embedder
	down atomic.Bool
}

func (s *switchable) Embed(ctx context.Context, text string, maxTokens int) ([]float32, error) {
	if s.down.Load() {
		return nil, errors.New("down")
	}
	return s.Embedder.Embed(ctx, text, maxTokens)
}

func TestWorksByKeywordWhileTheEmbedderIsDown(t *testing.T) {
	model := &switchable{Embedder: testenv.Model(t)}
	model.down.Store(true)
	f := start(t, servers.UtekeOptions{Embedder: model})
	m := f.put(draft("Webhooks are retried five times."))

	const prompt = "why are the webhooks late?"
	found, err := f.store.Candidates(t.Context(), memory.Query{Text: prompt, Terms: words.Terms(prompt), Limit: 5})
	require.NoError(t, err)
	assert.False(t, found.Semantic)
	assert.Contains(t, found.Degraded, "embedder")
	require.Len(t, found.Hits, 1)
	assert.Equal(t, m.ID, found.Hits[0].Memory.ID)
	assert.False(t, found.Hits[0].HasCosine)

	info, err := f.store.Info(t.Context())
	require.NoError(t, err)
	assert.Len(t, info.Notices, 1)
}

func TestRoomsAndLinks(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	first := f.put(draft("The staging database is rebuilt from a snapshot every night."))
	second := f.put(draft("Each night a snapshot restores the staging database, which takes an hour."))
	links, err := f.store.Links(t.Context(), first.ID)
	require.NoError(t, err)
	assert.Equal(t, []memory.Link{{ID: second.ID, Kind: "similar_to"}}, links)

	move := func(before memory.Memory, rooms ...string) memory.Memory {
		after := before.Clone()
		after.Rooms = rooms
		after, err := f.store.Update(t.Context(), before, after)
		require.NoError(t, err)
		require.NotNil(t, after.Rooms)
		return after
	}
	move(first, "ops:night")
	move(move(second, "ops:night", "db:staging"))
	rooms, err := f.store.Rooms(t.Context())
	require.NoError(t, err)
	assert.Equal(t, map[string][]string{"ops:night": {first.ID}, "db:staging": {}}, rooms)
}

func TestPermanentForget(t *testing.T) {
	f := start(t, servers.UtekeOptions{Config: "[lifecycle]\nsoft_delete_only = false\n"})
	f.put(draft("The staging database listens on port 5432."))
	m := f.put(draft("The staging database listens on port 5433."))
	require.NoError(t, f.store.Forget(t.Context(), m))
	_, err := f.store.Restore(t.Context(), m.ID)
	assert.ErrorIs(t, err, memory.ErrNotFound)
	assert.Len(t, f.native(), 1)
}
