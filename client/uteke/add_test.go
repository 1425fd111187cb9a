package uteke_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func TestLeavesAnotherClientsTwinAlone(t *testing.T) {
	head := strings.Repeat("The staging database is rebuilt each night. ", 80)
	for _, pair := range [][2]string{
		{"The staging database listens on port 5432.", "The staging database listens on port 5433."},
		{head + "It keeps three.", head + "It keeps nine."},
		{`{"database":"staging","host":"db","port":5432}`, `{"database":"staging","host":"db","port":5433}`},
	} {
		f := start(t, servers.UtekeOptions{})
		require.NoError(t, f.raw.Post(t.Context(), "/remember",
			map[string]string{"content": pair[0], "author": "owner", "author_type": "human", "source": "cli"}, nil))
		before := f.native()[0]

		m := draft(pair[1])
		m.Author, m.AuthorType, m.Source = "pi", memory.Agent, "tilik"
		f.put(m)
		rows := f.native()
		require.Len(t, rows, 2)
		assert.Equal(t, before, rows[1])
		assert.Equal(t, []string{pair[1], "default", "pi", "tilik"}, []string{rows[0].Content, rows[0].Namespace, rows[0].Author, rows[0].Source})
	}
}

// Each save is cut off after its first write, its second, and so on, with the reply lost.
func TestASaveSurvivesAKillAtAnyStep(t *testing.T) {
	for name, c := range map[string]struct {
		version int
		age     time.Duration
	}{"new": {22, 0}, "backdated": {22, time.Hour}, "disguised": {15, 0}} {
		for _, retryFirst := range []bool{true, false} {
			t.Run(fmt.Sprint(name, retryFirst), func(t *testing.T) {
				for writes := int32(1); killedAfter(t, writes, c.version, c.age, retryFirst); writes++ {
					require.Less(t, writes, int32(10))
				}
			})
		}
	}
}

func killedAfter(t *testing.T, writes int32, version int, age time.Duration, retryFirst bool) bool {
	f := start(t, servers.UtekeOptions{})
	url := posingAs(t, f.url, version)
	f.store = open(t, client.Options{URL: url})
	f.put(draft("The staging database listens on port 5432."))
	want := draft("The staging database listens on port 5433.", "db")
	want.Pinned, want.Type, want.CreatedAt = true, "decision", time.Now().Add(-age)

	var made atomic.Int32
	dying := servers.Proxy(t, url, func(w http.ResponseWriter, call *servers.Call) {
		isRead := call.Method == http.MethodGet || call.URL.Path == "/recall" || call.URL.Path == "/list"
		if isRead || made.Add(1) < writes {
			call.Forward(w)
			return
		}
		call.Forward(httptest.NewRecorder())
		panic(http.ErrAbortHandler)
	})
	if _, err := open(t, client.Options{URL: dying}).Add(t.Context(), want, memory.RefuseTwin); err == nil {
		return false
	}
	if !retryFirst {
		for _, m := range f.page(memory.PageRequest{Namespace: "default"}) {
			assert.True(t, strings.HasSuffix(m.Content, "5432.") || want.Same(&m), "half a save shows: %+v", m)
		}
	}
	want.ID = memory.NewID()
	_, err := f.store.Add(t.Context(), want, memory.RefuseTwin)
	if _, isTwin := errors.AsType[*memory.TwinError](err); !isTwin {
		require.NoError(t, err)
	}
	rows := f.native()
	require.Len(t, rows, 2)
	saved := rows[0]
	if age > 0 {
		saved = rows[1]
	}
	assert.Equal(t, []any{want.Content, "default", "decision", true}, []any{saved.Content, saved.Namespace, saved.Type, saved.Pinned})
	return true
}

func TestBatchKeepsDatesNativelyAndEveryNearTwin(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	// Another reader finishes each move before the batch has listed its rows.
	url := servers.Proxy(t, f.url, func(w http.ResponseWriter, call *servers.Call) {
		call.Forward(w)
		if call.Route() == "POST /import" {
			_, _ = f.store.Info(t.Context())
		}
	})
	var changes []memory.Change
	for i, text := range []string{"The pool has 10 workers.", "The pool has 10 workers!", "The pool has 10 workers.", "Lunch is at noon.", " "} {
		m := draft(text)
		m.CreatedAt, m.Type = time.Date(2025, 1, 9-i, 0, 0, 0, 0, time.UTC), memory.Types[i]
		changes = append(changes, memory.Change{After: m})
	}
	results, err := open(t, client.Options{URL: url}).Apply(t.Context(), changes)
	require.NoError(t, err)
	assert.ErrorIs(t, results[4].Err, memory.ErrInvalid)
	rows := f.native()
	require.Len(t, rows, 4)
	for i, row := range rows {
		assert.True(t, changes[i].After.Same(&results[i].Memory), "%+v", results[i])
		assert.Equal(t, []any{results[i].Memory.ID, "default", changes[i].After.CreatedAt}, []any{row.ID, row.Namespace, row.CreatedAt.UTC()})
	}
}
