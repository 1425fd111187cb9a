package organise_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/catalog"
	"tilik/engine/organise"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func all(t *testing.T, e *engine.Engine) []*memory.Memory {
	c := catalog.New(e)
	require.NoError(t, c.Load(t.Context(), nil))
	return c.Matching(memory.Filter{})
}

// committing returns a function that takes a planner's two results.
func committing(t *testing.T, e *engine.Engine) func(engine.Batch, error) string {
	return func(batch engine.Batch, err error) string {
		require.NoError(t, err)
		_, err = e.Commit(t.Context(), batch)
		require.NoError(t, err)
		var state strings.Builder
		for _, m := range all(t, e) {
			fmt.Fprint(&state, m.Namespace, m.Tags, " ")
		}
		return state.String()
	}
}

func TestMergingAndDeletingTags(t *testing.T) {
	e := enginetest.New(t)
	commit := committing(t, e)
	enginetest.Save(t, e, "one", "DB", "x", "database")
	enginetest.Save(t, e, "two", "x")
	assert.Equal(t, "default[x] default[db x] ", commit(organise.RenameTags(all(t, e), []string{"DB", "database"}, "db")))
	assert.Equal(t, "default[] default[db] ", commit(organise.DeleteTags(all(t, e), []string{"x"}), nil))

	_, err := organise.RenameTags(all(t, e), []string{"db"}, " ")
	assert.ErrorIs(t, err, memory.ErrInvalid)
}

func TestARepositoryFollowsItsProjectsRenameAndItsUndo(t *testing.T) {
	e := enginetest.New(t)
	dir := filepath.Join(t.TempDir(), "shop")
	current := func() string {
		project, err := e.ClaimProject(t.Context(), dir)
		require.NoError(t, err)
		return project.Name
	}
	enginetest.Save(t, e, "one", "project:Shop", "x")
	enginetest.Save(t, e, "two", "project:shop", "project:store")

	assert.Equal(t, "default[project:store] default[project:store x] ", committing(t, e)(organise.RenameProject(e, all(t, e), "shop", "store")))
	assert.Equal(t, "store", current())
	_, err := e.Undo(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, "shop", current())
}

func TestANamespaceBecomesATag(t *testing.T) {
	e := enginetest.New(t)
	m := enginetest.Save(t, e, "one")
	commit := committing(t, e)
	assert.Equal(t, "work[] ", commit(organise.MoveToNamespace([]memory.Memory{m}, "work"), nil))
	assert.Equal(t, "default[ns:work] ", commit(organise.NamespaceToTags(e, all(t, e), "work")))

	_, err := organise.NamespaceToTags(e, all(t, e), "default")
	assert.ErrorContains(t, err, "recall reads")
}

func TestLookAlikes(t *testing.T) {
	var names []catalog.Count
	for name := range strings.FieldsSeq(`db migration unit-test policy encoding css v1.2 service-a http DB database databases
		migrations migraton unit_tests policies decoding cs v12 service-b https trigger:db`) {
		names = append(names, catalog.Count{Name: name})
	}
	assert.Equal(t,
		"[[{db 0} {DB 0} {database 0} {databases 0}] [{migration 0} {migrations 0} {migraton 0}] [{unit-test 0} {unit_tests 0}] [{policy 0} {policies 0}]]",
		fmt.Sprint(organise.LookAlikes(names)))
}
