package form_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/secrets/secretstest"
	"tilik/memory"
	"tilik/ui/drafts"
	"tilik/ui/uitest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	e := uitest.Holding(t)
	uitest.Add(t, e, memory.Memory{Content: "other", Tags: []string{"database"}, CreatedAt: uitest.Epoch.Add(-time.Hour)})
	d := uitest.Start(t, e).Press("n").Type("Use port 5433").Press("enter").Type("for tests")
	d.Press("tab").Type("conf").Press("enter", "ctrl+u").Type("shop")
	d.Press("enter").Type("ci, data").Press("tab", "tab").Type("team")
	d.Press("enter").Type("1").Press("enter").Type("before testing").Press("enter").Type("30d").Golden("filled")
	d.Press("ctrl+s").On("Use port 5433")

	m := uitest.Live(t, e)[0]
	assert.Equal(t, "Use port 5433\nfor tests", m.Content)
	assert.Equal(t, []string{"project:shop", "ci", "database"}, m.Tags)
	assert.Equal(t, []any{"config", "team", 0.7, memory.Human}, []any{m.Type, m.Namespace, m.Importance, m.AuthorType})
	assert.JSONEq(t, `{"when":"before testing","expires_at":"2026-07-15T12:00:00Z"}`, string(m.Metadata))
}

func TestMistakesAreNamedInTheForm(t *testing.T) {
	e := uitest.Holding(t)
	d := uitest.Start(t, e).Press("n", "ctrl+s").Shows("Write the memory's text first")
	d.Type("text").Press("shift+tab").Type("01/02/2027").Press("ctrl+s").Shows("could be 1 February or 2 January")
	d.Press("ctrl+u", "up", "up").Type("high").Press("ctrl+s").Shows("not a number from 0 to 4")
	assert.Empty(t, uitest.Live(t, e))
}

func TestASimilarMemoryCanBeUpdatedInstead(t *testing.T) {
	e := uitest.Holding(t, "The tests expect Postgres on port 5432", "Deploys need a ticket")
	d := uitest.Start(t, e).Press("n").Type("The tests expect Postgres on port 5433").Shows("ctrl+r updates one instead", "port 5432")
	d.Press("ctrl+r", "enter").Shows("It says now", "port 5432").Press("ctrl+s")
	live := uitest.Live(t, e)
	require.Len(t, live, 2)
	assert.Equal(t, "The tests expect Postgres on port 5433", live[0].Content)
}

type failing struct {
	memory.Store
	down bool
}

func (f *failing) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	if f.down {
		return m, memory.Errorf(memory.ErrUnavailable, "the disk is full")
	}
	return f.Store.Add(ctx, m, twins)
}

func TestADraftSurvivesAFailedSaveAndEscape(t *testing.T) {
	e := uitest.Holding(t)
	store := &failing{e.Store, true}
	e.Store = store
	d := uitest.Start(t, e).Press("n").Type("hard-won words").Press("ctrl+s").Shows("disk is full", "hard-won words")
	d.Press("esc").Shows("n brings the draft back").Lacks("hard-won")
	store.down = false
	d.Press("n", "ctrl+s").On("hard-won words").Press("n").Shows("What should your agents remember?")
	assert.Len(t, uitest.Live(t, e), 1)
}

func TestQuittingWaitsToSeeASaveFail(t *testing.T) {
	e := uitest.Holding(t)
	e.Store = &failing{e.Store, true}
	d := uitest.Start(t, e).Press("n").Type("hard-won words").Burst("ctrl+s", "q").Settle().Shows("disk is full", "hard-won words")
	assert.False(t, d.Quit)
}

func TestADraftOutlivesTheApp(t *testing.T) {
	e, secret := uitest.Holding(t, "one"), secretstest.Samples(1)[0]
	d := uitest.Start(t, e).Press("n").Type("hard-won words").Paste(" " + secret.Text).Press("tab").Type("fix").Press("ctrl+c")
	require.True(t, d.Quit)
	d.Stop()
	files := draftFiles(t, e)
	require.Len(t, files, 1)
	written, err := os.ReadFile(files[0])
	require.NoError(t, err)
	assert.NotContains(t, string(written), secret.Secret)

	uitest.Start(t, e).Shows("You left a draft").Press("n").Shows("hard-won words", "draft from").Press("ctrl+s").Stop()
	assert.Equal(t, "fix", uitest.Live(t, e)[0].Type)
	assert.Empty(t, draftFiles(t, e))
}

func draftFiles(t *testing.T, e *engine.Engine) []string {
	files, err := filepath.Glob(filepath.Join(e.Settings.Paths.Data, "*.drafts", "*"))
	require.NoError(t, err)
	return files
}

