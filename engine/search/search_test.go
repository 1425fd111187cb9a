package search_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/search"
	"tilik/engine/transfer"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func find(t *testing.T, s *search.Searcher, request search.Request) (texts []string, result search.Result) {
	t.Helper()
	result, err := s.Search(t.Context(), request)
	require.NoError(t, err)
	for _, hit := range result.Hits {
		texts = append(texts, hit.Memory.Content)
	}
	return texts, result
}

func loaded(t *testing.T, e *engine.Engine) *catalog.Catalog {
	t.Helper()
	c := catalog.New(e)
	require.NoError(t, c.Load(t.Context(), nil))
	return c
}

func TestMeaningAndWordsBothCount(t *testing.T) {
	e := enginetest.WithModel(t)
	car := enginetest.Save(t, e, "The car needs new tyres before winter.")
	code := enginetest.Save(t, e, "Ticket ZX4471 is closed.")
	enginetest.Save(t, e, "Ticket ZX4417 is closed.")
	s := search.New(e, nil)

	texts, result := find(t, s, search.Request{Text: "automobile wheels"})
	assert.Equal(t, car.Content, texts[0])
	assert.True(t, result.Hits[0].ByMeaning)
	assert.Empty(t, result.Hits[0].Matched)
	assert.Empty(t, result.Degraded)

	texts, result = find(t, s, search.Request{Text: "zx4471", Limit: 1})
	assert.Equal(t, []string{code.Content}, texts)
	assert.Contains(t, result.Hits[0].Matched, "zx4471")
	assert.Zero(t, result.Hits[0].Memory.Use())
}

func TestAPastedLogIsSearchedByItsError(t *testing.T) {
	e := enginetest.New(t)
	enginetest.Save(t, e, "Workers send a heartbeat each second.")
	pool := enginetest.Save(t, e, "Connection refused by pgbouncer: raise its client limit.")
	log := strings.Repeat("10:00:00 INFO worker heartbeat\n", 300) + "10:05:00 ERROR pgbouncer: connection refused\n"

	texts, _ := find(t, search.New(e, nil), search.Request{Text: log, Limit: 1})
	assert.Equal(t, []string{pool.Content}, texts)
}

func TestEveryBeginningOfAWordFindsIt(t *testing.T) {
	e := enginetest.New(t)
	enginetest.Save(t, e, "Unrelated.")
	for _, word := range []string{"migration", "running", "retries", "configuration", "theme", "deployment", "authentication", "dependencies"} {
		m := enginetest.Save(t, e, "About "+word)
		for length := 2; length <= len(word); length++ {
			texts, _ := find(t, search.New(e, nil), search.Request{Text: word[:length], Typing: true})
			assert.Contains(t, texts, m.Content, word[:length])
		}
	}
	texts, _ := find(t, search.New(e, nil), search.Request{Text: "migr"})
	assert.Empty(t, texts, "a finished word is no prefix")
}

func TestSpans(t *testing.T) {
	text := "Retrying lockAccounts timed out: 数据库"
	var marked []string
	for _, span := range search.NewKeywords("the retries 数据库 account tim", true, 64).Spans(text) {
		marked = append(marked, text[span.Start:span.End])
	}
	assert.Equal(t, []string{"Retrying", "Accounts", "timed", "数据库"}, marked)
}

func TestOddQueries(t *testing.T) {
	e := enginetest.New(t)
	cat := enginetest.Save(t, e, "黒猫が好きです")
	for _, text := range []string{"", "  ", `" OR * -`, "the", "\xff\x00"} {
		texts, _ := find(t, search.New(e, nil), search.Request{Text: text, Typing: true})
		assert.Empty(t, texts, text)
	}
	texts, _ := find(t, search.New(e, nil), search.Request{Text: "猫"})
	assert.Equal(t, []string{cat.Content}, texts)
}

func TestANarrowFilterFindsItsMatches(t *testing.T) {
	e := enginetest.New(t)
	rows := make([]transfer.Row, 1100)
	for i := range rows {
		rows[i].Memory.Content = fmt.Sprintf("deploy deploy %d", i)
	}
	_, err := transfer.Import(t.Context(), e, rows, transfer.Options{})
	require.NoError(t, err)
	wanted := enginetest.Save(t, e, "A long note that mentions a deploy just once among many other words", "rare")
	for _, c := range []*catalog.Catalog{nil, loaded(t, e)} {
		texts, _ := find(t, search.New(e, c), search.Request{Text: "deploy", Filter: memory.Filter{Tags: []string{"rare"}}})
		assert.Equal(t, []string{wanted.Content}, texts)
	}
}

func TestScopeTrashAndTriggers(t *testing.T) {
	e := enginetest.New(t)
	own := enginetest.Save(t, e, "Deploy from main", "project:shop")
	general := enginetest.Save(t, e, "Ask first", "trigger:deploy")
	enginetest.Save(t, e, "Deploy by hand", "project:blog")
	gone := enginetest.Save(t, e, "Deploy on Fridays", "project:shop")
	_, err := e.Commit(t.Context(), engine.Forgetting([]memory.Memory{gone}))
	require.NoError(t, err)

	texts, _ := find(t, search.New(e, nil), search.Request{Text: "deploying from main", Filter: memory.Filter{Project: "Shop", NoProject: true}})
	assert.Equal(t, []string{general.Content, own.Content}, texts)
	texts, _ = find(t, search.New(e, nil), search.Request{Text: "deploy", Filter: memory.Filter{Trash: true}})
	assert.Equal(t, []string{gone.Content}, texts)
}

func TestTriggersMatchWholeWords(t *testing.T) {
	for _, c := range []struct {
		trigger, text string
		fires         bool
	}{
		{"deploy", "Deploying now", true}, {"deploy", "redeploy it", false}, {"DB", "the db.", true},
		{"blue-green", "a blue green switch", true}, {"blue green", "green and blue", false},
		{"c++", "port it to C++", true}, {"c++", "port it to C", false}, {"on call", "who is on-call?", true},
		{"on call", "call the API", false}, {"部署", "现在部署吧", true}, {"café", "the cafe", true}, {"-", "a - b", false},
	} {
		m := memory.Memory{Tags: []string{memory.TriggerPrefix + c.trigger}}
		assert.Equal(t, c.fires, search.NewTriggers(c.text).Firing(&m) != "", c)
	}
}

// server is a store whose own search finds nothing, or fails.
type server struct {
	memory.Store
	counts   bool
	err      error
	searched int
}

func (s *server) Info(context.Context) (memory.Info, error) {
	return memory.Info{CountsSearches: s.counts}, nil
}

func (s *server) Candidates(context.Context, memory.Query) (memory.Candidates, error) {
	s.searched++
	return memory.Candidates{Semantic: true}, s.err
}

func TestTheCatalogueMakesUpForAServer(t *testing.T) {
	behind := enginetest.New(t)
	m := enginetest.Save(t, behind, "Run the migrations first")
	for name, c := range map[string]struct {
		store    *server
		degraded string
		searches int
	}{
		"that misses prefixes": {&server{}, "", 1},
		"that counts searches": {&server{counts: true}, "counts each search", 0},
		"that is down":         {&server{err: memory.ErrUnavailable}, "is down", 1},
	} {
		c.store.Store = behind.Store
		e := enginetest.On(t, c.store)
		texts, result := find(t, search.New(e, loaded(t, e)), search.Request{Text: "migr", Typing: true})
		assert.Equal(t, []string{m.Content}, texts, name)
		assert.Contains(t, result.Degraded, c.degraded, name)
		assert.Equal(t, c.searches, c.store.searched, name)
	}
}
