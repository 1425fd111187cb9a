package hindsight_test

import (
	"net/http"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client/hindsight"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

// foreign retains a document as oh-my-pi would, and returns the facts that the server drew from it.
func (f *fixture) foreign(document, text string) []memory.Memory {
	f.Helper()
	item := map[string]any{"content": text, "document_id": document, "context": "omp", "tags": []string{"project:shop"}, "metadata": map[string]string{"session_id": "s1"}}
	require.NoError(f, f.raw.Post(f.Context(), "/"+f.bank+"/memories", map[string]any{"items": []any{item}}, nil))
	return f.live()
}

func (f *fixture) withText(text string) memory.Memory {
	f.Helper()
	all := f.live()
	i := slices.IndexFunc(all, func(m memory.Memory) bool { return m.Content == text })
	require.GreaterOrEqual(f, i, 0, "no memory reads %q", text)
	return all[i]
}

func curatesForeignFacts(f *fixture) {
	facts := f.foreign("session/1", "Alice likes green tea. Bob runs the backups.")
	m, sibling := f.withText("Alice likes green tea."), f.withText("Bob runs the backups.")
	assert.Equal(f, []string{"omp", "shop", "s1"}, []string{m.Source, m.Project(), m.Metadata.Get("session_id").Str})

	for _, edit := range []func(*memory.Memory){
		func(m *memory.Memory) { m.Content = "Alice likes black tea." },
		func(m *memory.Memory) { m.AddTags("drinks") },
		func(m *memory.Memory) { m.Pinned, m.Type = true, "preference" },
	} {
		want := m.Clone()
		edit(&want)
		_, err := f.store.Update(f.Context(), m, want)
		require.NoError(f, err)
		m = f.withText(want.Content)
		assert.True(f, want.Same(&m) && want.ID == m.ID && want.CreatedAt.Equal(m.CreatedAt), "%+v", m)
	}
	assert.Len(f, f.live(), len(facts))
	assert.Empty(f, f.list(memory.PageRequest{Namespace: f.bank, Trash: true}))
	assert.Equal(f, sibling.Tags, f.withText(sibling.Content).Tags, "its sibling is not retagged")

	require.NoError(f, f.store.Forget(f.Context(), sibling))
	assert.Len(f, f.live(), len(facts)-1)
	restored, err := f.store.Restore(f.Context(), sibling.ID)
	require.NoError(f, err)
	assert.True(f, sibling.Same(&restored))
}

func purgesOnlyWholeDocuments(f *fixture) {
	facts := f.foreign("session/1", "Alice likes green tea. Bob runs the backups.")
	ours, bystander := f.put(f.draft("Lunch is at noon.")), f.put(f.draft("Tea is at four."))
	require.NoError(f, f.store.Forget(f.Context(), ours))
	require.NoError(f, f.store.Forget(f.Context(), facts[0]))

	assert.ErrorIs(f, f.store.Purge(f.Context(), []string{ours.ID, facts[0].ID, bystander.ID, ""}), memory.ErrUnsupported)
	assert.Len(f, f.live(), len(facts))
	trash := f.list(memory.PageRequest{Namespace: f.bank, Trash: true})
	require.Len(f, trash, 1)
	assert.Equal(f, facts[0].ID, trash[0].ID)

	var ids []string
	for _, m := range facts {
		require.NoError(f, f.store.Forget(f.Context(), m))
		ids = append(ids, m.ID)
	}
	require.NoError(f, f.store.Purge(f.Context(), ids))
	assert.Empty(f, f.list(memory.PageRequest{Namespace: f.bank, Trash: true}))
	assert.Len(f, f.live(), 1)
}

func neverAddressesWholeBank(f *fixture) {
	watched := open(f.T, servers.Proxy(f.T, f.url, func(_ http.ResponseWriter, call *servers.Call) {
		f.Errorf("%s was sent", call.Route())
	}), hindsight.Options{})
	for _, name := range []string{"", ".", "..", "/", "a/.."} {
		m := f.draft("Never stored.")
		m.Namespace = name
		_, err := watched.Add(f.Context(), m, memory.KeepTwin)
		assert.ErrorIs(f, err, memory.ErrInvalid, "bank %q", name)

		m.Namespace, m.ID = f.bank, name
		assert.ErrorIs(f, watched.Forget(f.Context(), m), memory.ErrNotFound)
		assert.NoError(f, watched.Purge(f.Context(), []string{name}))
		assert.ErrorIs(f, watched.Retain(f.Context(), memory.Transcript{Name: name, Namespace: f.bank, Text: "Hello."}), memory.ErrInvalid)
	}
}

func retainsTranscripts(f *fixture) {
	f.foreign("resumed", "Alice likes green tea.")
	for _, name := range []string{"resumed", "fresh"} {
		require.NoError(f, f.store.Retain(f.Context(), memory.Transcript{Name: name, Namespace: f.bank, Text: "The " + name + " one spoke of queues.", Agent: "pi"}))
	}
	text := func(document string) string {
		var reply struct {
			Text string `json:"original_text"`
		}
		_ = f.raw.Get(f.Context(), "/"+f.bank+"/documents/"+document, &reply)
		return reply.Text
	}
	require.Eventually(f, func() bool { return text("fresh") != "" && text("resumed-tilik") != "" }, patient, 200*time.Millisecond)
	assert.Equal(f, "Alice likes green tea.", text("resumed"), "what the agent's own memory retained stays")
}
