package engine_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestUndoWalksBackThroughEveryKindOfStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		m := enginetest.Save(t, e, "The queue holds 10 jobs.", "queue")
		m = commit(t, e, rewriting(m, "The queue holds 20 jobs.")).Changes[0].After
		m = commit(t, e, engine.Tagging([]memory.Memory{m}, []string{"limits"}, []string{"queue"})).Changes[0].After
		commit(t, e, engine.Forgetting([]memory.Memory{m}))
		require.Empty(t, list(t, e, memory.Filter{}))
		require.Len(t, list(t, e, memory.Filter{Trash: true}), 1)

		for _, want := range []string{"The queue holds 20 jobs. [limits]", "The queue holds 20 jobs. [queue]", "The queue holds 10 jobs. [queue]"} {
			undo(t, e)
			live := list(t, e, memory.Filter{})
			require.Len(t, live, 1)
			assert.Equal(t, want, fmt.Sprint(live[0].Content, " ", live[0].Tags))
			assert.Empty(t, list(t, e, memory.Filter{Trash: true}))
		}
		undo(t, e)
		assert.Empty(t, list(t, e, memory.Filter{}))
		_, err := e.Undo(t.Context(), nil)
		assert.ErrorIs(t, err, engine.ErrNothingToUndo)
	})
}

func TestUndoingASecondSaveKeepsTheFirst(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		first := enginetest.Save(t, e, "Deploys need a green build.", "project:shop")
		again := enginetest.Save(t, e, first.Content, "project:blog", "ci")
		assert.Equal(t, first.ID, again.ID)
		assert.ElementsMatch(t, []string{"project:shop", "project:blog", "ci"}, again.Tags)

		undo(t, e)
		assert.Equal(t, first.Tags, get(t, e, first.ID).Tags)
		assert.Len(t, list(t, e, memory.Filter{}), 1)
	})
}

func TestUndoRefusesAfterSomeoneElsesChange(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		earlier := enginetest.Save(t, e, "Fonts are bundled with the app.")
		m := enginetest.Save(t, e, "Timeouts are 5 seconds.")
		theirs := m.Clone()
		theirs.Content = "Timeouts are 9 seconds."
		_, err := e.Store.Update(t.Context(), m, theirs)
		require.NoError(t, err)

		_, err = e.Undo(t.Context(), nil)
		require.ErrorIs(t, err, memory.ErrChanged)
		assert.Equal(t, earlier.ID, undo(t, e).Changes[0].After.ID, "the step before stays reachable")
		live := list(t, e, memory.Filter{})
		require.Len(t, live, 1)
		assert.Equal(t, theirs.Content, live[0].Content)
	})
}

func TestUndoPassesOverBackgroundSaves(t *testing.T) {
	e := enginetest.New(t)
	mine := enginetest.Save(t, e, "Saved by the user.")
	enginetest.Save(t, e.As(journal.Actor{Name: "pi", Role: journal.Automatic}), "Saved meanwhile.")
	assert.Equal(t, mine.ID, undo(t, e).Changes[0].After.ID)
}

func TestABatchThatFailsHalfWay(t *testing.T) {
	start := func(t *testing.T) *engine.Engine {
		e := enginetest.New(t)
		for i := range 25 {
			enginetest.Save(t, e, fmt.Sprint("Note ", i))
		}
		broken := *e
		broken.Store = &failing{Store: e.Store, updatesLeft: 13}
		outcome, err := broken.Commit(t.Context(), engine.Tagging(list(t, e, memory.Filter{}), []string{"x"}, nil))
		require.ErrorIs(t, err, memory.ErrUnavailable)
		require.ErrorContains(t, err, "made 12 of 25 changes")
		require.Equal(t, 13, outcome.Left)
		return e
	}
	tagged := memory.Filter{Tags: []string{"x"}}
	t.Run("can be finished", func(t *testing.T) {
		e := start(t)
		_, err := e.Finish(t.Context(), 0, nil)
		require.NoError(t, err)
		assert.Len(t, list(t, e, tagged), 25)
		undo(t, e)
		assert.Empty(t, list(t, e, tagged))
	})
	t.Run("can be undone, the unconfirmed change too", func(t *testing.T) {
		e := start(t)
		undo(t, e)
		assert.Empty(t, list(t, e, tagged))
		assert.Len(t, list(t, e, memory.Filter{}), 25)
	})
}

func TestACancelledImportCanBeFinished(t *testing.T) {
	e := enginetest.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	batch := engine.Batch{Label: "add {}", Progress: func(done, _ int) {
		if done > 0 {
			cancel()
		}
	}}
	for i := range 700 {
		batch.Changes = append(batch.Changes, memory.Change{After: memory.Memory{Content: fmt.Sprint("Row ", i)}})
	}
	outcome, err := e.Commit(ctx, batch)
	require.ErrorIs(t, err, context.Canceled)
	require.Len(t, list(t, e, memory.Filter{}), len(outcome.Changes))

	_, err = e.Finish(t.Context(), 0, nil)
	require.NoError(t, err)
	assert.Len(t, list(t, e, memory.Filter{}), 700)
}

