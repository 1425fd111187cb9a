package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestAListingByTagsHoldsEachMemoryOnceNewestFirst(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		enginetest.Save(t, e, "Lunch is at noon.", "project:shop", "db")
		enginetest.Save(t, e, "Buttons are teal.", "project:shopfront", "ci")
		enginetest.Save(t, e, "Backups run nightly.", "project:Shop", "db", "ci")
		enginetest.Save(t, e, "Tabs, not spaces.", "project:shop")
		list := func(filter memory.Filter, limit int) (texts []string) {
			memories, err := e.List(t.Context(), filter, limit)
			require.NoError(t, err)
			for _, m := range memories {
				texts = append(texts, m.Content[:4])
			}
			return texts
		}
		assert.Equal(t, []string{"Tabs", "Back", "Lunc"}, list(memory.Filter{Project: "SHOP"}, 0))
		assert.Equal(t, []string{"Tabs", "Back"}, list(memory.Filter{Project: "shop"}, 2))
		assert.Equal(t, []string{"Back", "Butt", "Lunc"}, list(memory.Filter{AnyTag: []string{"DB", "ci", "db"}}, 0))
		assert.Equal(t, []string{"Butt"}, list(memory.Filter{AnyTag: []string{"db", "ci"}, NotTags: []string{"db"}}, 0))
	})
}
