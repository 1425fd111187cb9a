package review_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/engine/review"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

const (
	portFact  = "The staging database listens on port 5432, because PgBouncer sits in front of it."
	portMoved = "The staging database listens on port 5433, because PgBouncer sits in front of it."
	queueFact = "We decided to use NATS instead of Kafka, because nobody here wants to run ZooKeeper."
	chore     = "Renamed the `orders` helper in three files."
)

type desk struct {
	*testing.T
	e *engine.Engine
}

// onEachStore runs a test on the embedded store, and on a server that chooses its own ids.
func onEachStore(t *testing.T, test func(desk)) {
	t.Run("embedded", func(t *testing.T) { test(desk{t, enginetest.New(t)}) })
	t.Run("uteke", func(t *testing.T) {
		store, err := uteke.New(client.Options{URL: servers.Uteke(t, servers.UtekeOptions{}).URL})
		require.NoError(t, err)
		test(desk{t, enginetest.On(t, store)})
	})
}

func (d desk) finish(reply string, held bool) autosave.Outcome {
	d.Helper()
	outcome, err := autosave.AfterTurn(d.Context(), d.e, autosave.Turn{User: "go on", Assistant: "Done.\n\n" + reply, Project: "shop", Agent: "pi", Unassigned: held})
	require.NoError(d, err)
	return outcome
}

func (d desk) queue(withSkipped bool) review.Queue {
	d.Helper()
	saved, err := review.AutoSaved(d.Context(), d.e)
	require.NoError(d, err)
	queue, err := review.Load(d.Context(), d.e, saved, withSkipped)
	require.NoError(d, err)
	return queue
}

func (d desk) kinds() map[string]review.Kind {
	kinds := map[string]review.Kind{}
	for _, item := range d.queue(true).Items {
		kinds[item.Memory.Content] = item.Kind
	}
	return kinds
}

func (d desk) stored() map[string]*memory.Memory {
	d.Helper()
	all, err := d.e.List(d.Context(), memory.Filter{}, 0)
	require.NoError(d, err)
	byText := map[string]*memory.Memory{}
	for _, m := range all {
		require.NotContains(d, byText, m.Content)
		byText[m.Content] = &m
	}
	return byText
}

func (d desk) must(_ engine.Outcome, err error) {
	d.Helper()
	require.NoError(d, err)
}

func (d desk) keep(items []review.Item)   { d.must(review.Keep(d.Context(), d.e, items, nil)) }
func (d desk) reject(items []review.Item) { d.must(review.Reject(d.Context(), d.e, items, nil)) }
func (d desk) undo()                      { d.must(d.e.Undo(d.Context(), nil)) }

func TestKeepingEveryKindIsOneUndo(t *testing.T) {
	onEachStore(t, func(d desk) {
		d.finish(portFact, false)
		d.finish(queueFact, true)
		d.finish(chore, false)
		before := map[string]review.Kind{portFact: review.Saved, queueFact: review.Held, chore: review.Skipped}
		require.Equal(d, before, d.kinds())
		assert.Len(d, d.queue(false).Items, 2)

		for range 2 {
			stale := d.queue(true).Items
			d.keep(stale)
			assert.Len(d, d.stored(), 3)
			assert.Equal(d, review.Queue{Items: []review.Item{}, Kept: 3}, d.queue(true))
			_, err := review.Keep(d.Context(), d.e, stale, nil)
			assert.ErrorIs(d, err, memory.ErrChanged)

			d.undo()
			assert.Equal(d, before, d.kinds())
			assert.Len(d, d.stored(), 1)
			assert.Zero(d, d.queue(true).Rejected)
		}
	})
}

func TestRejectedIsNotSavedAgainUntilUndone(t *testing.T) {
	onEachStore(t, func(d desk) {
		d.finish(portFact, false)
		d.finish(queueFact, true)
		d.reject(d.queue(false).Items)
		assert.Equal(d, review.Queue{Items: []review.Item{}, Rejected: 2}, d.queue(false))
		d.finish(portFact, false)
		assert.Contains(d, d.finish(queueFact, false).Reason, "rejected")
		assert.Empty(d, d.stored())

		d.undo()
		queue := d.queue(false)
		assert.Len(d, queue.Items, 2)
		_, known := queue.KeepRate()
		assert.False(d, known)
	})
}

