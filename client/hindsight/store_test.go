package hindsight_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/sjson"

	"tilik/client"
	"tilik/client/hindsight"
	"tilik/internal/testenv/servers"
	"tilik/memory"
	"tilik/memory/storetest"
)

const (
	token   = "team-token"
	patient = 2 * time.Minute
)

// fixture is a bank of its own on the shared server, with a store on it and another client's raw access.
type fixture struct {
	*testing.T
	url, bank string
	store     *hindsight.Store
	raw       *client.Client
}

func open(t *testing.T, url string, options hindsight.Options) *hindsight.Store {
	t.Helper()
	store, err := hindsight.New(client.Options{URL: url, Token: token, Timeout: patient}, options)
	require.NoError(t, err)
	return store
}

// The server has a stand-in language model, so a save that missed our strategy would be rewritten.
func TestOnARealServer(t *testing.T) {
	server := servers.Hindsight(t, servers.HindsightOptions{Token: token, MockLLM: true})
	t.Run("suite", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) memory.Store { return open(t, server.URL, hindsight.Options{}) })
	})
	raw, err := client.New(client.Service{}, client.Options{URL: server.URL + "/v1/default/banks", Token: token, Timeout: patient})
	require.NoError(t, err)
	for name, test := range map[string]func(*fixture){
		"refuses a wrong token":                refusesWrongToken,
		"keeps text that the server would not": keepsUnholdableText,
		"lists all banks by date":              listsAllBanksByDate,
		"keeps one of simultaneous twins":      keepsOneOfSimultaneousTwins,
		"leaves nothing of a rewritten save":   leavesNothingOfRewrittenSave,
		"finds a small project":                findsSmallProject,
		"reflects":                             reflects,
		"curates other clients' facts":         curatesForeignFacts,
		"purges only whole documents":          purgesOnlyWholeDocuments,
		"never addresses a whole bank":         neverAddressesWholeBank,
		"retains transcripts":                  retainsTranscripts,
	} {
		t.Run(name, func(t *testing.T) {
			bank := "bank " + memory.ShortID(memory.NewID())
			test(&fixture{T: t, url: server.URL, bank: bank, store: open(t, server.URL, hindsight.Options{Bank: bank}), raw: raw})
		})
	}
}

func (f *fixture) draft(text string, tags ...string) memory.Memory {
	return memory.Memory{ID: memory.NewID(), Content: text, Tags: tags, Namespace: f.bank, Type: "fact", Importance: 0.5}
}

func (f *fixture) put(m memory.Memory) memory.Memory {
	f.Helper()
	added, err := f.store.Add(f.Context(), m, memory.RefuseTwin)
	require.NoError(f, err)
	return added
}

func (f *fixture) list(request memory.PageRequest) (all []memory.Memory) {
	f.Helper()
	for {
		page, err := f.store.Page(f.Context(), request)
		require.NoError(f, err)
		if all, request.Cursor = append(all, page.Memories...), page.Next; page.Next == "" {
			return all
		}
	}
}

func (f *fixture) live() []memory.Memory { return f.list(memory.PageRequest{Namespace: f.bank}) }

func refusesWrongToken(f *fixture) {
	store, err := hindsight.New(client.Options{URL: f.url, Token: "wrong", Timeout: patient}, hindsight.Options{})
	require.NoError(f, err)
	_, err = store.Info(f.Context())
	assert.ErrorIs(f, err, memory.ErrUnauthorized)
}

func keepsUnholdableText(f *fixture) {
	for _, text := range []string{"???", "🎉", "Red is \x1b[31m, and \x00 ends a string.", strings.Repeat("Long. ", 4000)} {
		want := f.draft(text)
		want.Metadata = `{"tilik":"mine","nul":"\u0000"}`
		got := f.put(want)
		assert.True(f, want.Same(&got), "%.80q", got.Content)

		_, err := f.store.Add(f.Context(), f.draft(text), memory.RefuseTwin)
		assert.ErrorAs(f, err, new(*memory.TwinError))
	}
}

