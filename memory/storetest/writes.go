package storetest

import (
	"errors"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

func keepsEveryField(f *fixture) {
	want := f.draft("Invoices are numbered per legal entity.", "project:Ledger", "billing", "発票")
	want.Metadata = `{"ticket":4711,"nested":{"list":[1,"two",null],"on":true},"when":"before touching invoices"}`
	want.Type, want.Importance, want.Pinned = "fix", 0.9, true
	want.Author, want.AuthorType, want.Source = "pi", memory.Agent, "tilik"
	want.CreatedAt = time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)

	added := f.put(want)
	listed := f.list(memory.PageRequest{})
	require.Len(f, listed, 1)
	for _, got := range []memory.Memory{added, f.get(added.ID), listed[0]} {
		f.requireSame(want, got)
		assert.Equal(f, added.ID, got.ID)
		assert.True(f, want.CreatedAt.Equal(got.CreatedAt), "created at %v", got.CreatedAt)
		assert.Equal(f, []string{"pi", memory.Agent, "tilik"}, []string{got.Author, got.AuthorType, got.Source})
		assert.False(f, got.Forgotten)
	}
}

func keepsAwkwardText(f *fixture) {
	for _, text := range []string{
		"Quotes \" and ' and a backslash \\ stay; so do 100%, a_b and <tags>.",
		"First line\n\n```go\n\tfmt.Println(\"indented\")\n```\nLast line",
		"キャッシュは五分で切れる 🎉 naïve café",
		`{"looks":"like JSON"}`,
		"A long note. " + strings.Repeat("The queue drains in order of arrival. ", 1300) + "The end.",
	} {
		assert.Equal(f, text, f.get(f.add(text).ID).Content)
	}
}

func refusesOrKeepsTwin(f *fixture) {
	const text = "Releases are cut on Tuesdays."
	original := f.draft(text, "first")
	original.Author, original.AuthorType, original.Source = "owner", memory.Human, "form"
	first := f.put(original)

	again := f.draft(text, "second")
	again.Author, again.AuthorType, again.Source = "pi", memory.Agent, "tool"
	_, err := f.store.Add(f.ctx, again, memory.RefuseTwin)
	refusal, ok := errors.AsType[*memory.TwinError](err)
	require.True(f, ok, "got %v", err)
	assert.Equal(f, first.ID, refusal.Twin.ID)
	assert.Len(f, f.list(memory.PageRequest{}), 1)

	second, err := f.store.Add(f.ctx, again, memory.KeepTwin)
	require.NoError(f, err)
	f.requireSame(again, f.get(second.ID))
	assert.ElementsMatch(f, ids(first, second), ids(f.list(memory.PageRequest{})...))

	untouched := f.get(first.ID)
	f.requireSame(original, untouched)
	assert.Equal(f, []string{"owner", memory.Human, "form"}, []string{untouched.Author, untouched.AuthorType, untouched.Source})

	elsewhere := f.draft(text)
	elsewhere.Namespace = newNamespace()
	assert.NotEqual(f, first.ID, f.put(elsewhere).ID, "a twin in another namespace is no twin")
}

func keepsNearTwins(f *fixture) {
	head := strings.Repeat("The staging database is rebuilt from a snapshot each night. ", 60)
	texts := []string{
		"The staging database listens on port 5432.",
		"The staging database listens on port 5433.",
		"the staging database listens on port 5433",
		head + "It keeps three snapshots.",
		head + "It keeps nine snapshots.",
	}
	for _, text := range texts {
		assert.Equal(f, text, f.add(text).Content)
	}
	var stored []string
	for _, m := range f.list(memory.PageRequest{}) {
		stored = append(stored, m.Content)
	}
	assert.ElementsMatch(f, texts, stored)
	assert.Empty(f, f.list(memory.PageRequest{Trash: true}))
}

func updatesInPlace(f *fixture) {
	first := f.add("The cache holds 100 entries.", "cache")
	m := first
	for _, edit := range []func(*memory.Memory){
		func(m *memory.Memory) { m.Content = "The cache holds 500 entries." },
		func(m *memory.Memory) { m.Tags = []string{"project:api", "limits"} },
		func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeyWhen, "when tuning") },
		func(m *memory.Memory) { m.Type = "config" },
		func(m *memory.Memory) { m.Type = "decision" },
		func(m *memory.Memory) { m.Pinned, m.Importance = true, 0.7 },
	} {
		m = f.update(m, edit)
		assert.Equal(f, first.ID, m.ID)
		assert.True(f, first.CreatedAt.Equal(m.CreatedAt))
	}
	assert.Len(f, f.list(memory.PageRequest{}), 1)
}

