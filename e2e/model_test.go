//go:build unix

package e2e_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv"
)

func TestHalfDownloadedModel(t *testing.T) {
	source := testenv.ModelDir(t)
	var broken atomic.Bool
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if broken.Load() && strings.HasSuffix(r.URL.Path, ".safetensors") {
			w = &cutWriter{ResponseWriter: w, left: 1 << 20}
		}
		http.ServeFile(w, r, filepath.Join(source, filepath.Base(r.URL.Path)))
	}))
	defer hub.Close()
	u := newUser(t, "TILIK_MODEL=", "HF_ENDPOINT="+hub.URL)
	const byMeaning = "how long before giving money back times out"

	broken.Store(true)
	u.run("save", earlier)
	output, err := u.tilik("search", "refund").CombinedOutput()
	require.NoError(t, err)
	assert.Contains(t, string(output), "could not be downloaded")
	assert.Contains(t, string(output), earlier)
	assert.NotContains(t, u.run("search", byMeaning), earlier)

	broken.Store(false)
	assert.Contains(t, u.run("search", byMeaning), earlier)
}

// cutWriter drops the connection part of the way through a reply.
type cutWriter struct {
	http.ResponseWriter
	left int
}

func (w *cutWriter) Write(data []byte) (int, error) {
	if w.left -= len(data); w.left < 0 {
		panic(http.ErrAbortHandler)
	}
	return w.ResponseWriter.Write(data)
}
