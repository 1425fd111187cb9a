package autosave_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/internal/testenv/enginetest"
)

func TestAnotherDecisionReplacesNothing(t *testing.T) {
	e := enginetest.New(t)
	first := finish(t, e, turn("We decided to use SQLite instead of Postgres for the desktop app, because users should not have to install a server."))
	second := finish(t, e, turn("We decided to use Tauri instead of Electron for the desktop app, because the installer must stay small."))
	assert.Equal(t, judge.Save, second.Verdict)
	assert.Empty(t, get(t, e, first.ID).SupersededBy())
}

func TestAShorterRepeatIsFoldedButNotAFullerOne(t *testing.T) {
	const fuller = queueFact + " The cluster has 3 nodes in each region, and JetStream keeps the order events for 14 days so that consumers can replay them."
	e := enginetest.New(t)
	finish(t, e, turn(queueFact))
	assert.NotEqual(t, judge.Skip, finish(t, e, turn(fuller)).Verdict)

	e = enginetest.New(t)
	first := finish(t, e, turn(fuller))
	assert.Contains(t, first.Takeaway, "JetStream")
	assert.Equal(t, first.ID, finish(t, e, turn(queueFact)).ID)
}

func TestAForgottenRuleDoesNotHoldUpOthers(t *testing.T) {
	e := enginetest.WithModel(t)
	rule := func(text string) autosave.Outcome {
		return finish(t, e, autosave.Turn{User: text, Assistant: "OK", Project: "shop"})
	}
	forget(t, e, get(t, e, rule("Always use pnpm for installs.").ID))
	assert.Equal(t, judge.Save, rule("Always use vitest for tests.").Verdict)
	assert.Equal(t, judge.Skip, rule("From now on install packages with pnpm.").Verdict)
}
