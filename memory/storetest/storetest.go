// Package storetest is the test suite that every store passes.
package storetest

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/memory"
)

// Run tests a store that has an embedding model. Each test keeps to namespaces
// of its own, so open may hand out clients of one shared server.
func Run(t *testing.T, open func(t *testing.T) memory.Store) {
	for name, test := range map[string]func(*fixture){
		"keeps every field":                 keepsEveryField,
		"keeps awkward text":                keepsAwkwardText,
		"refuses or keeps a twin":           refusesOrKeepsTwin,
		"keeps near twins":                  keepsNearTwins,
		"updates in place":                  updatesInPlace,
		"clears fields":                     clearsFields,
		"refuses a stale write":             refusesStaleWrite,
		"forgets and restores":              forgetsAndRestores,
		"reports a missing memory":          reportsMissingMemory,
		"applies a batch":                   appliesBatch,
		"pages through everything":          pagesThroughEverything,
		"names tags by prefix":              namesTagsByPrefix,
		"finds by meaning":                  findsByMeaning,
		"scopes candidates":                 scopesCandidates,
		"searches the edited text":          searchesEditedText,
		"takes any query as text":           takesAnyQueryAsText,
		"raises no counter when looked at":  raisesNoCounter,
		"counts live memories in its total": countsLiveMemories,
	} {
		t.Run(name, func(t *testing.T) {
			store := open(t)
			t.Cleanup(func() { require.NoError(t, store.Close()) })
			test(&fixture{T: t, ctx: t.Context(), store: store, namespace: newNamespace()})
		})
	}
}

type fixture struct {
	*testing.T
	ctx       context.Context
	store     memory.Store
	namespace string
}

func newNamespace() string { return "test-" + memory.ShortID(memory.NewID()) }

// draft is a memory as the engine hands it to a store.
func (f *fixture) draft(text string, tags ...string) memory.Memory {
	return memory.Memory{
		ID: memory.NewID(), Content: text, Tags: tags, Namespace: f.namespace,
		Type: memory.DefaultType, Importance: memory.DefaultImportance,
	}
}

func (f *fixture) add(text string, tags ...string) memory.Memory {
	f.Helper()
	return f.put(f.draft(text, tags...))
}

func (f *fixture) put(m memory.Memory) memory.Memory {
	f.Helper()
	added, err := f.store.Add(f.ctx, m, memory.RefuseTwin)
	require.NoError(f, err)
	return added
}

func (f *fixture) get(id string) memory.Memory {
	f.Helper()
	m, err := f.store.Get(f.ctx, id)
	require.NoError(f, err)
	return m
}

func (f *fixture) update(before memory.Memory, edit func(*memory.Memory)) memory.Memory {
	f.Helper()
	want := before.Clone()
	edit(&want)
	got, err := f.store.Update(f.ctx, before, want)
	require.NoError(f, err)
	f.requireSame(want, got)
	f.requireSame(want, f.get(got.ID))
	return got
}

func (f *fixture) list(request memory.PageRequest) []memory.Memory {
	f.Helper()
	request.Namespace = f.namespace
	var all []memory.Memory
	for {
		page, err := f.store.Page(f.ctx, request)
		require.NoError(f, err)
		all = append(all, page.Memories...)
		if request.Cursor = page.Next; page.Next == "" {
			return all
		}
	}
}

func (f *fixture) requireSame(want, got memory.Memory) {
	f.Helper()
	require.True(f, want.Same(&got), "want %+v\n got %+v", want, got)
}

func ids(memories ...memory.Memory) []string {
	all := []string{}
	for _, m := range memories {
		all = append(all, m.ID)
	}
	return all
}
