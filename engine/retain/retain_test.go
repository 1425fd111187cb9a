package retain_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/block"
	"tilik/engine/journal"
	"tilik/engine/retain"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

// retainer records what it is handed.
type retainer struct {
	memory.Store
	down bool
	got  []memory.Transcript
}

func (r *retainer) Retain(_ context.Context, t memory.Transcript) error {
	if r.down {
		return memory.ErrUnavailable
	}
	r.got = append(r.got, t)
	return nil
}

// turns lists which turns each transcript holds.
func (r *retainer) turns() (all []string) {
	for _, t := range r.got {
		all = append(all, strings.Join(regexp.MustCompile(`q\d+`).FindAllString(t.Text, -1), " "))
	}
	return all
}

func start(t *testing.T, mode string) (*engine.Engine, *retainer, *time.Time) {
	e := enginetest.New(t).As(journal.Actor{Name: "omp", Conversation: "c1"})
	store, now := &retainer{Store: e.Store}, time.Now()
	e.Store, e.Settings.Store.Hindsight.RetainMode = store, mode
	e.Now = func() time.Time { now = now.Add(time.Second); return now }
	return e, store, &now
}

func talk(t *testing.T, e *engine.Engine, from, to int) (err error) {
	for i := from; i <= to; i++ {
		_, err = retain.AfterTurn(t.Context(), e, retain.Turn{Project: "Shop", User: fmt.Sprint("q", i), Assistant: "Done."})
	}
	return err
}

func TestOnlyWhenChosen(t *testing.T) {
	e, _, _ := start(t, "")
	assert.False(t, retain.On(e))
	e, _, _ = start(t, config.RetainLastTurn)
	assert.True(t, retain.On(e))
	e.Settings.Autosave = false
	assert.False(t, retain.On(e))
}

func TestEveryThirdTurnAndTheTail(t *testing.T) {
	for mode, want := range map[string][]string{
		config.RetainFullSession: {"q1 q2 q3", "q1 q2 q3 q4 q5 q6", "q1 q2 q3 q4 q5 q6 q7"},
		config.RetainLastTurn:    {"q1 q2 q3", "q2 q3 q4 q5 q6", "q5 q6 q7"},
	} {
		e, store, _ := start(t, mode)
		require.NoError(t, talk(t, e, 1, 7))
		for range 2 {
			require.NoError(t, retain.End(t.Context(), e))
		}
		require.Equal(t, want, store.turns())
		assert.Equal(t, mode == config.RetainFullSession, store.got[0].Name == store.got[1].Name)
		assert.Equal(t, []string{"project:shop"}, store.got[0].Tags)
	}
}

func TestLeavesOutSecretsAndInjectedMemories(t *testing.T) {
	e, store, _ := start(t, config.RetainFullSession)
	_, err := retain.AfterTurn(t.Context(), e, retain.Turn{
		User:      block.Wrap("- ours\n") + "\n<memories>\n- theirs\n</memories>\nConnect to postgres://app:s3cr3tPassw0rd@db.test/shop",
		Assistant: "Connected.",
	})
	require.NoError(t, err)
	require.NoError(t, retain.End(t.Context(), e))
	assert.Regexp(t, `^\[role: user\]\nConnect to .*REDACTED.*\n\[user:end\]\n\n\[role: assistant\]\nConnected.\n\[assistant:end\]$`, store.got[0].Text)
}

func TestALaterConversationDeliversWhatWasLeft(t *testing.T) {
	e, store, now := start(t, config.RetainFullSession)
	store.down = true
	require.NoError(t, talk(t, e, 1, 1))
	require.ErrorIs(t, retain.End(t.Context(), e), memory.ErrUnavailable)
	store.down = false
	require.NoError(t, talk(t, e.As(journal.Actor{Conversation: "never ended"}), 2, 2))
	*now = now.Add(2 * time.Hour)
	require.NoError(t, talk(t, e.As(journal.Actor{Conversation: "c3"}), 3, 3))
	assert.Equal(t, []string{"q1", "q2"}, store.turns())
}

func TestAConversationResumedAfterExpiryReplacesNothing(t *testing.T) {
	e, store, now := start(t, config.RetainFullSession)
	require.NoError(t, talk(t, e, 1, 3))
	*now = now.AddDate(0, 2, 0)
	require.NoError(t, talk(t, e, 4, 6))
	require.Equal(t, []string{"q1 q2 q3", "q4 q5 q6"}, store.turns())
	assert.NotEqual(t, store.got[0].Name, store.got[1].Name)
}