func TestAnyStepsCanAllBeUndoneAndRedone(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "7"))
	require.NoError(t, flag.Set("rapid.checks", "40"))
	e := enginetest.New(t)
	plant(t, e, memory.Memory{Content: "Stored by another tool:\nkey " + token, Tags: []string{"a"}})
	plant(t, e, memory.Memory{Content: "one", Tags: []string{"project:x", "b"}, Pinned: true, Metadata: `{"n":1}`})
	plant(t, e, memory.Memory{Content: "two", Rooms: []string{"hall"}})
	require.NoError(t, e.Store.Forget(t.Context(), plant(t, e, memory.Memory{Content: "in the trash"})))
	snapshot := func() (lines []string) {
		for _, m := range list(t, e, memory.Filter{}) {
			lines = append(lines, fmt.Sprint(m.ID, m.Content, m.Tags, m.Metadata, m.Namespace, m.Type, m.Pinned, m.Importance, m.Rooms, m.CreatedAt))
		}
		return lines
	}
	began := snapshot()

	rapid.Check(t, func(r *rapid.T) {
		steps := 0
		for range rapid.IntRange(1, 10).Draw(r, "steps") {
			outcome, err := randomStep(t, r, e)
			require.NoError(r, err)
			if outcome.Batch != 0 {
				steps++
			}
		}
		ended := snapshot()
		for _, walk := range []struct {
			take func(context.Context, memory.Progress, ...journal.Role) (engine.Outcome, error)
			want []string
		}{{e.Undo, began}, {e.Redo, ended}, {e.Undo, began}} {
			for range steps {
				_, err := walk.take(t.Context(), nil)
				require.NoError(r, err)
			}
			require.Equal(r, walk.want, snapshot())
		}
	})
}

func randomStep(t *testing.T, r *rapid.T, e *engine.Engine) (engine.Outcome, error) {
	word := rapid.SampledFrom([]string{"one", "two", "a", "b", "project:x", "project:X"}).Draw(r, "word")
	some := func(filter memory.Filter) []memory.Memory {
		all := list(t, e, filter)
		return slices.DeleteFunc(all[max(0, len(all)-6):], func(memory.Memory) bool { return rapid.Bool().Draw(r, "skip") })
	}
	live := some(memory.Filter{})
	var batch engine.Batch
	switch rapid.IntRange(0, 7).Draw(r, "kind") {
	case 0:
		saved, err := e.Save(t.Context(), memory.Memory{Content: word, Tags: []string{rapid.SampledFrom([]string{"c", "project:y"}).Draw(r, "tag")}})
		return saved.Outcome, err
	case 1:
		batch = engine.Tagging(live, []string{word}, []string{"a"})
	case 2:
		batch = engine.Pinning(live, rapid.Bool().Draw(r, "pinned"))
	case 3:
		batch = engine.Forgetting(live)
	case 4:
		batch = engine.Restoring(some(memory.Filter{Trash: true}))
	case 5:
		batch = engine.Each("edit {}", live, func(m *memory.Memory) { m.Content = word + "\n" + m.Content })
	case 6:
		batch = engine.Each("move {}", live, func(m *memory.Memory) { m.Namespace, m.Metadata = word, m.Metadata.With("k", word) })
	case 7:
		batch = engine.Each("room {}", live, func(m *memory.Memory) { m.Rooms = []string{word} })
	}
	return e.Commit(t.Context(), batch)
}

func BenchmarkBatchOf5000(b *testing.B) {
	e := enginetest.New(b)
	var rows engine.Batch
	for i := range 5000 {
		text := fmt.Sprintf("Service %d retries a failed call with growing pauses, because the gateway drops bursts above its limit of %d a second.", i, i*7)
		rows.Changes = append(rows.Changes, memory.Change{After: memory.Memory{Content: text, Tags: []string{"project:shop", "retry"}}})
	}
	commit(b, e, rows)
	all := list(b, e, memory.Filter{})
	for name, batch := range map[string]engine.Batch{"retag": engine.Tagging(all, []string{"new"}, []string{"retry"}), "forget": engine.Forgetting(all)} {
		b.Run(name+" and undo", func(b *testing.B) {
			for b.Loop() {
				commit(b, e, batch)
				undo(b, e)
			}
		})
	}
}

// muted is a store that takes additions but whose replies are lost after the first.
type muted struct {
	memory.Store
	added int
}

func (m *muted) Add(ctx context.Context, given memory.Memory, twins memory.Twins) (memory.Memory, error) {
	added, err := m.Store.Add(ctx, given, twins)
	if m.added++; m.added > 1 {
		return memory.Memory{}, memory.ErrUnavailable
	}
	return added, err
}

func TestUndoOfACutImportTakesBackWhatTheStoreTookAndNoMore(t *testing.T) {
	onEachStore(t, func(t *testing.T, e *engine.Engine) {
		older := plant(t, e, memory.Memory{Content: "Invoices are numbered by year.", CreatedAt: e.Now().AddDate(0, -1, 0)})
		var batch engine.Batch
		for _, text := range []string{"Deploys go out on Monday.", "The cache holds ten pages.", older.Content} {
			batch.Changes = append(batch.Changes, memory.Change{After: memory.Memory{Content: text}})
		}
		cut := *e
		cut.Store = &muted{Store: e.Store}
		_, err := cut.Commit(t.Context(), batch)
		require.ErrorIs(t, err, memory.ErrUnavailable)
		require.Len(t, list(t, e, memory.Filter{}), 3)

		assert.Len(t, undo(t, e).Changes, 2)
		left := list(t, e, memory.Filter{})
		require.Len(t, left, 1)
		assert.Equal(t, older.ID, left[0].ID)
		assert.Len(t, list(t, e, memory.Filter{Trash: true}), 2)
	})
}
