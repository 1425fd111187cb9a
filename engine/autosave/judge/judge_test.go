package judge_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/autosave/judge"
	"tilik/engine/block"
	"tilik/engine/secrets"
)

const finding = "Root cause: the retry loop made a new idempotency key on every attempt, so the provider charged each retry."

const longReply = `You're absolutely right! Let me look at the logs first.Now I see it. 🎉

## Root cause

The export timed out because **the query had no index** on [orders.closed_at](/home/dev/shop/db/schema.sql:12), so Postgres scanned 40M rows.
The planner can't use ` + "`idx_orders_state`" + ` for it, since that index starts with another column.

## The fix

- Added ` + "`idx_orders_closed_at`" + ` in migration ` + "`0042`" + `, which must run with ` + "`CONCURRENTLY`" + ` or it locks the table.
- [x] Update the changelog

` + "```sql\nSELECT id\nFROM orders\nWHERE closed_at > now()\nORDER BY id\nLIMIT 10;\n```" + `

| Check | Result |
|---|---|
| Export | 3 s |

All 142 tests pass. Want me to open a PR?

::git-commit{cwd="/home/dev/shop"}`

func shortTurns(t testing.TB) []judge.Example {
	file, err := os.Open("testdata/short.jsonl")
	require.NoError(t, err)
	defer file.Close()
	examples, err := judge.ReadExamples(file)
	require.NoError(t, err)
	return examples
}

func TestShortTurnsThatTheWeightsHaveNotSeen(t *testing.T) {
	figures, _ := judge.CrossValidate(shortTurns(t))
	assert.GreaterOrEqual(t, figures.Precision, 0.95)
	assert.GreaterOrEqual(t, figures.Saved, 0.85)
	assert.GreaterOrEqual(t, figures.SavedOrHeld, 0.95)
	assert.GreaterOrEqual(t, figures.RightType, 0.8)
	assert.Equal(t, 1.0, figures.Complete)
}

func TestAPlainStatementIsSavedUnderItsType(t *testing.T) {
	for reply, kind := range map[string]string{
		"The metrics exporter listens on port 9464.":                                          "config",
		"We settled on Caddy because it renews certificates itself.":                          "decision",
		"The root cause was an unclosed cursor, which kept the table locked.":                 "fix",
		"Invoices are stored in the ledger service, and the API only reads from its replica.": "architecture",
	} {
		j := judge.Judge("", reply, nil)
		assert.Equal(t, []string{string(judge.Save), kind, reply}, []string{string(j.Verdict), j.Type, j.Takeaway})
	}
}

func TestAGuessIsHeld(t *testing.T) {
	const asked, cause = "why does the export fail?", " an unclosed cursor in `export.go`, because that keeps the `orders` table locked."
	assert.Equal(t, judge.Save, judge.Judge(asked, "The root cause is"+cause, nil).Verdict)
	assert.Equal(t, judge.Hold, judge.Judge(asked, "The root cause might be"+cause, nil).Verdict)
}

func TestATakeawayKeepsTheFindingAndDropsTheRest(t *testing.T) {
	j := judge.Judge("why does the nightly export time out?", longReply, nil)
	assert.Equal(t, judge.Save, j.Verdict)
	assert.Equal(t, "fix", j.Type)
	for _, kept := range []string{"because the query had no index on orders.closed_at, so", "`idx_orders_closed_at`", "`CONCURRENTLY`"} {
		assert.Contains(t, j.Takeaway, kept)
	}
	for _, dropped := range []string{"right", "Let me", "🎉", "**", "#", "/home/dev", "changelog", "SELECT", "|", "142", "PR", "::git"} {
		assert.NotContains(t, j.Takeaway, dropped)
	}
	windows := judge.Judge("\uFEFFwhy does the nightly export time out?\r\n", strings.ReplaceAll(longReply, "\n", "\r\n"), nil)
	assert.Equal(t, j, windows)
}

func TestAPreferenceIsInTheUsersWords(t *testing.T) {
	j := judge.Judge("Fix the header. From now on use pnpm, because the lockfile is pnpm's. Is the build green?", "Understood! I'll use pnpm.", nil)
	assert.Equal(t, "From now on use pnpm, because the lockfile is pnpm's.", j.Takeaway)
	assert.Equal(t, "preference", j.Type)

	pasted := "Implement this plan.\n" + strings.Repeat("The handler reads the order and writes the invoice. ", 20) + "Never log the body."
	assert.Equal(t, judge.Skip, judge.Judge(pasted, "Done.", nil).Verdict)
}

func TestWrappersAreNotPartOfTheTurn(t *testing.T) {
	for _, wrapped := range []string{
		"<system-reminder>\nAlways use tabs. " + finding + "\n</system-reminder>",
		"<environment_context>" + finding + "</environment_context>",
		"<memories>\n- " + finding + "\n</memories>",
		block.Wrap("- Always use tabs. " + finding + "\n"),
	} {
		j := judge.Judge(wrapped+"\nhi", wrapped+"\nHello!", nil)
		assert.Equal(t, judge.Skip, j.Verdict)
		assert.Equal(t, "hi", j.User.Text)
		assert.Equal(t, "Hello!", j.Assistant.Text)
	}
	const mention = "Strip `<system-reminder>` and `</system-reminder>` from <b>prompts</b>."
	assert.Equal(t, mention, judge.Clean(mention))
}