func listsAllBanksByDate(f *fixture) {
	var want []memory.Memory
	for day := range 7 {
		m := f.draft(fmt.Sprint("Entry ", day), f.bank)
		m.Namespace, m.CreatedAt = fmt.Sprint(f.bank, min(day%4, 1)), time.Date(2025, 1, 20-day, 0, 0, 0, 0, time.UTC)
		want = append(want, f.put(m))
	}
	assert.Equal(f, want, f.list(memory.PageRequest{Tag: f.bank, Limit: 2}))

	moved := want[0].Clone()
	moved.Namespace = f.bank
	_, err := f.store.Update(f.Context(), want[0], moved)
	require.NoError(f, err)
	assert.Len(f, f.list(memory.PageRequest{Tag: f.bank}), 7)
	got, err := open(f.T, f.url, hindsight.Options{}).Get(f.Context(), moved.ID)
	require.NoError(f, err)
	assert.True(f, moved.Same(&got), "an id alone finds its bank")
}

func keepsOneOfSimultaneousTwins(f *fixture) {
	var agents sync.WaitGroup
	for range 6 {
		agents.Go(func() {
			_, err := open(f.T, f.url, hindsight.Options{}).Add(f.Context(), f.draft("Releases are cut on Tuesdays."), memory.RefuseTwin)
			if _, isTwin := errors.AsType[*memory.TwinError](err); !isTwin {
				assert.NoError(f, err)
			}
		})
	}
	agents.Wait()
	assert.Len(f, f.live(), 1)
}

func leavesNothingOfRewrittenSave(f *fixture) {
	unaware := servers.Proxy(f.T, f.url, func(w http.ResponseWriter, call *servers.Call) {
		call.Body, _ = sjson.DeleteBytes(call.Body, "items.0.strategy")
		call.Forward(w)
	})
	_, err := open(f.T, unaware, hindsight.Options{}).Add(f.Context(), f.draft("Tea is at four. Lunch is at noon."), memory.RefuseTwin)
	assert.ErrorIs(f, err, memory.ErrUnavailable)
	assert.ErrorContains(f, err, "strategy")
	assert.Empty(f, f.live())
}

func findsSmallProject(f *fixture) {
	own, shared := f.put(f.draft("Lunch is at noon.", "project:sHoP")), f.put(f.draft("Tea is at four.", "office"))
	for i := range 6 {
		f.put(f.draft(fmt.Sprintf("Database backup job %d runs at night.", i), "project:blog"))
	}
	query := memory.Query{Text: "database backup at night", Namespace: f.bank, Scoped: true, Project: "shop", Limit: 10}
	found, err := open(f.T, f.url, hindsight.Options{MaxTokens: 30}).Candidates(f.Context(), query)
	require.NoError(f, err)
	require.Len(f, found.Hits, 2)
	assert.ElementsMatch(f, []string{own.ID, shared.ID}, []string{found.Hits[0].Memory.ID, found.Hits[1].Memory.ID})
	assert.True(f, found.Hits[0].HasCosine)

	found, err = open(f.T, f.url, hindsight.Options{WholeBank: true}).Candidates(f.Context(), query)
	require.NoError(f, err)
	assert.Len(f, found.Hits, 8)
}

func reflects(f *fixture) {
	f.store = open(f.T, f.url, hindsight.Options{Bank: f.bank, Mission: "Answer as the release manager."})
	own := f.put(f.draft("Backups of the shop run nightly.", "project:shop"))
	f.put(f.draft("Backups of the blog go to tape.", "project:blog"))

	require.Eventually(f, func() bool {
		var derived struct{ Total int }
		return f.raw.Get(f.Context(), "/"+f.bank+"/memories/list?type=observation&tags=project:shop&tags_match=any_strict", &derived) == nil && derived.Total > 0
	}, patient, 100*time.Millisecond)

	reflection, err := f.store.Reflect(f.Context(), memory.Query{Text: "backups", Scoped: true, Project: "shop"})
	require.NoError(f, err)
	assert.NotEmpty(f, reflection.Answer)
	require.Len(f, reflection.BasedOn, 1, "an observation stands for its fact")
	assert.Equal(f, own.ID, reflection.BasedOn[0].ID)

	var config struct{ Config map[string]any }
	require.NoError(f, f.raw.Get(f.Context(), "/"+f.bank+"/config", &config))
	assert.Equal(f, "Answer as the release manager.", config.Config["reflect_mission"])
}
