package minilm

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

var payload = strings.Repeat("0123456789", 1000)

func fetchPayload(t *testing.T, server *httptest.Server, dir string, progress memory.Progress) error {
	file := download{weightsName, int64(len(payload)), fmt.Sprintf("%x", sha256.Sum256([]byte(payload)))}
	return fetchAll(t.Context(), server.URL+"/", dir, []download{file}, progress)
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func assertFetched(t *testing.T, dir string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, weightsName))
	require.NoError(t, err)
	assert.Equal(t, payload, string(data))
}

func TestFetchesOnceForMany(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, payload)
	})
	dir := t.TempDir()
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			left := -1
			assert.NoError(t, fetchPayload(t, server, dir, func(done, total int) { left = total - done }))
			assert.Zero(t, left)
		})
	}
	group.Wait()
	assertFetched(t, dir)
	assert.EqualValues(t, 1, requests.Load())
}

func TestGoesOnAfterABrokenDownload(t *testing.T) {
	broken := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(payload)))
		fmt.Fprint(w, payload[:4321])
	})
	for name, handler := range map[string]http.HandlerFunc{
		"with ranges": func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "bytes=4321-", r.Header.Get("Range"))
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(payload))
		},
		"without": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, payload) },
	} {
		dir := t.TempDir()
		require.Error(t, fetchPayload(t, broken, dir, nil), name)
		assert.NoFileExists(t, filepath.Join(dir, weightsName))
		require.NoError(t, fetchPayload(t, serve(t, handler), dir, nil), name)
		assertFetched(t, dir)
	}
}

func TestFetchRefusesOtherContent(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/sentence-transformers/all-MiniLM-L6-v2/resolve/main/vocab.txt", r.URL.Path)
		fmt.Fprint(w, "<html>Please sign in</html>")
	})
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	dir := t.TempDir()
	err := Fetch(t.Context(), dir, nil)
	assert.ErrorIs(t, err, memory.ErrNoModel)
	assert.ErrorContains(t, err, "vocab.txt has the wrong checksum")
	left, _ := filepath.Glob(filepath.Join(dir, "vocab*"))
	assert.Empty(t, left)
}
