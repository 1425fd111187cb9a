package autosave_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/block"
	"tilik/engine/secrets/secretstest"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

const (
	portFact  = "The staging database listens on port 5432, because PgBouncer sits in front of it."
	portAgain = "Because PgBouncer sits in front of it, the staging database listens on port 5432."
	portMoved = "The staging database listens on port 5433, because PgBouncer sits in front of it."
	queueFact = "We decided to use NATS instead of Kafka, because nobody here wants to run ZooKeeper."
)

func turn(reply string) autosave.Turn {
	return autosave.Turn{User: "tell me more", Assistant: reply, Project: "shop", Agent: "pi", Conversation: "c1"}
}

func finish(t *testing.T, e *engine.Engine, turn autosave.Turn) autosave.Outcome {
	t.Helper()
	outcome, err := autosave.AfterTurn(t.Context(), e, turn)
	require.NoError(t, err)
	return outcome
}

func live(t *testing.T, e *engine.Engine) []memory.Memory {
	t.Helper()
	all, err := e.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	return all
}

func get(t *testing.T, e *engine.Engine, id string) *memory.Memory {
	t.Helper()
	m, err := e.Get(t.Context(), id)
	require.NoError(t, err)
	return &m
}

func forget(t *testing.T, e *engine.Engine, m *memory.Memory) {
	t.Helper()
	_, err := e.Commit(t.Context(), engine.Forgetting([]memory.Memory{*m}))
	require.NoError(t, err)
}

func TestASaveSaysWhereItCameFrom(t *testing.T) {
	e := enginetest.New(t)
	m := get(t, e, finish(t, e, turn(queueFact)).ID)
	assert.Equal(t, queueFact, m.Content)
	assert.Equal(t, "decision", m.Type)
	assert.Equal(t, []string{"project:shop", "auto-save"}, m.Tags)
	assert.JSONEq(t, `{"agent":"pi","conversation":"c1"}`, string(m.Metadata))
	assert.Equal(t, memory.Agent, m.AuthorType)

	_, err := e.Undo(t.Context(), nil)
	assert.ErrorIs(t, err, engine.ErrNothingToUndo, "an auto-save is not the user's step")
}

func TestADryRunWritesNothing(t *testing.T) {
	e := enginetest.New(t)
	outcome, err := autosave.DryRun(t.Context(), e, turn(queueFact))
	require.NoError(t, err)
	assert.Equal(t, autosave.Outcome{Verdict: judge.Save, Takeaway: queueFact, Type: "decision", Reason: outcome.Reason}, outcome)
	delivered, err := autosave.Deliver(t.Context(), e)
	require.NoError(t, err)
	assert.Zero(t, delivered)
	assert.Empty(t, live(t, e))
}

func TestARepeatIsFoldedWithinItsProject(t *testing.T) {
	e := enginetest.New(t)
	first := finish(t, e, turn(portFact))
	for _, reply := range []string{portFact, portAgain} {
		again := finish(t, e, turn(reply))
		assert.Equal(t, judge.Skip, again.Verdict)
		assert.Equal(t, first.ID, again.ID)
	}
	elsewhere := turn(portMoved)
	elsewhere.Project = "blog"
	finish(t, e, elsewhere)
	assert.Len(t, live(t, e), 2)
	assert.Empty(t, get(t, e, first.ID).SupersededBy())
}

func TestACorrectionIsLinked(t *testing.T) {
	for _, correction := range []string{
		portMoved,
		"Correction: the staging database listens on port 5433, not 5432.",
		"The staging database now listens on port 5433. The root cause of the refused connections was that the sidecar had taken the old port, so we moved it.",
	} {
		e := enginetest.New(t)
		old, fresh := finish(t, e, turn(portFact)), finish(t, e, turn(correction))
		require.Equal(t, judge.Save, fresh.Verdict, correction)
		assert.Equal(t, fresh.ID, get(t, e, old.ID).SupersededBy(), correction)
		assert.Equal(t, old.ID, get(t, e, fresh.ID).Metadata.Get(memory.KeySupersedes).String())
	}
}

func TestAnUnclearConflictReplacesNothing(t *testing.T) {
	e := enginetest.New(t)
	first := finish(t, e, autosave.Turn{User: "Always run the linter before you commit.", Assistant: "Will do."})
	second := finish(t, e, autosave.Turn{User: "Always run the tests before you commit.", Assistant: "Will do."})
	assert.NotEqual(t, judge.Skip, second.Verdict)
	assert.Empty(t, get(t, e, first.ID).SupersededBy())
}

func TestTheSameValuesInAnotherOrderAreNoRepeat(t *testing.T) {
	for _, form := range []string{
		"We decided that service %d keeps queue %d on its own disk, because the shared one is slow.",
		"We decided to retry %d times, %d s apart, because the provider bans faster clients.",
	} {
		e := enginetest.New(t)
		finish(t, e, turn(fmt.Sprintf(form, 2, 3)))
		assert.Equal(t, judge.Save, finish(t, e, turn(fmt.Sprintf(form, 3, 2))).Verdict, form)
	}
}

func TestAFactCanChangeBack(t *testing.T) {
	e := enginetest.New(t)
	first, second, third := finish(t, e, turn(portFact)), finish(t, e, turn(portMoved)), finish(t, e, turn(portFact))
	assert.Equal(t, first.ID, third.ID)
	assert.Empty(t, get(t, e, first.ID).SupersededBy())
	assert.Equal(t, first.ID, get(t, e, second.ID).SupersededBy())
}

