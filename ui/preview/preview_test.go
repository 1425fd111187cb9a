package preview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/boot"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/memory"
	"tilik/ui/uitest"
)

const question = "Why does the webhook signature check fail on the raw body?"

func copied(d *uitest.Driver) string { return fmt.Sprint(d.Press("y").Sent[len(d.Sent)-1]) }

func TestFrames(t *testing.T) {
	e := uitest.Holding(t)
	uitest.Add(t, e, memory.Memory{ID: "01900000-0000-7000-8000-00000000cafe", Content: "Webhook signatures are computed over the raw body.", Tags: []string{"trigger:webhook"}})
	d := uitest.Start(t, e).Press("2").Golden("empty").Type("Are webhook signatures computed over the raw body?").Press("enter").Golden("80x24")
	d.Resize(36, 12).Golden("tiny")
}

func TestShowsTheBytesThatTheHookInjectsAndLeavesNoTrace(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // so that the machine's own clipboard stays as it is
	e := uitest.Samples(t)
	before := uitest.Live(t, e)
	logged, err := e.Journal.Recalls(t.Context(), journal.RecallQuery{})
	require.NoError(t, err)

	d := uitest.Start(t, e).Press("2").Type(question).Press("enter").On("✓ Webhook signatures").Shows("of 4,000 bytes")
	block := copied(d.Press("tab"))
	briefing := copied(d.Press("b").Shows("Briefing in paygate"))

	assert.Equal(t, before, uitest.Live(t, e))
	after, err := e.Journal.Recalls(t.Context(), journal.RecallQuery{})
	require.NoError(t, err)
	assert.Equal(t, logged, after)

	briefed, err := boot.Preview(t.Context(), e, "paygate")
	require.NoError(t, err)
	assert.Equal(t, briefed.Block, briefing)
	hook := e.As(journal.Actor{Name: "pi", Role: journal.Automatic, Conversation: "new"})
	injected, err := recall.Inject(t.Context(), hook, recall.Request{Prompt: question, Project: "paygate"})
	require.NoError(t, err)
	assert.Equal(t, injected.Block, block)
}

func TestATriggerBringsADroppedMemory(t *testing.T) {
	e := uitest.Holding(t, "Webhook signatures fail the check without the raw body", "Lunch orders reach the canteen by webhook")
	e.Settings.Recall.Limit = 1
	d := uitest.Start(t, e).Press("2").Type(question).Press("enter", "j").On("✗ Lunch orders")
	d.Press("enter").Shows("Dropped", "Matched    webhook").Press("a").Type("web").Press("tab", "enter", "esc").On("✓ Lunch orders")
	d.Press("d").Lacks("✓ Lunch orders")
}

func TestAPasteStartsAPromptFromAnyPane(t *testing.T) {
	uitest.Start(t, uitest.Holding(t, "one")).Press("2", "esc", "b").Paste("zebra crossing").Shows("│ zebra crossing", "recall stays quiet")
}

func TestTheProjectCanBeChosen(t *testing.T) {
	d := uitest.Start(t, uitest.Samples(t)).Press("2").Type("The checkout Playwright test is flaky").Press("enter", "P", "/").Type("store").Press("enter")
	d.Shows("Prompt in storefront").On("✓ The checkout Playwright")
}

func TestDigitsPassThroughOnlyUntilTypingBegins(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "one")).Press("2", "3").Shows("To review")
	d.Press("2").Type("error 404").Shows("error 404")
}

func TestALongPasteIsWeighedWhole(t *testing.T) {
	d := uitest.Start(t, uitest.Samples(t)).Press("2").Paste(strings.Repeat("at 0x1f ok\n", 2000)).Shows("22,000 bytes of prompt")
	d.Type("run the migration").Shows("✓ Running a migration").Press("ctrl+x").Lacks("bytes of prompt", "✓")
}
