// Package teamtest runs the whole engine against the servers that a team shares.
package teamtest

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func TestHindsightWithTwoProcesses(t *testing.T) {
	server := servers.Hindsight(t, servers.HindsightOptions{Processes: 2})
	t.Run("sixteen agents and a crash", func(t *testing.T) { agentsSurviveCrash(t, server) })
	server.Empty(t)
	t.Run("a thousand memories through every store", func(t *testing.T) { roundTrip(t, server.URL) })
}

// user returns the engine of someone with a journal of their own.
func user(t *testing.T, kind, url, namespace string) *engine.Engine {
	t.Helper()
	settings := enginetest.Settings(t)
	settings.Model = config.Off
	settings.Store = config.Store{Name: kind, Kind: kind, URL: url, Namespace: namespace, Timeout: 2 * time.Minute}
	a, err := app.New(settings)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, a.Close()) })
	return a.Engine
}

func agentsSurviveCrash(t *testing.T, server *servers.HindsightServer) {
	const agents, turns = 16, 6
	var working sync.WaitGroup
	var saves, queued, recalled atomic.Int32
	underWay := make(chan struct{})
	want := map[string]bool{}
	var engines []*engine.Engine
	for i := range agents {
		e := user(t, config.Hindsight, server.API[i%2].URL, "team").As(journal.Actor{Name: fmt.Sprint("agent", i), Role: journal.Agent})
		engines = append(engines, e)
		var texts []string
		for turn := range turns {
			text := fmt.Sprintf("Service %d keeps queue %d on its own disk.", i, turn)
			if turn%3 == 1 {
				text = fmt.Sprintf("Every agent learns that release %d is cut on a Tuesday.", turn)
			}
			texts, want[text] = append(texts, text), true
		}
		working.Go(func() {
			for _, text := range texts {
				_, waits, err := autosave.SaveOrQueue(t.Context(), e, memory.Memory{Content: text, Tags: []string{"project:shop"}})
				assert.NoError(t, err)
				if waits {
					queued.Add(1)
				}
				if saves.Add(1) == agents {
					close(underWay)
				}
				result, err := recall.Inject(t.Context(), e, recall.Request{Prompt: text, Project: "shop"})
				if recalled.Add(int32(len(result.Kept))); i%2 == 0 {
					assert.NoError(t, err, "the other process goes on serving")
				}
			}
		})
	}
	<-underWay
	server.API[1].Kill()
	assert.NoError(t, server.API[1].Start())
	working.Wait()
	for _, e := range engines {
		working.Go(func() {
			_, err := autosave.Deliver(t.Context(), e)
			assert.NoError(t, err)
		})
	}
	working.Wait()

	assert.Positive(t, queued.Load(), "the crash must have hit some saves")
	assert.Positive(t, recalled.Load())
	for _, e := range engines[:2] {
		stored, err := e.List(t.Context(), memory.Filter{}, 0)
		require.NoError(t, err)
		got := map[string]bool{}
		for _, m := range stored {
			assert.False(t, got[m.Content], "doubled: %s", m.Content)
			got[m.Content] = true
		}
		assert.Equal(t, want, got)
	}
}
