package recall_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/engine/secrets/secretstest"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

const (
	portFact   = "The staging database listens on port 5432."
	portPrompt = "which port does the staging database listen on?"
)

func preview(t *testing.T, e *engine.Engine, prompt string) recall.Result {
	t.Helper()
	result, err := recall.Preview(t.Context(), e, recall.Request{Prompt: prompt, Project: "shop"})
	require.NoError(t, err)
	return result
}

func inject(t *testing.T, e *engine.Engine, prompt string) recall.Result {
	t.Helper()
	result, err := recall.Inject(t.Context(), e, recall.Request{Prompt: prompt, Project: "shop"})
	require.NoError(t, err)
	return result
}

func kept(result recall.Result) (texts []string) {
	for _, c := range result.Kept {
		texts = append(texts, c.Memory.Content)
	}
	return texts
}

func whyDropped(result recall.Result, m memory.Memory) string {
	for _, c := range result.Dropped {
		if c.Memory.ID == m.ID {
			return c.Reason
		}
	}
	return "it is not among the dropped"
}

// saveAged saves a memory of the project shop that is so many days old.
func saveAged(t *testing.T, e *engine.Engine, text string, days int, metadata memory.Metadata) memory.Memory {
	t.Helper()
	saved, err := e.Save(t.Context(), memory.Memory{Content: text, Tags: []string{"project:shop"}, Metadata: metadata, CreatedAt: e.Now().AddDate(0, 0, -days)})
	require.NoError(t, err)
	return saved.Memory
}

func inConversation(e *engine.Engine, id string) *engine.Engine {
	return e.As(journal.Actor{Name: "pi", Role: journal.Agent, Conversation: id})
}

func onUteke(t testing.TB, model memory.Embedder) *engine.Engine {
	store, err := uteke.New(client.Options{URL: servers.Uteke(t, servers.UtekeOptions{Embedder: model}).URL, Timeout: time.Minute})
	require.NoError(t, err)
	return enginetest.On(t, store)
}

func everyStore(t *testing.T, test func(t *testing.T, e *engine.Engine)) {
	t.Run("embedded", func(t *testing.T) { test(t, enginetest.WithModel(t)) })
	t.Run("keywords", func(t *testing.T) { test(t, enginetest.New(t)) })
	t.Run("uteke", func(t *testing.T) { test(t, onUteke(t, nil)) })
}

func TestASmallStore(t *testing.T) {
	everyStore(t, func(t *testing.T, e *engine.Engine) {
		assert.Empty(t, preview(t, e, portPrompt).Block)
		for _, text := range []string{portFact, "Commit messages are written in English.", "Refunds go through the provider's batch API."} {
			enginetest.Save(t, e, text, "project:shop")
			assert.Equal(t, []string{portFact}, kept(preview(t, e, portPrompt)))
			for _, prompt := range []string{"yes, go ahead", "", "👍", "rename the header component", "what is a monad"} {
				assert.Empty(t, preview(t, e, prompt).Block, prompt)
			}
		}
	})
}

func TestOnlyARealRecallCountsAndOnlyOnce(t *testing.T) {
	everyStore(t, func(t *testing.T, e *engine.Engine) {
		port := enginetest.Save(t, e, portFact, "project:shop")
		other := enginetest.Save(t, e, "The staging site is reset every night.", "project:shop")
		shown := preview(t, e, portPrompt)
		agent := inConversation(e, "one")
		assert.Equal(t, shown.Block, inject(t, agent, portPrompt).Block)

		again := inject(t, agent, portPrompt)
		assert.Empty(t, again.Block)
		assert.Equal(t, "already injected in this conversation", whyDropped(again, port))
		for range 2 {
			require.NoError(t, e.DeliverCounts(t.Context()))
		}
		for id, want := range map[string]int{port.ID: 1, other.ID: 0} {
			stored, err := e.Store.Get(t.Context(), id)
			require.NoError(t, err)
			assert.Equal(t, want, stored.RecallCount)
		}
		assert.Equal(t, shown.Block, inject(t, inConversation(e, "two"), portPrompt).Block)
		require.NoError(t, recall.NoteCompaction(t.Context(), agent))
		assert.Equal(t, shown.Block, inject(t, agent, portPrompt).Block)
	})
}

func TestAnEditedMemoryIsInjectedAgain(t *testing.T) {
	e := inConversation(enginetest.New(t), "one")
	m := enginetest.Save(t, e, portFact)
	inject(t, e, portPrompt)
	edited := m.Clone()
	edited.Content = "The staging database listens on port 5433."
	_, err := e.Commit(t.Context(), engine.Editing(m, edited))
	require.NoError(t, err)
	assert.Contains(t, inject(t, e, portPrompt).Block, "5433")
}

