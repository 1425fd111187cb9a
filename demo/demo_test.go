package demo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/demo"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/review"
	"tilik/internal/testenv/enginetest"
)

func TestEveryScreenHasSomethingToShow(t *testing.T) {
	for name, open := range map[string]func(testing.TB) *engine.Engine{"keywords": enginetest.New, "model": enginetest.WithModel} {
		t.Run(name, func(t *testing.T) {
			e := open(t)
			require.NoError(t, demo.Fill(t.Context(), e))

			recalls, err := e.Journal.Recalls(t.Context(), journal.RecallQuery{})
			require.NoError(t, err)
			injected := map[bool]bool{}
			for _, recall := range recalls {
				injected[len(recall.Injected) > 0] = true
			}
			assert.Len(t, injected, 2, "some prompts bring memories, and some none")

			saved, err := review.AutoSaved(t.Context(), e)
			require.NoError(t, err)
			queue, err := review.Load(t.Context(), e, saved, true)
			require.NoError(t, err)
			var kinds []review.Kind
			for _, item := range queue.Items {
				kinds = append(kinds, item.Kind)
			}
			assert.Subset(t, kinds, []review.Kind{review.Saved, review.Skipped, review.Edited})
		})
	}
}
