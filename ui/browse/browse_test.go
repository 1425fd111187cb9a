package browse_test

import (
	"fmt"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/demo"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/uitest"
)

func TestFrames(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t)).Golden("empty")
	d.Stop()
	d = uitest.Start(t, uitest.Samples(t)).Golden("80x24")
	d.Resize(160, 40).Golden("wide").Resize(36, 10).Golden("tiny")
	d.Resize(80, 24).Press("/").Type("webhook sig").Golden("search")
}

func TestStartsOnTheProjectOnlyIfItHasMemories(t *testing.T) {
	e := uitest.Samples(t)
	e.Settings.Project = "StoreFront"
	uitest.Start(t, e).Shows("Memories in storefront").Lacks("Refund").Press("esc").Shows("Refund").Stop()
	e.Settings.Project = "elsewhere"
	uitest.Start(t, e).Lacks("Memories in").Shows("Refund")
}

func TestSidePanesCombine(t *testing.T) {
	e := uitest.Holding(t)
	for i, tags := range [][]string{{"project:a", "ci", "db"}, {"project:a", "ci"}, {"project:a", "db"}, {"project:b", "ci", "db"}, {"ci"}} {
		uitest.Add(t, e, memory.Memory{Content: fmt.Sprint("memory ", i), Tags: tags})
	}
	d := uitest.Start(t, e).Shows("1 of 5")
	d.Click("no project").Shows("1 of 1", "memory 4")
	d.Press("g", "j").Shows("Memories in a", "1 of 3")
	d.Press("tab", "j").Shows("Memories in a #ci", "1 of 2")
	d.Press("space", "j").Shows("#ci #db", "1 of 1", "memory 0")
	d.Press("enter", "esc").Shows("1 of 5")
}

func TestFiltersAreTypedOrChosen(t *testing.T) {
	d := uitest.Start(t, uitest.Samples(t))
	d.Press("/").Type("tag:webh").Shows("tag:webhooks").Press("tab").Type(" type:fix").Shows("1 of 1").On("Webhook signatures")
	d.Type(" before:soon").Shows("is not a date", "1 of 1")
	d.Press("esc", "f", "enter").Shows("/ is:pinned", "1 of 1").On("Refund calls")
	d.Press("f", "enter").Lacks("is:pinned")
	d.Press("f", "/").Type("author:codex").Press("enter").Shows("/ author:codex").Lacks("Refund calls")
	d.Press("esc", "s", "j", "enter").Shows("by use").On("The ledger is append-only")
}

func TestRoomsFilter(t *testing.T) {
	e := uitest.Holding(t, "outside")
	uitest.Add(t, e, memory.Memory{Content: "inside", Rooms: []string{"war room"}})
	uitest.Start(t, e).Press("f", "G", "enter").Shows(`room:"war room"`, "inside").Lacks("outside")
}

func TestSearchHighlightsAHalfTypedWordAndCountsNothing(t *testing.T) {
	e := uitest.Holding(t, "Deploys need a ticket", "The idempotency key is reused")
	e.Settings.Theme = "dark"
	d := uitest.Start(t, e).Press("/").Type("idempo").On("idempotency").Lacks("Deploys").Shows("keywords only")
	assert.Contains(t, d.Styled(), string(theme.New(true).Match)+"idempotency")
	for _, m := range uitest.Live(t, e) {
		assert.Zero(t, m.Use())
	}
}

func TestSearchGoesByMeaning(t *testing.T) {
	e := uitest.Clock(enginetest.WithModel(t))
	require.NoError(t, demo.Fill(t.Context(), e))
	uitest.Start(t, e).Press("/").Type("customer billed two times").On("Retries must reuse").Lacks("keywords only")
}

func TestLateAnswersAreDropped(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "apples are red", "pears are green")).Press("/")
	d.Reversed(func() {
		d.Type("apples").Press("ctrl+u").Type("pears")
	})
	d.On("pears are green").Lacks("apples")
}

func TestEverySearchResultIsReachable(t *testing.T) {
	var texts []string
	for i := range 120 {
		texts = append(texts, fmt.Sprint("walrus number ", i))
	}
	uitest.Start(t, uitest.Holding(t, texts...)).Press("/").Type("walrus").Press("enter").Shows("1 of 50+").Press("G", "G").Shows("120 of 120")
}

func TestLettersInTheBoxAreNoShortcuts(t *testing.T) {
	e := uitest.Holding(t, "one")
	d := uitest.Start(t, e).Press("/").Type("q d 2 ?").Shows("/ q d 2 ?")
	assert.False(t, d.Quit)
	assert.Len(t, uitest.Live(t, e), 1)
}

func TestAgentsSavesAppearWithoutMovingTheCursor(t *testing.T) {
	e := uitest.Holding(t, "first", "second")
	d := uitest.Start(t, e).Press("j")
	uitest.Add(t, e, memory.Memory{Content: "just saved"})
	d.Wait(2*time.Second).Shows("just saved", "3 of 3").On("second")
}

func TestMouse(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "first", "second", "third"))
	d.Click("third").On("third")
	d.Send(tea.MouseWheelMsg{X: 40, Y: 3, Button: tea.MouseWheelUp}).On("second")
	d.Click("forget").Shows("Forgot “second”")
	d.Click("Review").Shows("To review")
}

func TestMarkingAllOfASearchTakesWhatHoldsEveryWord(t *testing.T) {
	texts := []string{"a walrus alone", "tusks alone"}
	for i := range 120 {
		texts = append(texts, fmt.Sprint("walrus tusk number ", i))
	}
	e := uitest.Holding(t, texts...)
	d := uitest.Start(t, e).Press("/").Type("walrus tusks").Press("enter").Shows("1 of 50+")
	d.Burst("ctrl+a", "d").Settle().Shows("Forget 120 memories?", "Marked 120").Burst("y").Lacks("Marked 120").Settle().Shows("Nothing matches")
	assert.Len(t, uitest.Live(t, e), 2)
	d.Press("esc", "/").Type("walrus tusks").Press("enter", "ctrl+a").Shows("None holds every word", "2 marked")
	d.Press("ctrl+a").Lacks("2 marked")
}

func TestAProjectIsChosenByNameAndTheSearchStays(t *testing.T) {
	d := uitest.Start(t, uitest.Samples(t)).Press("/").Type("cache").Press("enter").Lacks("CDN")
	d.Press("P").On("paygate").Type("storef").Press("enter").Shows("/ cache", "› storefront", "CDN")
	d.Press("P", "g", "enter", "esc").Shows("╭ Memories ─")
}

func TestEnterTakesASuggestionThatWasPicked(t *testing.T) {
	e := uitest.Holding(t, "one")
	uitest.Add(t, e, memory.Memory{Content: "two", Tags: []string{"database", "datadog"}, CreatedAt: uitest.Epoch.AddDate(0, 0, -1)})
	d := uitest.Start(t, e).Press("t", "down", "enter", "enter")
	d.Press("t").Type("data").Press("down", "enter", "enter").Press("t").Type("dat").Press("enter")
	assert.Equal(t, []string{"database", "datadog", "dat"}, uitest.Live(t, e)[0].Tags)
}

func TestAMenuPrefersTheNameThatWasTypedWhole(t *testing.T) {
	e := uitest.Holding(t)
	for i, project := range []string{"api-v2", "api-v2", "api"} {
		uitest.Add(t, e, memory.Memory{Content: fmt.Sprint("memory ", i), Tags: []string{"project:" + project}})
	}
	uitest.Start(t, e).Press("P").Type("api").Press("enter").Shows("Memories in api ─")
}
