package autosave_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/internal/testenv/enginetest"
)

func said(text string) autosave.Turn {
	return autosave.Turn{User: text, Assistant: "Got it.", Project: "shop"}
}

func TestACorrectionCountsHoweverItOpens(t *testing.T) {
	for _, correction := range []string{
		"No, the staging database listens on port 5433.",
		"Actually, the staging database listens on port 5433.",
		"Actually the staging database moved to port 5433.",
		"Correction: the staging database listens on port 5433, not 5432.",
	} {
		e := enginetest.New(t)
		old := finish(t, e, said("The staging database listens on port 5432."))
		corrected := finish(t, e, said(correction))
		assert.Regexp(t, "^The staging database", corrected.Takeaway)
		assert.Equal(t, judge.Save, corrected.Verdict, correction)
		assert.Equal(t, corrected.ID, get(t, e, old.ID).SupersededBy(), correction)
	}
}

func TestCorrectingOneRuleOfTwoHidesNeither(t *testing.T) {
	e := enginetest.New(t)
	both := finish(t, e, said("Always use tabs for indentation. Never push to main."))
	assert.Equal(t, judge.Save, finish(t, e, said("Always use spaces for indentation.")).Verdict)
	assert.Empty(t, get(t, e, both.ID).SupersededBy())
}

func TestARuleKeepsItsLimits(t *testing.T) {
	const rule = "Never run migrations on production. Except the ones in db/hotfix, those are fine."
	assert.Equal(t, rule, judge.Judge(rule, "OK.", nil).Takeaway)
	assert.Equal(t, judge.Hold, judge.Judge("Don't ever use mocks here. Just for this one test though.", "OK.", nil).Verdict)

	const markup = "Always wrap icons in <image> and close them with </image> in the SVG sprite."
	assert.Equal(t, markup, judge.Judge(markup, "OK.", nil).Takeaway)
}

func TestARuleInThePromptLeavesRoomForTheFix(t *testing.T) {
	takeaway := judge.Judge("The checkout test is flaky, fix it. Always run the linter before you finish.",
		"The root cause was a race between the cart cache and the price refresh: the cache was read before the refresh committed. "+
			"The fix is to take the cart lock in refreshPrices, because both paths write the same row.", nil).Takeaway
	assert.Contains(t, takeaway, "run the linter")
	assert.Contains(t, takeaway, "cart lock")
}

func TestAFindingOnAnInjectedTopicIsNoEcho(t *testing.T) {
	injected := []string{"The orders service writes events to the outbox table."}
	j := judge.Judge("why do the orders service events arrive twice?", "The root cause is that the orders service writes events to the outbox table "+
		"outside the transaction. The fix is to write outbox events inside the orders transaction.", injected)
	assert.Equal(t, judge.Save, j.Verdict)

	echo := judge.Judge("", injected[0], injected)
	assert.Equal(t, []string{string(judge.Skip), injected[0]}, []string{string(echo.Verdict), echo.Takeaway}, "it can be rescued")
}
