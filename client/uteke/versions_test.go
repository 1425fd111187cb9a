package uteke_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"tilik/client"
	"tilik/internal/testenv/servers"
	"tilik/memory"
	"tilik/memory/storetest"
)

// posingAs makes the real 0.22.1 answer as an older version does, in the ways that a client can trip over.
func posingAs(t *testing.T, url string, minor int) string {
	return servers.Proxy(t, url, func(w http.ResponseWriter, call *servers.Call) {
		ignoreBefore := func(since int, route, key string) {
			if minor < since && call.Route() == route {
				call.Body, _ = sjson.DeleteBytes(call.Body, key)
			}
		}
		ignoreBefore(17, "POST /recall", "explain")
		ignoreBefore(17, "PUT /memory", "namespace")
		ignoreBefore(19, "POST /remember", "type")
		switch route := call.Route(); {
		case minor < 22 && route == "POST /remember" && gjson.GetBytes(call.Body, "author").Exists():
			http.Error(w, `{"error":"Invalid JSON: unknown field author"}`, http.StatusBadRequest)
		case minor < 17 && route == "POST /namespaces/rename", minor < 22 && route == "POST /room/memory":
			http.Error(w, `{"error":"Not found"}`, http.StatusNotFound)
		case route == "GET /health":
			reply := httptest.NewRecorder()
			call.Forward(reply)
			fmt.Fprint(w, strings.Replace(reply.Body.String(), "0.22.1", fmt.Sprintf("0.%d.0", minor), 1))
		default:
			call.Forward(w)
		}
	})
}

func TestSuiteOnOlderVersions(t *testing.T) {
	for _, minor := range []int{15, 18} {
		t.Run(fmt.Sprint("0.", minor), func(t *testing.T) {
			url := posingAs(t, servers.Uteke(t, servers.UtekeOptions{}).URL, minor)
			storetest.Run(t, func(t *testing.T) memory.Store {
				store := open(t, client.Options{URL: url})
				info, err := store.Info(t.Context())
				require.NoError(t, err)
				assert.True(t, info.CountsSearches)
				return store
			})
		})
	}
}

func TestOldestVersion(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	m := f.put(draft("Deploys freeze on Fridays."))
	old := open(t, client.Options{URL: posingAs(t, f.url, 15)})

	query := memory.Query{Text: "when may we release?", Limit: 5}
	want, err := f.store.Candidates(t.Context(), query)
	require.NoError(t, err)
	found, err := old.Candidates(t.Context(), query)
	require.NoError(t, err)
	assert.InDelta(t, want.Hits[0].Cosine, found.Hits[0].Cosine, 0.002, "the cosine is raw before the version is known")

	moved, roomed := m.Clone(), m.Clone()
	moved.Namespace, roomed.Rooms = "other", []string{"ops:deploys"}
	for _, after := range []memory.Memory{moved, roomed} {
		_, err = old.Update(t.Context(), m, after)
		assert.ErrorIs(t, err, memory.ErrUnsupported)
		assert.ErrorContains(t, err, "upgrade")
	}
}

func TestNewestVersion(t *testing.T) {
	f := start(t, servers.UtekeOptions{})
	f.put(draft("Deploys freeze on Fridays."))
	newest := open(t, client.Options{URL: servers.Proxy(t, posingAs(t, f.url, 23), func(w http.ResponseWriter, call *servers.Call) {
		reply := httptest.NewRecorder()
		switch call.Route() {
		case "POST /remember":
			http.Error(w, `{"error":"rejected_value","message":"forgotten as wrong","reason":"wrong"}`, http.StatusConflict)
		case "POST /recall":
			call.Forward(reply)
			body, _ := sjson.Set(reply.Body.String(), "0.similarity", 0.42)
			fmt.Fprint(w, body)
		default:
			call.Forward(w)
		}
	})})
	found, err := newest.Candidates(t.Context(), memory.Query{Text: "deploys", Limit: 5})
	require.NoError(t, err)
	assert.Equal(t, 0.42, found.Hits[0].Cosine)

	_, err = newest.Add(t.Context(), draft("Lunch is at noon."), memory.RefuseTwin)
	assert.ErrorIs(t, err, memory.ErrInvalid, "a tombstone is not worth a retry")
}