func clearsFields(f *fixture) {
	full := f.draft("Logs are kept for a fortnight.", "logs")
	full.Metadata, full.Pinned = `{"note":"x"}`, true
	f.update(f.put(full), func(m *memory.Memory) {
		m.Tags, m.Metadata, m.Pinned, m.Importance = nil, "", false, 0
	})
}

func refusesStaleWrite(f *fixture) {
	stale := f.add("Builds run on four workers.")
	current := f.update(stale, func(m *memory.Memory) { m.Content = "Builds run on eight workers." })

	pinned := stale.Clone()
	pinned.Pinned = true
	_, err := f.store.Update(f.ctx, stale, pinned)
	assert.ErrorIs(f, err, memory.ErrChanged)
	assert.ErrorIs(f, f.store.Forget(f.ctx, stale), memory.ErrChanged)

	f.requireSame(current, f.get(current.ID))
	assert.Len(f, f.list(memory.PageRequest{}), 1)
}

func forgetsAndRestores(f *fixture) {
	m := f.add("Feature flags expire after a quarter.", "flags")
	require.NoError(f, f.store.Forget(f.ctx, m))
	require.NoError(f, f.store.Forget(f.ctx, m), "forgetting is safe to repeat")

	assert.True(f, f.get(m.ID).Forgotten)
	assert.Empty(f, f.list(memory.PageRequest{}))
	assert.Empty(f, f.candidates(memory.Query{Text: m.Content}).Hits)
	trash := f.list(memory.PageRequest{Trash: true})
	require.Equal(f, ids(m), ids(trash...))
	assert.True(f, trash[0].Forgotten)
	assert.Equal(f, m.Content, trash[0].Content)

	pinned := m.Clone()
	pinned.Pinned = true
	_, err := f.store.Update(f.ctx, m, pinned)
	assert.ErrorIs(f, err, memory.ErrChanged, "a forgotten memory cannot be edited")

	for range 2 {
		restored, err := f.store.Restore(f.ctx, m.ID)
		require.NoError(f, err)
		f.requireSame(m, restored)
		assert.False(f, restored.Forgotten)
	}
	assert.Equal(f, ids(m), ids(f.list(memory.PageRequest{})...))
	assert.Empty(f, f.list(memory.PageRequest{Trash: true}))
}

func reportsMissingMemory(f *fixture) {
	bystander := f.add("Nothing below may touch this memory.")
	for _, id := range []string{memory.NewID(), "", "%", "../x"} {
		ghost := f.draft("Never stored.")
		ghost.ID = id
		edited := ghost.Clone()
		edited.Pinned = true

		_, err := f.store.Get(f.ctx, id)
		assert.ErrorIs(f, err, memory.ErrNotFound, "get %q", id)
		_, err = f.store.Update(f.ctx, ghost, edited)
		assert.ErrorIs(f, err, memory.ErrNotFound, "update %q", id)
		assert.ErrorIs(f, f.store.Forget(f.ctx, ghost), memory.ErrNotFound, "forget %q", id)
		_, err = f.store.Restore(f.ctx, id)
		assert.ErrorIs(f, err, memory.ErrNotFound, "restore %q", id)
	}
	assert.Equal(f, ids(bystander), ids(f.list(memory.PageRequest{})...))
}

func appliesBatch(f *fixture) {
	edit, forget, stale := f.add("Alerts page the on-call."), f.add("Fonts are bundled."), f.add("Images are resized on upload.")
	f.update(stale, func(m *memory.Memory) { m.Pinned = true })
	changed := func(m memory.Memory, change func(*memory.Memory)) memory.Change {
		after := m.Clone()
		change(&after)
		return memory.Change{Before: &m, After: after}
	}
	changes := []memory.Change{
		{After: f.draft("Exports are zipped.")},
		changed(stale, func(m *memory.Memory) { m.AddTags("late") }),
		changed(edit, func(m *memory.Memory) { m.AddTags("ops") }),
		changed(forget, func(m *memory.Memory) { m.Forgotten = true }),
	}

	results, err := memory.ApplyAll(f.ctx, f.store, changes)
	require.NoError(f, err)
	require.Len(f, results, len(changes))
	assert.ErrorIs(f, results[1].Err, memory.ErrChanged)
	for _, i := range []int{0, 2, 3} {
		require.NoError(f, results[i].Err)
		stored := f.get(results[i].Memory.ID)
		f.requireSame(changes[i].After, stored)
		assert.Equal(f, changes[i].After.Forgotten, stored.Forgotten)
	}
}
