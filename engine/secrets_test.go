package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/secrets"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

var (
	token      = "ghp_" + strings.Repeat("a1B2c3", 6)
	otherToken = "ghp_" + strings.Repeat("Z9y8X7", 6)
	privateKey = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + strings.Repeat("MIIEowIBAAKCAQEAx4f9Qm2Lw8ZrT1\n", 3) + "-----END RSA " + "PRIVATE KEY-----"
)

// onDisk returns the bytes of the files whose name matches.
func onDisk(t *testing.T, e *engine.Engine, pattern string) string {
	paths, err := filepath.Glob(filepath.Join(e.Settings.Paths.Data, pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var all strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		all.Write(data)
	}
	return all.String()
}

func TestNewSecretsReachNoFile(t *testing.T) {
	e := enginetest.New(t)
	saved, err := e.Save(t.Context(), memory.Memory{
		Content: "Push with " + token, Tags: []string{token}, Source: token, SourceType: token, AuthorType: token, Type: token,
		Metadata: memory.Metadata("").With(token, 1).With("deep", []string{token}).With("password", "hunter2hunter2"),
	})
	require.NoError(t, err)
	commit(t, e, rewriting(saved.Memory, "Now "+token))

	files := onDisk(t, e, "*")
	assert.Contains(t, files, "Push with [REDACTED:")
	assert.False(t, strings.Contains(files, token) || strings.Contains(files, "hunter2"))
}

func TestACredentialIsRefusedAsAName(t *testing.T) {
	e := enginetest.New(t)
	enginetest.Save(t, e, "Another note.")
	for _, m := range []memory.Memory{{Namespace: token}, {Rooms: []string{"team:" + token}}, {ID: token}} {
		m.Content = "A note."
		_, err := e.Save(t.Context(), m)
		require.ErrorIs(t, err, memory.ErrInvalid)
	}
	assert.NotContains(t, onDisk(t, e, "*"), token)

	// One that another tool stored can still be found and moved away.
	m, err := e.Store.Add(t.Context(), memory.Memory{ID: memory.NewID(), Content: "A note.", Namespace: token, Type: memory.DefaultType}, memory.KeepTwin)
	require.NoError(t, err)
	found, err := e.List(t.Context(), memory.Filter{Namespace: token}, 0)
	require.NoError(t, err)
	require.Len(t, found, 1)
	m = commit(t, e, engine.Pinning([]memory.Memory{m}, true)).Changes[0].After
	commit(t, e, engine.Each("move {}", []memory.Memory{m}, func(m *memory.Memory) { m.Namespace = "work" }))
}

func TestStoredSecretsKeepTheirBytesAndStayOutOfTheJournal(t *testing.T) {
	e := enginetest.New(t)
	text := "Title\nkey " + token + "\n" + privateKey + "\nkey " + otherToken + "\nEnd"
	m := plant(t, e, memory.Memory{Content: text, Metadata: memory.Metadata("").With("note", token)})

	m = commit(t, e, engine.Tagging([]memory.Memory{m}, []string{"ops"}, nil)).Changes[0].After
	assert.Equal(t, text, m.Content)

	asShown := engine.Masked(m)
	asShown.Content = strings.Replace(asShown.Content, "Title", "New title", 1)
	edited := commit(t, e, engine.Editing(m, asShown)).Changes[0].After
	assert.Equal(t, strings.Replace(text, "Title", "New title", 1), edited.Content)
	assert.Equal(t, m.Metadata, edited.Metadata)

	commit(t, e, engine.Forgetting([]memory.Memory{edited}))
	for range 3 {
		undo(t, e)
	}
	restored := get(t, e, m.ID)
	assert.Equal(t, text, restored.Content)
	assert.Empty(t, restored.Tags)
	journal := onDisk(t, e, "*.journal.db*")
	assert.False(t, strings.Contains(journal, token) || strings.Contains(journal, "MIIEow"))
}

func TestReplacingAStoredSecretMasksTheNewOne(t *testing.T) {
	e := enginetest.New(t)
	m := plant(t, e, memory.Memory{Content: "key " + token})
	assert.Equal(t, secrets.Mask(m.Content), commit(t, e, rewriting(m, "key "+otherToken)).Changes[0].After.Content)
}

func TestMaskingAStoredSecretIsFinal(t *testing.T) {
	e := enginetest.New(t)
	m := plant(t, e, memory.Memory{Content: "Push with " + token})
	outcome, err := e.MaskSecrets(t.Context(), []memory.Memory{m}, nil)
	require.NoError(t, err)
	assert.Equal(t, secrets.Mask(m.Content), get(t, e, m.ID).Content)
	assert.Zero(t, strings.Count(onDisk(t, e, "*"), token))

	_, err = e.UndoBatch(t.Context(), outcome.Batch, nil)
	assert.ErrorContains(t, err, "cannot be undone")
}

func TestEmptyingTheTrashLeavesNoCopy(t *testing.T) {
	e := enginetest.New(t)
	kept := enginetest.Save(t, e, "This one comes back.")
	gone := enginetest.Save(t, e, "A quokka lives under the server rack.")
	gone = commit(t, e, rewriting(gone, "The quokka has moved.")).Changes[0].After
	commit(t, e, engine.Forgetting([]memory.Memory{kept, gone}))
	trash := list(t, e, memory.Filter{Trash: true})
	commit(t, e, engine.Restoring([]memory.Memory{get(t, e, kept.ID)}))

	ids, err := e.EmptyTrash(t.Context(), trash)
	require.NoError(t, err)
	assert.Equal(t, []string{gone.ID}, ids)
	assert.Zero(t, strings.Count(onDisk(t, e, "*"), "quokka"))
	assert.Empty(t, list(t, e, memory.Filter{Trash: true}))
	assert.Equal(t, kept.ID, undo(t, e).Changes[0].After.ID, "the restored memory keeps its history")
}