func TestTriggers(t *testing.T) {
	everyStore(t, func(t *testing.T, e *engine.Engine) {
		own := enginetest.Save(t, e, "Tell Noor first.", "project:shop", "trigger:ship")
		enginetest.Save(t, e, "Wear a hat.", "project:blog", "trigger:ship")
		result := preview(t, e, "ok, shipping it")
		require.Equal(t, []string{own.Content}, kept(result))
		assert.Contains(t, result.Kept[0].Reason, `trigger "ship"`)
		assert.Empty(t, preview(t, e, "our relationship").Block)
	})
}

func TestWhatIsOutOfDateIsDropped(t *testing.T) {
	everyStore(t, func(t *testing.T, e *engine.Engine) {
		expired := saveAged(t, e, "Until the move, the staging database listens on a second port too.", 1, `{"expires_at":"2020-01-31"}`)
		old := saveAged(t, e, portFact, 30, "")
		reworded := saveAged(t, e, "The staging DB listens on port 5433", 3, "")
		current := saveAged(t, e, "The staging database listens on port 5433.", 2, "")

		result := preview(t, e, portPrompt)
		require.Len(t, result.Kept, 1)
		assert.Contains(t, result.Block, "5433")
		assert.Equal(t, "expired on 2020-01-31", whyDropped(result, expired))
		assert.Contains(t, whyDropped(result, old), `"5432" against "5433"`)
		assert.Contains(t, whyDropped(result, reworded)+whyDropped(result, current), "says the same as")
	})
}

func TestASuccessorStandsInUntilItIsForgotten(t *testing.T) {
	e := enginetest.New(t)
	next := saveAged(t, e, "Connect through the socket in /run/pg instead.", 1, "")
	old := saveAged(t, e, portFact, 9, memory.Metadata("").With(memory.KeySupersededBy, next.ID))
	result := preview(t, e, portPrompt)
	assert.Equal(t, []string{next.Content}, kept(result))
	assert.Equal(t, "superseded by "+memory.ShortID(next.ID), whyDropped(result, old))

	_, err := e.Commit(t.Context(), engine.Forgetting([]memory.Memory{next}))
	require.NoError(t, err)
	assert.Equal(t, []string{portFact}, kept(preview(t, e, portPrompt)))
}

func TestManyCopiesComeOnce(t *testing.T) {
	e := enginetest.WithModel(t)
	for i := range 45 {
		_, err := e.Store.Add(t.Context(), memory.Memory{
			ID: memory.NewID(), Content: portFact + strings.Repeat("!", i%3), Namespace: e.Namespace(), Type: "fact", CreatedAt: e.Now(),
		}, memory.KeepTwin)
		require.NoError(t, err)
	}
	assert.Len(t, preview(t, e, portPrompt).Kept, 1)
}

func TestUseBreaksATieAndNoMore(t *testing.T) {
	e := enginetest.New(t)
	used := saveAged(t, e, portFact, 9, "")
	saveAged(t, e, portFact+"!", 1, "")
	popular := saveAged(t, e, "The marketing site has a staging copy.", 1, "")
	for range 50 {
		require.NoError(t, e.Count(t.Context(), memory.Injected, used.ID, popular.ID))
	}
	assert.Equal(t, []string{portFact}, kept(preview(t, e, portPrompt)))
}

func TestLimitBudgetAndFloor(t *testing.T) {
	e := enginetest.WithModel(t)
	for _, who := range []string{"billing", "search", "mail", "export"} {
		enginetest.Save(t, e, fmt.Sprintf("The %s service %s", who, strings.Repeat("needs care. ", 20)), "trigger:release")
	}
	e.Settings.Recall.Limit = 3
	result := preview(t, e, "release")
	assert.Len(t, result.Kept, 3)
	assert.Contains(t, result.Dropped[0].Reason, "limit of 3")

	e.Settings.Recall.Budget = len(result.Block) - 10
	result = preview(t, e, "release")
	assert.Len(t, result.Kept, 2)
	assert.NotContains(t, result.Block, "cut short")
	assert.Contains(t, result.Dropped[0].Reason, "budget")

	port := enginetest.Save(t, e, portFact)
	e.Settings.Recall.MinScore = 0.99
	assert.Contains(t, whyDropped(preview(t, e, portPrompt), port), "minimum score of 0.99")
}

