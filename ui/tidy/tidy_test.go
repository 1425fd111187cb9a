package tidy_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/ui/uitest"
)

var token = "ghp_" + strings.Repeat("a1B2c3", 6)

// untidy writes as another tool would. The last text is the newest.
func untidy(t *testing.T, texts ...string) *engine.Engine {
	e := uitest.Clock(enginetest.New(t))
	for i, text := range texts {
		_, err := e.Store.Add(t.Context(), memory.Memory{
			ID: "0000000" + string(rune('a'+i)), Content: text, Tags: []string{"project:shop", "t" + string(rune('a'+i))},
			Namespace: memory.DefaultNamespace, Type: memory.DefaultType, CreatedAt: uitest.Epoch.AddDate(0, 0, i-len(texts)),
		}, memory.KeepTwin)
		require.NoError(t, err)
	}
	return e
}

func live(t *testing.T, e *engine.Engine) (texts []string) {
	memories, err := e.List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	for _, m := range memories {
		texts = append(texts, m.Content)
	}
	return texts
}

var mixed = []string{
	"The pool holds 10 connections.", "The pool holds 20 connections.",
	"Backups are taken every night 🌙.", "Backups get taken every night", "バックアップは毎晩取る。", "バックアップは毎晩取る。", "バックアップは毎晩取る。",
	"Done! Let me know if you need anything else.", "Push with " + token + " \x1b[31mfrom CI.",
}

func TestFramesFitEveryWindow(t *testing.T) {
	app := uitest.Start(t, untidy(t, mixed...)).Press("4").Lacks(token).Golden("secret")
	app.Press("j").Golden("conflict").Resize(170, 30).Press("j").Golden("wide").Resize(40, 12).Golden("tiny")
	for _, size := range [][2]int{{20, 6}, {63, 15}, {64, 16}, {149, 8}, {300, 70}} {
		for range 3 {
			app.Resize(size[0], size[1]).Press("tab").Frame()
		}
	}
}

func TestAConflictIsSettledEitherWay(t *testing.T) {
	e := untidy(t, mixed[:2]...)
	app := uitest.Start(t, e).Press("4").On("20 connections").Press("d").Shows("accepts the suggestion")
	app.Press("a").Shows("Kept 0000000b, which supersedes 0000000a", "Nothing to prune")
	assert.Equal(t, mixed[1:2], live(t, e))

	app.Press("u").Wait(time.Second).Press("s").On("10 connections").Wait(time.Minute).On("10 connections").Press("a")
	assert.Equal(t, mixed[:1], live(t, e))
}

func TestAWinnersOtherConflictStaysUnderTheCursor(t *testing.T) {
	e := untidy(t, mixed[0], mixed[1], "The pool holds 30 connections.", mixed[7])
	uitest.Start(t, e).Press("4").Press("a").Press("a")
	assert.Contains(t, live(t, e), mixed[7])
	assert.Len(t, live(t, e), 2)
}

func TestUncertainOnesAreLeftOutOfABulkAccept(t *testing.T) {
	limits := []string{"Passwords must be at least 12 characters long.", "Passwords must be at most 64 characters long."}
	e := untidy(t, append(limits, mixed[:2]...)...)
	uitest.Start(t, e).Press("4").Press("ctrl+a").Press("a").Shows("1 uncertain one is left").Press("y")
	assert.ElementsMatch(t, append(limits, mixed[1]), live(t, e))
}

func TestADismissalLastsAndCanBeUndone(t *testing.T) {
	e := untidy(t, mixed[:2]...)
	uitest.Start(t, e).Press("4", "x").Shows("Dismissed 1 suggestion", "Nothing to prune").Stop()
	uitest.Start(t, e).Press("4").Shows("Nothing to prune").Press("u").Wait(time.Second).On("20 connections")
	assert.Len(t, live(t, e), 2)
}

func TestEverythingIsAcceptedAndUndoneAtOnce(t *testing.T) {
	e := untidy(t, mixed...)
	app := uitest.Start(t, e).Press("4", "ctrl+a", "a").Shows("Accept 4 suggestions?", "Duplicates (2)", "Secrets are left")
	app.Press("enter")
	require.Len(t, live(t, e), len(mixed), "Enter says no")

	app.Press("a", "y").Shows("Forgot 5 memories")
	assert.Len(t, live(t, e), 4)
	app.Press("u")
	assert.Len(t, live(t, e), len(mixed))
}

func TestAWholeGroupIsAcceptedFromItsRow(t *testing.T) {
	e := untidy(t, mixed...)
	uitest.Start(t, e).Press("4").Click("Duplicates").Lacks("pool holds").Press("a", "y").Shows("Forgot 3 memories", "Nothing in this group")
}

func TestMaskingAsksFirst(t *testing.T) {
	e := untidy(t, mixed[8])
	app := uitest.Start(t, e).Press("4", "a").Shows("cannot be undone", "transcripts")
	require.Contains(t, live(t, e)[0], token)
	app.Press("y").Shows("Masked the secrets in 1 memory", "Nothing to prune")
	assert.NotContains(t, live(t, e)[0], token)
}

func TestTheTabCountsSuggestionsUnasked(t *testing.T) {
	uitest.Start(t, untidy(t, mixed...)).Resize(120, 24).Wait(time.Second).Shows("Prune (5)")
}

func TestSuggestionsAreNarrowedByWords(t *testing.T) {
	e := untidy(t, "The pool holds 10 connections.", "The pool holds 20 connections.", "Icons are 16 px wide.", "Icons are 24 px wide.")
	d := uitest.Start(t, e).Press("4").Shows("1 of 2").Press("/").Type("icons").Shows("1 of 1").Lacks("The pool")
	d.Press("enter", "h", "a", "enter").Shows("No row holds").Press("esc").On("The pool")
	assert.Len(t, live(t, e), 3)
}
