package arrange_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/ui/uitest"
)

func start(t *testing.T) (*uitest.Driver, *engine.Engine) {
	e := uitest.Clock(enginetest.New(t))
	enginetest.Save(t, e, "Backups run nightly.", "project:shop", "db")
	enginetest.Save(t, e, "Indexes are built online.", "project:shop", "db")
	enginetest.Save(t, e, "The pool holds ten.", "project:blog", "DB")
	return uitest.Start(t, e), e
}

func count(t *testing.T, e *engine.Engine, words string) int {
	filter, _, err := memory.ParseFilter(memory.Filter{}, words, e.Now())
	require.NoError(t, err)
	memories, err := e.List(t.Context(), filter, 0)
	require.NoError(t, err)
	return len(memories)
}

func TestTagsAreMergedAndRemoved(t *testing.T) {
	app, e := start(t)
	app.Press("o").Click("look alike").On("db, DB").Press("enter", "enter").Shows("Retagged")
	assert.Equal(t, 3, count(t, e, "tag:db"))

	app.Press("o").Click("delete a tag").Press("enter").Click("Remove the tag").Shows("Untagged 3 memories")
	assert.Zero(t, count(t, e, "tag:db"))
	app.Press("u", "u")
	assert.Equal(t, 1, count(t, e, "tag:DB"))
}

func TestProjectsAreMerged(t *testing.T) {
	app, e := start(t)
	app.Press("o").Click("merge a project").On("shop").Press("enter", "enter").Shows("name is empty").Type("blog").Press("enter").Shows("Moved 2 memories")
	assert.Equal(t, 3, count(t, e, "project:blog"))
}

func TestMarkedMemoriesAreMoved(t *testing.T) {
	app, e := start(t)
	app.Press("space", "space", "o").Click("2 memories to a namespace").Type("old").Press("enter")
	assert.Equal(t, 2, count(t, e, "ns:old"))

	app.Press("o").Click("namespace into a tag").On("old").Press("enter", "y")
	assert.Equal(t, 2, count(t, e, "ns:default tag:ns:old"))

	app.Press("o").Click("in a room").Type("Team:Core").Press("enter")
	assert.Equal(t, 1, count(t, e, "room:team:core"))
}

func TestOnlyTheTrashIsDeletedForGood(t *testing.T) {
	app, e := start(t)
	app.Press("X").Shows("Only what is in the trash").Press("d", "T", "X").Shows("cannot be undone").Press("y").Shows("Deleted 1 memory for good", "The trash is empty")
	assert.Equal(t, []int{0, 2}, []int{count(t, e, "is:trash"), count(t, e, "")})
}