func TestAnItemShowsItsTurnWithTheChosenSentence(t *testing.T) {
	onEachStore(t, func(d desk) {
		outcome := d.finish(portFact, false)
		item := d.queue(false).Items[0]
		assert.Equal(d, outcome.Reason, item.Reason)
		source, err := review.SourceOf(d.Context(), d.e, &item)
		require.NoError(d, err)
		require.Len(d, source.Assistant.Chosen, 1)
		assert.Equal(d, portFact, source.Assistant.Text[source.Assistant.Chosen[0].Start:source.Assistant.Chosen[0].End])

		require.NoError(d, d.e.Journal.Purge(d.Context(), []string{outcome.ID}))
		source, err = review.SourceOf(d.Context(), d.e, &item)
		require.NoError(d, err)
		assert.Nil(d, source)
	})
}

func TestAnotherMachineSeesTheSameQueue(t *testing.T) {
	here := desk{t, enginetest.New(t)}
	there := desk{t, enginetest.On(t, here.e.Store)}
	here.finish(portFact, false)
	there.keep(there.queue(false).Items)
	assert.Equal(t, review.Queue{Items: []review.Item{}, Kept: 1}, here.queue(false))
}

func TestEditsAreKeptWithTheItem(t *testing.T) {
	d := desk{t, enginetest.New(t)}
	d.finish(portFact, false)
	d.finish(queueFact, true)
	items := d.queue(false).Items
	for i := range items {
		items[i].Memory.Content += " Edited."
		items[i].Memory.AddTags("ops")
	}
	d.keep(items)
	assert.Contains(t, d.stored()[portFact+" Edited."].Tags, "ops")
	assert.Contains(t, d.stored()[queueFact+" Edited."].Tags, "ops")
	assert.Empty(t, d.queue(false).Items)
}

func TestKeepingAHeldCorrectionSupersedes(t *testing.T) {
	onEachStore(t, func(d desk) {
		enginetest.Save(d, d.e, portFact, "project:shop")
		d.finish(portMoved, false)
		d.keep(d.queue(false).Items)
		assert.Equal(d, d.stored()[portMoved].ID, d.stored()[portFact].SupersededBy())
		d.undo()
		assert.Empty(d, d.stored()[portFact].SupersededBy())
		assert.Len(d, d.stored(), 1)
	})
}

func TestRejectingACorrectionRevivesWhatItReplaced(t *testing.T) {
	d := desk{t, enginetest.New(t)}
	d.finish(portFact, false)
	d.finish(portMoved, false)
	d.reject(d.queue(false).Items[:1])
	assert.Empty(t, d.stored()[portFact].SupersededBy())
	assert.NotContains(t, d.stored(), portMoved)
}

func TestWaitingItemsLapse(t *testing.T) {
	d := desk{t, enginetest.New(t)}
	d.finish(queueFact, true)
	for i := range journal.MostSkipped + 5 {
		d.finish(fmt.Sprint(chore, " Step ", i), false)
	}
	assert.LessOrEqual(t, len(d.queue(true).Items), 1+journal.MostSkipped)
	for days, want := range map[time.Duration]int{29: 1, 31: 0} {
		d.e.Now = func() time.Time { return time.Now().Add(days * 24 * time.Hour) }
		assert.Len(t, d.queue(true).Items, want)
	}
}

func TestAgentsChangesRollBack(t *testing.T) {
	onEachStore(t, func(d desk) {
		agent := d.e.As(journal.Actor{Name: "codex", Role: journal.Agent})
		edit := func(e *engine.Engine, from, to string) {
			after := d.stored()[from].Clone()
			after.Content = to
			d.must(e.Commit(d.Context(), engine.Editing(*d.stored()[from], after)))
		}
		enginetest.Save(d, d.e, "Deploy on Mondays.")
		doomed := enginetest.Save(d, d.e, queueFact)
		edit(agent, "Deploy on Mondays.", "Deploy on Tuesdays.")
		edit(agent, "Deploy on Tuesdays.", "Deploy on Fridays.")
		d.must(agent.Commit(d.Context(), engine.Forgetting([]memory.Memory{doomed})))
		changed := map[string]review.Kind{"Deploy on Fridays.": review.Edited, queueFact: review.Deleted}
		require.Equal(d, changed, d.kinds())

		d.reject(d.queue(false).Items)
		assert.Contains(d, d.stored(), "Deploy on Mondays.")
		assert.Contains(d, d.stored(), queueFact)
		assert.Empty(d, d.kinds())
		d.undo()
		require.Equal(d, changed, d.kinds())

		edit(d.e, "Deploy on Fridays.", "Never deploy on Fridays.")
		_, err := review.Reject(d.Context(), d.e, d.queue(false).Items, nil)
		assert.ErrorIs(d, err, memory.ErrChanged)
		d.keep(d.queue(false).Items)
		assert.Empty(d, d.kinds())
		assert.Len(d, d.stored(), 1)
	})
}