func TestContradictingAPersonOrAPinIsHeld(t *testing.T) {
	for name, m := range map[string]memory.Memory{
		"written by a person": {Content: portFact, Tags: []string{"project:shop"}},
		"in every project":    {Content: portFact},
		"terse":               {Content: "The staging database port is 5432.", Tags: []string{"project:shop"}},
		"pinned":              {Content: portFact, Tags: []string{"project:shop"}, AuthorType: memory.Agent, Pinned: true},
	} {
		e := enginetest.New(t)
		saved, err := e.Save(t.Context(), m)
		require.NoError(t, err)
		outcome := finish(t, e, turn(portMoved))
		assert.Equal(t, judge.Hold, outcome.Verdict, name)
		assert.Contains(t, outcome.Reason, memory.ShortID(saved.Memory.ID), name)
		assert.Equal(t, []memory.Memory{saved.Memory}, live(t, e), name)
	}
}

func TestWhatWasForgottenIsNotSavedAgain(t *testing.T) {
	e := enginetest.New(t)
	m := get(t, e, finish(t, e, turn(portFact)).ID)
	forget(t, e, m)
	for _, reply := range []string{portFact, portAgain} {
		assert.Contains(t, finish(t, e, turn(reply)).Reason, "forgotten")
	}
	require.NoError(t, e.Journal.Purge(t.Context(), []string{m.ID}))
	assert.Contains(t, finish(t, e, turn(portAgain)).Reason, "forgotten", "also once its text is gone for good")
	assert.Empty(t, live(t, e))
}

func TestAForgottenValueDoesNotBlockTheRightOne(t *testing.T) {
	e := enginetest.New(t)
	forget(t, e, get(t, e, finish(t, e, turn(portFact)).ID))
	assert.Equal(t, judge.Save, finish(t, e, turn(portMoved)).Verdict)
}

func TestTheModelCatchesAFreerRewording(t *testing.T) {
	for _, reworded := range []string{
		"We chose NATS rather than Kafka, since no one on the team wants to operate ZooKeeper.",
		"The decision is to go with NATS over Kafka for messaging, because running ZooKeeper is a burden nobody wants.",
	} {
		e := enginetest.WithModel(t)
		forget(t, e, get(t, e, finish(t, e, turn(queueFact)).ID))
		assert.Contains(t, finish(t, e, turn(reworded)).Reason, "forgotten")
		assert.Empty(t, live(t, e))
	}
}

func TestAnEchoOfWhatWasInjectedIsSkipped(t *testing.T) {
	e := enginetest.New(t)
	const echo = "According to my notes, the team decided on NATS instead of Kafka because nobody wants to run ZooKeeper."
	injected := block.Wrap("- " + queueFact + "\n")
	for _, turn := range []autosave.Turn{{Assistant: echo, Injected: []string{queueFact}}, {User: injected + "\nwhich broker?", Assistant: echo}} {
		assert.Contains(t, finish(t, e, turn).Reason, "injected")
	}
	partly := autosave.Turn{Assistant: injected + "\n" + echo + " " + portFact, Injected: []string{queueFact}}
	assert.Equal(t, portFact, finish(t, e, partly).Takeaway)
}

func TestATurnAmongSeveralRepositoriesIsHeld(t *testing.T) {
	e := enginetest.New(t)
	unassigned := turn(queueFact)
	unassigned.Unassigned = true
	assert.Equal(t, judge.Hold, finish(t, e, unassigned).Verdict)
	assert.Contains(t, finish(t, e, unassigned).Reason, "already waits")
	assert.Empty(t, live(t, e))
}

func TestNoSecretReachesTheDisk(t *testing.T) {
	e := enginetest.New(t)
	samples := secretstest.Samples(7)
	for _, sample := range samples {
		leaky := turn("The root cause was that the deploy used " + sample.Text + " so it failed, because that had expired.")
		leaky.User = "why does it fail with\n" + sample.Text
		assert.NotContains(t, finish(t, e, leaky).Takeaway, sample.Secret)
	}
	require.NotEmpty(t, live(t, e))
	var disk []byte
	for _, database := range []string{e.Journal.Path(), e.Settings.Store.Path} {
		paths, err := filepath.Glob(database + "*")
		require.NoError(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			disk = append(disk, data...)
		}
	}
	text := string(disk)
	require.Contains(t, text, "[REDACTED:")
	for _, sample := range samples {
		middle := len(sample.Secret) / 2
		assert.Zero(t, strings.Count(text, sample.Secret[max(0, middle-10):min(len(sample.Secret), middle+10)]), sample.Kind)
	}
}

func TestANewRuleReplacesTheOldWhateverItOpensWith(t *testing.T) {
	e := enginetest.New(t)
	old := finish(t, e, autosave.Turn{User: "Always use pnpm for installs.", Assistant: "OK", Project: "shop"})
	fresh := finish(t, e, autosave.Turn{User: "From now on use yarn for installs.", Assistant: "OK", Project: "shop"})
	assert.Equal(t, judge.Save, fresh.Verdict)
	assert.Equal(t, fresh.ID, get(t, e, old.ID).SupersededBy())
}

func TestAFreeRewordingOfWhatWasForgottenIsNotSavedWithoutTheModel(t *testing.T) {
	e := enginetest.New(t)
	forget(t, e, get(t, e, finish(t, e, turn(queueFact)).ID))
	finish(t, e, turn("Kafka was ruled out in favour of NATS, because ZooKeeper would be too much operational work."))
	assert.Empty(t, live(t, e))
}
