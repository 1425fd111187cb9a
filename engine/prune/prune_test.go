package prune_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/prune"
	"tilik/internal/testenv"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

type store struct {
	*testing.T
	*engine.Engine
	planted int
}

// plant writes as another tool would. Each memory is newer than the last, and is named by its "n".
func (s *store) plant(name, text string, change ...func(*memory.Memory)) {
	s.planted++
	m := memory.Memory{
		ID: memory.NewID(), Content: text, Tags: []string{"project:shop"}, Metadata: memory.Metadata("").With("n", name),
		Namespace: memory.DefaultNamespace, Type: memory.DefaultType, Importance: 0.5,
		CreatedAt: time.Now().Add(time.Duration(s.planted-10_000) * time.Second),
	}
	for _, change := range change {
		change(&m)
	}
	_, err := s.Store.Add(s.Context(), m, memory.KeepTwin)
	require.NoError(s, err)
}

func tagged(tags ...string) func(*memory.Memory) { return func(m *memory.Memory) { m.Tags = tags } }
func pinned(m *memory.Memory)                    { m.Pinned = true }
func old(m *memory.Memory)                       { m.CreatedAt = m.CreatedAt.AddDate(-1, 0, 0) }

func (s *store) everything() (live, trash []*memory.Memory) {
	c := catalog.New(s.Engine)
	require.NoError(s, c.Load(s.Context(), nil))
	return c.Matching(memory.Filter{}), c.Matching(memory.Filter{Trash: true})
}

func (s *store) scan() []prune.Suggestion {
	live, trash := s.everything()
	report, err := prune.Scan(s.Context(), s.Engine, append(live, trash...), nil)
	require.NoError(s, err)
	return report.Suggestions
}

func (s *store) commit(batch engine.Batch) {
	_, err := s.Commit(s.Context(), batch)
	require.NoError(s, err)
}

func (s *store) undo() {
	_, err := s.Undo(s.Context(), nil)
	require.NoError(s, err)
}

func names(memories []*memory.Memory) (all []string) {
	for _, m := range memories {
		all = append(all, m.Metadata.Get("n").Str)
	}
	return all
}

func summary(suggestions []prune.Suggestion) (lines []string) {
	for _, s := range suggestions {
		lines = append(lines, fmt.Sprint(s.Kind, names(s.Memories)))
	}
	return lines
}

func onUteke(t *testing.T, config string) (*store, string) {
	url := servers.Uteke(t, servers.UtekeOptions{Config: config}).URL
	server, err := uteke.New(client.Options{URL: url})
	require.NoError(t, err)
	e := enginetest.On(t, server)
	e.Embedder = testenv.Model(t)
	return &store{T: t, Engine: e}, url
}

func TestEachKindIsFoundAndCanBeUndone(t *testing.T) {
	t.Run("local", func(t *testing.T) { findsEachKind(&store{T: t, Engine: enginetest.WithModel(t)}) })
	t.Run("without the model", func(t *testing.T) { findsEachKind(&store{T: t, Engine: enginetest.New(t)}) })
	t.Run("uteke", func(t *testing.T) { s, _ := onUteke(t, ""); findsEachKind(s) })
}

func findsEachKind(s *store) {
	s.plant("reworded", "Invoices get numbered per legal entity.", tagged("project:shop", "billing", memory.AutoSaveTag))
	s.plant("kept", "Invoices are numbered per legal entity.", tagged("project:Shop", "legal"), pinned)
	s.plant("5432", "The staging database listens on port 5432.")
	s.plant("5433", "The staging database listens on port 5433.")
	s.plant("other project", "The staging database listens on port 6000.", tagged("project:blog"))
	s.plant("other project's twin", "Invoices are numbered per legal entity.", tagged("project:blog"))
	s.plant("secret", "The vault password is Tr0ub4dor3xyz for now.")
	s.plant("junk", "Done! Let me know if you need anything else.")
	s.plant("pinned junk", "Perfect! All tests pass.", pinned, old)
	s.plant("stale", "The old CDN is purged by hand.", old)
	s.plant("expired", "The code freeze covers checkout.", func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeyExpiresAt, "2020-01-01") })
	s.plant("used", "Thumbnails are cut to squares on upload.", old)
	before, _ := s.everything()
	for _, m := range before {
		if m.Metadata.Get("n").Str == "used" {
			require.NoError(s, s.Count(s.Context(), memory.Read, m.ID))
		}
	}

	found := s.scan()
	want := []string{"secret[secret]", "conflict[5433 5432]", "duplicate[kept reworded]", "junk[junk]", "expired[expired]", "stale[stale]"}
	require.Equal(s, want, summary(found))
	assert.NotContains(s, found[0].Reason, "Tr0ub4dor")

	s.commit(prune.Accept(found))
	live, _ := s.everything()
	assert.Equal(s, []string{"secret", "other project's twin", "other project", "5433", "kept", "used", "pinned junk"}, names(live))
	assert.Equal(s, []string{"project:Shop", "legal", "billing"}, live[4].Tags)
	assert.Equal(s, found[1].IDs[1], live[3].Metadata.Get(memory.KeySupersedes).Str)

	s.undo()
	assert.Equal(s, want, summary(s.scan()))
}