func TestALongMemoryIsCutAndSaysSo(t *testing.T) {
	e := inConversation(enginetest.New(t), "one")
	enginetest.Save(t, e, strings.Repeat("数据库の設定。", 2400), "trigger:database")
	enginetest.Save(t, e, portFact)
	result := inject(t, e, portPrompt)
	assert.Len(t, result.Kept, 2)
	assert.Contains(t, result.Block, "cut short")
	assert.LessOrEqual(t, len(result.Block), result.Budget)
	assert.Empty(t, inject(t, e, portPrompt).Block)
}

// spy is a store that remembers what it was asked, and can fail.
type spy struct {
	memory.Store
	asked memory.Query
	err   error
}

func (s *spy) Candidates(ctx context.Context, query memory.Query) (memory.Candidates, error) {
	if s.asked = query; s.err != nil {
		return memory.Candidates{}, s.err
	}
	return s.Store.Candidates(ctx, query)
}

func TestSecretsGoNowhere(t *testing.T) {
	store := &spy{Store: enginetest.New(t).Store}
	e := inConversation(enginetest.On(t, store), "one")
	sample := secretstest.Samples(1)[0]
	_, err := store.Add(t.Context(), memory.Memory{
		ID: memory.NewID(), Content: portFact + " " + sample.Text, Namespace: e.Namespace(), Type: "fact", CreatedAt: e.Now(),
	}, memory.KeepTwin)
	require.NoError(t, err)

	result := inject(t, e, portPrompt+" "+sample.Text)
	require.Contains(t, result.Block, "5432")
	log, err := e.Journal.Recalls(t.Context(), journal.RecallQuery{})
	require.NoError(t, err)
	assert.NotContains(t, strings.ToLower(fmt.Sprint(result.Block, store.asked, log)), strings.ToLower(sample.Secret))
}

func TestEveryRealRecallIsLogged(t *testing.T) {
	store := &spy{Store: enginetest.New(t).Store}
	e := inConversation(enginetest.On(t, store), "one")
	m := enginetest.Save(t, e, portFact)
	preview(t, e, portPrompt)
	found := inject(t, e, portPrompt)
	inject(t, e, "thanks")
	store.err = memory.ErrUnavailable
	_, err := recall.Inject(t.Context(), e, recall.Request{Prompt: "and the password?"})
	require.ErrorIs(t, err, memory.ErrUnavailable)

	log, err := e.Journal.Recalls(t.Context(), journal.RecallQuery{})
	require.NoError(t, err)
	require.Len(t, log, 3)
	assert.Equal(t, memory.ErrUnavailable.Error(), log[0].Error)
	assert.Empty(t, log[1].Injected)
	assert.Equal(t, []any{"pi", "shop", portPrompt, len(found.Block)}, []any{log[2].Agent, log[2].Project, log[2].Prompt, log[2].Bytes})
	assert.Equal(t, []journal.Injection{{ID: m.ID, Text: portFact}}, log[2].Injected)
}

func TestALongLogIsCondensedAndCanBeReplayed(t *testing.T) {
	store := &spy{Store: enginetest.WithModel(t).Store}
	e := inConversation(enginetest.On(t, store), "one")
	fix := enginetest.Save(t, e, `"too many open files" in the indexer means that ulimit is still 1024; raise it in the unit file.`)
	enginetest.Save(t, e, portFact)
	var noise strings.Builder
	for i := range 200 {
		fmt.Fprintf(&noise, "2026-03-04T10:%02d:00Z INFO worker=%d batch %c%c done in %dms\n", i%60, i, 'a'+i%26, 'a'+i/26, i*7)
	}
	prompt := noise.String() + "2026-03-04T11:00:00Z ERROR indexer: open segment: too many open files\n" + noise.String() + "what happened here"

	result := inject(t, e, prompt)
	assert.Equal(t, []string{fix.Content}, kept(result))
	assert.Less(t, len(store.asked.Text), 500)
	logged, err := e.Journal.LastPrompt(t.Context(), "one")
	require.NoError(t, err)
	assert.Less(t, len(logged), len(prompt)/3)
	assert.Equal(t, result.Block, preview(t, inConversation(e, ""), logged).Block)
}

func TestTheProjectsOwnNameIsWeakEvidence(t *testing.T) {
	e := enginetest.New(t)
	saveAged(t, e, "Shop releases need two approvals.", 1, "")
	saveAged(t, e, "Kiosk releases need a signed build.", 1, "")
	relevance := map[string]float64{}
	result := preview(t, e, "shop kiosk")
	for _, c := range append(result.Kept, result.Dropped...) {
		relevance[c.Matched[0]] = c.Relevance
	}
	assert.Less(t, relevance["shop"], relevance["kiosk"]/2)
}
