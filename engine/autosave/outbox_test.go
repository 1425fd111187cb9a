package autosave_test

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func waiting(t *testing.T, e *engine.Engine) int {
	t.Helper()
	outbox, err := e.Journal.Outbox(t.Context())
	require.NoError(t, err)
	return outbox.Waiting
}

func onUteke(t *testing.T, url string) *engine.Engine {
	store, err := uteke.New(client.Options{URL: url})
	require.NoError(t, err)
	return enginetest.On(t, store)
}

func TestSavesOutliveAnOutage(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{})
	e := onUteke(t, server.URL)
	server.Kill()
	for _, reply := range []string{portFact, portAgain, portMoved} {
		outcome, err := autosave.AfterTurn(t.Context(), e, turn(reply))
		require.ErrorIs(t, err, memory.ErrUnavailable)
		assert.True(t, outcome.Queued)
	}
	agent := e.As(journal.Actor{Name: "codex", Role: journal.Agent})
	_, queued, err := autosave.SaveOrQueue(t.Context(), agent, memory.Memory{Content: "Deploys run on Fridays.", Pinned: true})
	require.NoError(t, err)
	assert.True(t, queued)
	_, _, err = autosave.SaveOrQueue(t.Context(), agent, memory.Memory{Content: " "})
	assert.ErrorIs(t, err, memory.ErrInvalid)
	assert.Equal(t, 4, waiting(t, e))

	require.NoError(t, server.Start())
	finish(t, e, turn("Done."))
	assert.Zero(t, waiting(t, e))
	byText := map[string]*memory.Memory{}
	for _, m := range live(t, e) {
		byText[m.Content] = &m
	}
	require.Len(t, live(t, e), 3)
	assert.Equal(t, byText[portMoved].ID, byText[portFact].SupersededBy())
	assert.Equal(t, "codex", byText["Deploys run on Fridays."].Author)
	assert.True(t, byText["Deploys run on Fridays."].Pinned)
}

// fragile ends its goroutine at one of its calls, before or after making it, which leaves what a kill would.
type fragile struct {
	memory.Store
	steps int
}

func (f *fragile) step() {
	if f.steps--; f.steps == 0 {
		runtime.Goexit()
	}
}

func (f *fragile) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	f.step()
	defer f.step()
	return f.Store.Add(ctx, m, twins)
}

func (f *fragile) Update(ctx context.Context, before, after memory.Memory) (memory.Memory, error) {
	f.step()
	defer f.step()
	return f.Store.Update(ctx, before, after)
}

func (f *fragile) Get(ctx context.Context, id string) (memory.Memory, error) {
	f.step()
	return f.Store.Get(ctx, id)
}

func TestAKillAtAnyStepDeliversOnce(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *engine.Engine{
		"embedded": func(t *testing.T) *engine.Engine { return enginetest.New(t) },
		"uteke":    func(t *testing.T) *engine.Engine { return onUteke(t, servers.Uteke(t, servers.UtekeOptions{}).URL) },
	} {
		for step := 1; step <= 5; step++ {
			t.Run(fmt.Sprint(name, step), func(t *testing.T) {
				e := open(t)
				old := finish(t, e, turn(portFact))
				dying := e.As(e.Actor)
				dying.Store = &fragile{e.Store, step}
				var killed sync.WaitGroup
				killed.Go(func() { _, _ = autosave.AfterTurn(t.Context(), dying, turn(portMoved)) })
				killed.Wait()
				require.Equal(t, 1, waiting(t, e))

				delivered, err := autosave.Deliver(t.Context(), e)
				require.NoError(t, err)
				assert.Equal(t, 1, delivered)
				all := live(t, e)
				require.Len(t, all, 2)
				assert.Equal(t, portMoved, get(t, e, get(t, e, old.ID).SupersededBy()).Content)
			})
		}
	}
}

func TestAgentsFinishingTogetherSaveOneFactOnce(t *testing.T) {
	e := enginetest.New(t)
	var agents sync.WaitGroup
	for i := range 8 {
		agents.Go(func() {
			_, err := autosave.AfterTurn(t.Context(), e, turn([]string{portFact, portAgain}[i%2]))
			assert.NoError(t, err)
		})
	}
	agents.Wait()
	assert.Len(t, live(t, e), 1)
	assert.Zero(t, waiting(t, e))
}

type refusing struct{ memory.Store }

func (refusing) Add(context.Context, memory.Memory, memory.Twins) (memory.Memory, error) {
	return memory.Memory{}, memory.Errorf(memory.ErrInvalid, "too long for this server")
}

func TestARefusedSaveIsHeldAndBlocksNothing(t *testing.T) {
	e := enginetest.New(t)
	e.Store = refusing{e.Store}
	assert.Contains(t, finish(t, e, turn(queueFact)).Reason, "too long for this server")
	assert.Zero(t, waiting(t, e))
}