func TestAReplyThatContradictsAnInjectionIsNoEcho(t *testing.T) {
	injected := []string{"We decided to use npm for the web app because CI caches it."}
	assert.Equal(t, judge.Skip, judge.Judge("", injected[0], injected).Verdict)
	assert.Equal(t, judge.Save, judge.Judge("", "We decided to use pnpm for the web app because CI caches it.", injected).Verdict)
}

func TestAHugeReplyKeepsItsEnds(t *testing.T) {
	j := judge.Judge("why are refunds charged twice?", "First line.\n"+strings.Repeat("compiling\n", 500_000)+finding, nil)
	assert.Contains(t, j.Takeaway, "idempotency key")
	assert.True(t, strings.HasPrefix(j.Assistant.Text, "First line."))
	assert.Less(t, len(j.Assistant.Text), 20_000)
}

func TestASecretThatOnlyTheTakeawayRevealsIsMaskedInTheTurnToo(t *testing.T) {
	value := "Otter" + "4821!b"
	j := judge.Judge("", "The login failed because of the old password: ["+value+"](vault.md)", nil)
	assert.Contains(t, j.Takeaway, "[REDACTED:password]")
	assert.NotContains(t, j.Takeaway+j.Assistant.Text, value)
}

func TestJunk(t *testing.T) {
	for text, want := range map[string]bool{
		"Done.": true, "All 142 tests pass.": true, "You're absolutely right!": true, "Let me check the config file.": true,
		"Committed as `abc1234`.": true, "<system-reminder>Be brief.</system-reminder>": true, block.Wrap("- " + finding + "\n"): true,
		"Use tabs.": false, "No mocks": false, "数据库使用 WAL 模式": false, "All tests must pass before merging.": false,
		"Good defaults live in config/base.yaml": false, "Done. " + finding: false,
	} {
		reason, isJunk := judge.Junk(text)
		assert.Equal(t, want, isJunk, text)
		assert.Equal(t, want, reason != "", text)
	}
}

func TestFittingLearnsEachFeatureInItsDirection(t *testing.T) {
	model := judge.Fit(shortTurns(t))
	assert.Positive(t, model.Turn["cause"])
	assert.Negative(t, model.Turn["edit"])
	assert.Negative(t, model.Brief["edit"])
	assert.Positive(t, model.Kind["config"]["setting"])

	_, err := judge.ReadExamples(strings.NewReader(`{"source":"one","save":true}`))
	assert.ErrorContains(t, err, "fitting needs 3")
}

func FuzzJudge(f *testing.F) {
	f.Add("why does it fail?", longReply)
	f.Add("Always use `pnpm`:\n- for installs", "> 1. **a** (`b`): [c](d.e)\n```\nx\n")
	f.Add("为什么？", strings.Repeat("因为连接池太小，", 90)+"。"+finding)
	f.Fuzz(func(t *testing.T, user, assistant string) { checkAnyTurn(t, user, assistant) })
}

func TestAnyMixOfMarkdownGivesASoundTakeaway(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", " ", " ", ". ", ": ", "? ", "`", "`", "```", "\n```\n", "**", "*", "# ", "\n## ", "\n- ", "\n1. ", "> ", "|", " | ", "---", "(", " (", ")", "[", "](a.b)", " — ", ", ",
		"Root cause", "because the cache is stale", "From now on", "use pnpm", "This", "Done", "Let me", "password", "=", "Tr0ub4dor", "<think>", "</think>", "连接池。", "🎉", "\xff",
		"the worker must drain its queue before the lease on `jobs.lock` runs out", strings.Repeat("long ", 70), strings.Repeat("x", 300),
	}
	source := rand.New(rand.NewPCG(1, 2))
	mix := func(most int) string {
		var text strings.Builder
		for range source.IntN(most) {
			text.WriteString(pieces[source.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 2000 {
		checkAnyTurn(t, mix(15), mix(60))
	}
}

func checkAnyTurn(t *testing.T, user, assistant string) {
	j := judge.Judge(user, assistant, []string{finding})
	require.True(t, utf8.ValidString(j.Takeaway))
	require.LessOrEqual(t, utf8.RuneCountInString(j.Takeaway), judge.MaxTakeaway, j.Takeaway)
	require.Zero(t, strings.Count(j.Takeaway, "`")%2, "inline code is not closed in %q", j.Takeaway)
	require.Empty(t, secrets.Find(j.Takeaway), j.Takeaway)
	require.True(t, j.Verdict == judge.Skip || strings.TrimSpace(j.Takeaway) != "")
	for _, passage := range []judge.Passage{j.User, j.Assistant} {
		end := 0
		for _, span := range passage.Chosen {
			require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(passage.Text))
			end = span.End
		}
	}
	judge.Junk(assistant)
	judge.Note(assistant)
}

func BenchmarkJudge(b *testing.B) {
	for name, reply := range map[string]string{"usual": longReply, "long": strings.Repeat(longReply+"\n", 40), "fragments": strings.Repeat("- `ab` cd\n", 3000)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(reply)))
			for b.Loop() {
				judge.Judge("why does the nightly export time out?", reply, nil)
			}
		})
	}
}
