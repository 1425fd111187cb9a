package testenv

import (
	"sync"
	"testing"

	"tilik/local/minilm"
)

// The folder is found before any test moves the home folder.
var (
	modelDir    = minilm.CacheDir()
	sharedModel = sync.OnceValue(func() *minilm.Model { return minilm.New(modelDir) })
)

// Model returns the real embedding model, which all tests of a process share.
func Model(t testing.TB) *minilm.Model {
	t.Helper()
	if err := sharedModel().Ready(); err != nil {
		Missing(t, "%v", err)
	}
	return sharedModel()
}

// ModelDir returns the folder of the real embedding model, as a value for TILIK_MODEL.
func ModelDir(t testing.TB) string {
	t.Helper()
	Model(t)
	return modelDir
}