func TestADismissedSuggestionStaysDismissed(t *testing.T) {
	s := &store{T: t, Engine: enginetest.New(t)}
	s.plant("a", "Builds are cached between runs.")
	s.plant("b", "Builds are cached between runs.")
	s.plant("stale", "The old CDN is purged by hand.", old)
	s.commit(prune.Dismiss(s.Engine, s.scan()))
	assert.Empty(t, s.scan())

	s.undo()
	s.commit(prune.Dismiss(s.Engine, prune.OfKind(s.scan(), prune.Duplicate)))
	assert.Equal(t, []string{"stale[stale]"}, summary(s.scan()))

	s.plant("c", "Builds are cached between runs.")
	assert.Len(t, prune.OfKind(s.scan(), prune.Duplicate), 1, "a new copy is news")
}

func TestHundredsOfCopiesAreOneSuggestion(t *testing.T) {
	s := &store{T: t, Engine: enginetest.New(t)}
	for i := range 668 {
		s.plant("copy", []string{"The user prefers dark themes.", "User prefers a dark theme", "the user prefers dark themes!"}[i%3])
	}
	found := s.scan()
	require.Len(t, found, 1)
	assert.Len(t, found[0].IDs, 668)
}

func TestKeepingOneNeverNarrowsItsReach(t *testing.T) {
	s := &store{T: t, Engine: enginetest.New(t)}
	s.plant("shared", "Commit messages are written in English.", tagged())
	s.plant("own", "Commit messages are written in English.", pinned, func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeyExpiresAt, "2999-01-01") })
	s.commit(prune.Accept(s.scan()))

	live, _ := s.everything()
	require.Equal(t, []string{"own"}, names(live))
	_, expires := live[0].ExpiresAt()
	assert.False(t, expires)
	assert.Empty(t, live[0].Project())
}

func TestMergeKeepsWhatTheOthersAdd(t *testing.T) {
	kept := &memory.Memory{ID: "a", Content: "Backups run nightly."}
	other := &memory.Memory{ID: "b", Content: "Nightly, backups run. They go to cold storage."}
	changes := prune.Merge([]prune.Suggestion{prune.Suggest(prune.Duplicate, "", other, kept).Keeping(1)}).Changes
	assert.Equal(t, "Backups run nightly.\n\nThey go to cold storage.", changes[0].After.Content)
	assert.True(t, changes[1].After.Forgotten)
}

func TestWhatTheServerRetiredOutlivesItsPurge(t *testing.T) {
	s, url := onUteke(t, "")
	s.plant("older", "The staging database is rebuilt every night from a snapshot.")
	s.plant("newer", "The staging database is rebuilt every night from a snapshot!")
	post := func(route, body string) {
		reply, err := http.Post(url+route, "application/json", strings.NewReader(body))
		require.NoError(t, err)
		require.NoError(t, reply.Body.Close())
		require.Equal(t, http.StatusOK, reply.StatusCode)
	}
	post("/consolidate", `{"dry_run":false,"threshold":0.92}`)

	found := s.scan()
	require.Len(t, found, 1)
	require.Equal(t, prune.Retired, found[0].Kind)
	assert.Contains(t, found[0].Reason, "will purge it on "+time.Now().UTC().AddDate(0, 0, 30).Format("2006-01"))

	live, _ := s.everything()
	post("/consolidate/pair", fmt.Sprintf(`{"id_keep":%q,"id_remove":%q,"hard":true}`, live[0].ID, found[0].IDs[0]))
	_, err := s.Store.Get(t.Context(), found[0].IDs[0])
	require.ErrorIs(t, err, memory.ErrNotFound)

	s.commit(prune.Accept(s.scan()))
	live, _ = s.everything()
	assert.ElementsMatch(t, []string{"older", "newer"}, names(live))
}

func TestAServersTextsAreEmbeddedOnce(t *testing.T) {
	s, _ := onUteke(t, "")
	s.plant("a", "Builds are cached between runs.")
	live, _ := s.everything()
	for _, want := range []int{1, 0} {
		embedded := 0
		_, err := prune.Scan(t.Context(), s.Engine, live, func(_, total int) { embedded = total })
		require.NoError(t, err)
		assert.Equal(t, want, embedded)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := prune.Scan(ctx, s.Engine, live, nil)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestShortRulesConflictThoughTheirVectorsAreFarApart(t *testing.T) {
	s := &store{T: t, Engine: enginetest.WithModel(t)}
	for tool := range strings.FieldsSeq("MySQL Docker pnpm React TypeScript Terraform Redis pytest Sentry nginx Kafka tabs Postgres Vue") {
		s.plant(tool, "Use "+tool)
	}
	assert.ElementsMatch(t, []string{"conflict[Postgres MySQL]", "conflict[Vue React]"}, summary(s.scan()))
}

func TestAcceptingADuplicateLosesNoDetail(t *testing.T) {
	const short = "Uploads are limited to 25 MB."
	const long = short + " Larger files go through the resumable endpoint, which needs a signed token."
	s := &store{T: t, Engine: enginetest.New(t)}
	s.plant("long", long)
	s.plant("short", short, pinned)
	s.plant("shared", short, tagged())
	s.commit(prune.Accept(s.scan()))

	live, _ := s.everything()
	require.ElementsMatch(t, []string{"long", "shared"}, names(live), "a project's detail is not for every project")
	assert.True(t, live[slices.Index(names(live), "long")].Pinned)
}
