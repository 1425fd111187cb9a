package judge_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tilik/engine/autosave/judge"
)

func TestATakeawayReadsAsProse(t *testing.T) {
	const cause = "The root cause is that `flush()` takes the queue lock twice."
	for name, c := range map[string]struct{ reply, want string }{
		"items that run on": {
			"The root cause is one of two:\n- the provider revoked the refresh token, or\n- two processes raced on the token cache.",
			"The root cause is one of two: the provider revoked the refresh token, or two processes raced on the token cache.",
		},
		"a list under its lead-in": {
			cause + " It needs these settings:\n- a pool of 20\n- a lease of 30 s",
			cause + " It needs these settings: a pool of 20; a lease of 30 s.",
		},
		"a lead-in whose code is too long to quote": {
			cause + "\n\nThe loop becomes:\n```go\n" + strings.Repeat("step()\n", 9) + "```",
			cause,
		},
		"a pronoun for what was left out": {cause + "\n\nWant me to add a watchdog? It would restart the stuck worker.", cause},
		"a connective to what was left out": {
			cause + "\n\nLet me check the callers. So the `drain()` path can deadlock too.",
			cause + " The `drain()` path can deadlock too.",
		},
		"what stands under a test report": {cause + "\n\n## Verification\n- The worker drains `jobs` in staging", cause},
		"a full stop within a quotation": {
			`The root cause is the banner "Saved. Please wait" hiding the form.`,
			`The root cause is the banner "Saved. Please wait" hiding the form.`,
		},
	} {
		assert.Equal(t, c.want, judge.Judge("", c.reply, nil).Takeaway, name)
	}
}

// aboutEachJob repeats a sentence until no takeaway can hold it all.
func aboutEachJob(sentence string) string {
	var text strings.Builder
	for _, job := range []string{"billing", "export", "cleanup", "digest", "reindex", "backup", "audit", "archive"} {
		text.WriteString(strings.ReplaceAll(sentence, "JOB", job))
	}
	return text.String()
}

func TestALongDiagnosisLeavesRoomForTheFix(t *testing.T) {
	reply := "## Root cause\n\nThe importer stalls because `readBatch` never releases its connection.\n" +
		aboutEachJob("The importer then waits on `readBatch` for the `JOB` table until its connection times out.\n")
	j := judge.Judge("", reply+"\n## Fix\n\nRows are now closed after each page.", nil)
	assert.Contains(t, j.Takeaway, "never releases its connection")
	assert.Contains(t, j.Takeaway, "Fix: Rows are now closed after each page.")
}

func TestThePromptIsQuotedOnlyWhereItNamesTheSubject(t *testing.T) {
	const reply = "The root cause was a ticker that was never stopped."
	assert.Equal(t, reply+"\nAsked: why does the mailer leak memory?", judge.Judge("why does the mailer leak memory?", reply, nil).Takeaway)
	assert.Equal(t, reply, judge.Judge("ok, go on", reply, nil).Takeaway)
}

func TestTheAnswerThatAReplyOpensWithIsKept(t *testing.T) {
	const answer = "One scheduler is enough for both regions."
	reply := answer + "\n\n" + aboutEachJob("The `JOB` job must hold its `JOB_lease` row, because a second run would repeat the work. ")
	assert.True(t, strings.HasPrefix(judge.Judge("", reply, nil).Takeaway, answer))
}

func TestAReplyThatIsMuchAboutItsSpeakerIsHeld(t *testing.T) {
	const finding = "The root cause is that the lease expires before the export ends."
	assert.Equal(t, judge.Save, judge.Judge("", finding, nil).Verdict)
	musing := " The cause escaped my notice because the logs rotate. The reason I overlooked the lease is its name. The problem is my habit of trusting dashboards."
	assert.Equal(t, judge.Hold, judge.Judge("", finding+musing, nil).Verdict)
}