func TestAFailedSaveIsKeptBesideTheNextDraft(t *testing.T) {
	e := uitest.Holding(t)
	e.Store = &failing{e.Store, true}
	d := uitest.Start(t, e).Press("n").Type("first words").Burst("ctrl+s", "n").Type("second words").Lacks("first words")
	d.Press("esc", "n").Shows("second words").Press("ctrl+x", "n").Shows("first words")
}

func TestADraftSaysWhenItsMemoryHasChanged(t *testing.T) {
	e := uitest.Holding(t, "original")
	uitest.Start(t, e).Press("e").Type(" and mine").Stop()
	_, err := e.Commit(t.Context(), engine.Each("edit {}", uitest.Live(t, e), func(m *memory.Memory) { m.Content = "theirs" }))
	require.NoError(t, err)
	uitest.Start(t, e).Press("e").Shows("original and mine", "Someone changed the text").Press("ctrl+x", "e").Lacks("and mine")
}

func TestADraftLapsesOrGoesWithItsMemory(t *testing.T) {
	e := uitest.Holding(t, "one")
	uitest.Start(t, e).Press("e").Type(" more").Press("esc", "d", "T", "X", "y").Stop()
	assert.Empty(t, draftFiles(t, e))

	uitest.Start(t, e).Press("n").Type("words").Stop()
	folder := filepath.Dir(draftFiles(t, e)[0])
	assert.Empty(t, drafts.Read(folder, uitest.Epoch.Add(drafts.Life+time.Hour)))
	assert.Empty(t, draftFiles(t, e))
}

func TestADraftThatCannotBeWrittenIsHandedBack(t *testing.T) {
	inTheWay, text := filepath.Join(t.TempDir(), "file"), "hard-won words"
	require.NoError(t, os.WriteFile(inTheWay, nil, 0o600))
	folder := drafts.Folder{Path: inTheWay}
	folder.Put(&drafts.Draft{ID: "a", Text: &text})
	assert.ErrorContains(t, folder.Write(), text)
}

func TestAnEditNeverOverwritesAnotherUnasked(t *testing.T) {
	e := uitest.Holding(t, "original")
	d := uitest.Start(t, e).Press("e").Type(" and mine")
	_, err := e.Commit(t.Context(), engine.Each("edit {}", uitest.Live(t, e), func(m *memory.Memory) { m.Content, m.Tags = "theirs", []string{"kept"} }))
	require.NoError(t, err)

	d.Press("ctrl+s").Shows("Someone changed this memory meanwhile", "original and mine")
	require.Equal(t, "theirs", uitest.Live(t, e)[0].Content)
	d.Press("ctrl+s")
	m := uitest.Live(t, e)[0]
	assert.Equal(t, []any{"original and mine", []string{"kept"}}, []any{m.Content, m.Tags})
}

func TestWhatWasNotEditedKeepsItsStoredBytes(t *testing.T) {
	e, secret := uitest.Holding(t), secretstest.Samples(1)[0]
	stored, err := e.Store.Add(t.Context(), memory.Memory{
		ID: memory.NewID(), Namespace: "default", Type: "fact", Importance: 0.63, Tags: []string{"a,b", "project:x", "project:y"},
		Content: secret.Text + "\r\nall:\r\n\tgo build\r\nlast", Metadata: `{"n":12345678901234567890}`,
	}, memory.KeepTwin)
	require.NoError(t, err)

	uitest.Start(t, e).Press("e").Lacks(secret.Secret).Type(" line").Press("tab", "tab", "tab").Type(", new").Press("ctrl+s")
	stored.Content += " line"
	stored.AddTags("new")
	after := uitest.Live(t, e)[0]
	assert.True(t, stored.Same(&after), "%+v", after)
}

func TestALongPasteIsSavedWhole(t *testing.T) {
	e, text := uitest.Holding(t), strings.Repeat("a line\n", 12_000)+"the end"
	uitest.Start(t, e).Press("n").Paste(text).Shows("opens the text in your editor").Press("ctrl+s")
	assert.Equal(t, text, uitest.Live(t, e)[0].Content)
}

func TestSuggestionsStandBesideTheirField(t *testing.T) {
	e := uitest.Holding(t)
	uitest.Add(t, e, memory.Memory{Content: "other", Tags: []string{"database"}})
	d := uitest.Start(t, e).Press("n", "tab", "tab", "tab").Type("da").Shows("Tags       da           database")
	d.Resize(40, 24).Shows("│            database")
}
