package local_test

import (
	"path/filepath"
	"testing"

	"tilik/internal/testenv"
	"tilik/local"
	"tilik/memory"
	"tilik/memory/storetest"
)

func TestStore(t *testing.T) {
	model := testenv.Model(t)
	storetest.Run(t, func(t *testing.T) memory.Store { return local.Open(filepath.Join(t.TempDir(), "memories.db"), model) })
}
