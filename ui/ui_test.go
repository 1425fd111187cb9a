package ui_test

import (
	"image/color"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/failures"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/engine/secrets/secretstest"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui"
	"tilik/ui/uitest"
)

func TestHelpListsTheKeysAndRunsThem(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "one")).Press("?").Shows("Keys in Browse", "Search by meaning")
	d.Press("/").Type("out of the trash").Press("enter").Shows("It is not in the trash")
	d.Press("ctrl+u").Type("pin or unpin").Press("enter").Shows("Pinned “one”")
}

func TestReboundKeysWorkAndShowEverywhere(t *testing.T) {
	e := uitest.Holding(t, "one", "two")
	e.Settings.Keys = map[string][]string{"forget": {"f9", "ж"}, "undo": {"ю"}}
	d := uitest.Start(t, e).Press("d").Shows("f9 forget", "1 of 2")
	d.Press("ж").Shows("ю undoes it").Press("ю").Shows("1 of 2")
}

func TestAWrongConfigIsRefusedBeforeTheScreenOpens(t *testing.T) {
	e := uitest.Holding(t)
	e.Settings.Keys = map[string][]string{"forget": {"j"}}
	_, err := ui.New(t.Context(), &app.App{Engine: e}, time.UTC)
	assert.ErrorContains(t, err, `"j" is bound to both down and forget`)
}

func TestThemeFollowsTheTerminalUnlessItIsSet(t *testing.T) {
	white := tea.BackgroundColorMsg{Color: color.White}
	e := uitest.Holding(t, "one")
	t.Setenv("COLORFGBG", "0;15")
	assert.Contains(t, uitest.Start(t, e).Styled(), theme.New(false).Accent)
	t.Setenv("COLORFGBG", "15;0")
	d := uitest.Start(t, e)
	assert.Contains(t, d.Styled(), theme.New(true).Accent)
	assert.Contains(t, d.Send(white).Styled(), theme.New(false).Accent)
	d.Stop()

	e.Settings.Theme = "dark"
	assert.Contains(t, uitest.Start(t, e).Send(white).Styled(), theme.New(true).Accent)
}

func TestWithoutColourShapesShowTheFocus(t *testing.T) {
	d := uitest.Start(t, uitest.Samples(t)).Mono().Shows("┏ Memories").Press("enter").Shows("┏ decision", "╭ Memories")
	assert.NotContains(t, d.Styled(), "38;")
}

func TestQuitWaitsForAWrite(t *testing.T) {
	e := uitest.Holding(t, "one")
	d := uitest.Start(t, e).Burst("p", "q").Settle()
	assert.True(t, d.Quit)
	assert.True(t, uitest.Live(t, e)[0].Pinned)
}

const hostile = "\x1b]0;title\a\x1b[2J\x1b[?1049l\u202e\u2066\u009b31m\r&#27;[5m"

// awkward holds wide characters, escape sequences and a secret in every field, as other tools might have stored them.
func awkward(t testing.TB) (*engine.Engine, string) {
	e, secret := uitest.Holding(t), secretstest.Samples(1)[0]
	wide := "記憶の確認 👩‍💻 ❤️ é 한국어 "
	text := wide + hostile + " " + secret.Text
	for i, content := range []string{text, "# " + strings.Repeat(wide, 30) + "\n```go\n\t" + text + "\n```\n| " + wide + " | b |\n|-|-|\n| 1 | 2 |"} {
		m := memory.Memory{
			ID: memory.NewID(), Content: content, Namespace: wide + "\u202e", Type: "記憶\u202e", Author: text, Source: text, Rooms: []string{wide + "\u202e"},
			Tags: []string{"project:" + wide + "\u202e", memory.AutoSaveTag, "\u2066" + secret.Secret, "trigger:check"}, Pinned: i == 0, Importance: 0.5,
		}
		m.Metadata = m.Metadata.With(memory.KeyWhen, text).With("k"+hostile, text).With(memory.KeyAgent, text)
		stored, err := e.Store.Add(t.Context(), m, memory.KeepTwin)
		require.NoError(t, err)
		agent := e.As(journal.Actor{Name: hostile + wide, Role: journal.Agent})
		if i == 1 {
			_, err = agent.Commit(t.Context(), engine.Each("edit "+hostile+" {}", []memory.Memory{stored}, func(m *memory.Memory) { m.Content += hostile }))
			require.NoError(t, err)
		}
		_, err = recall.Inject(t.Context(), agent, recall.Request{Prompt: "check " + text, Project: m.Project()})
		require.NoError(t, err)
		e.Settings.Project = m.Project()
	}
	_, err := autosave.AfterTurn(t.Context(), e, autosave.Turn{User: "From now on, always use " + text, Assistant: text, Agent: hostile})
	require.NoError(t, err)
	require.NoError(t, failures.Record(e.Settings.Paths.Data, failures.Failure{At: uitest.Epoch, Agent: hostile, During: hostile, Message: text}))
	return e, secret.Secret
}

var style = regexp.MustCompile("\x1b\\[[0-9;:]*m")

// TestAnyKeysInAnyWindow also checks, through Frame, that each frame fills its window exactly.
func TestAnyKeysInAnyWindow(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // so that the machine's own clipboard stays as it is
	t.Setenv("HOME", t.TempDir()) // and its transcripts unread
	keys := []string{"j", "k", "tab", "enter", "esc", "esc", "esc", "]", "]"}
	for _, group := range keymap.Groups() {
		for _, binding := range group.Bindings {
			if key := (keymap.Map{}).Keys(binding)[0]; binding != keymap.Learn && binding != keymap.Quit {
				keys = append(keys, key)
			}
		}
	}
	for seed := range 8 {
		e, secret := awkward(t)
		d := uitest.Start(t, e)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for i := range 250 {
			if i%10 == 0 {
				d.Resize(1+random.IntN(150), 1+random.IntN(45))
			}
			frame := d.Press(keys[random.IntN(len(keys))]).Frame()
			require.NotContains(t, frame, secret[:12])
			require.NotRegexp(t, "[\x00-\x09\x0b-\x1f\u0080-\u009f\u202a-\u202e\u2066-\u2069]", style.ReplaceAllString(d.Styled(), ""))
			require.NotContains(t, d.Styled(), "\x1b[5m")
			if d.Quit { // chosen in the help
				d.Stop()
				d = uitest.Start(t, e)
			}
		}
		d.Stop()
	}
}

func TestHelpHasSectionsAndIsNarrowedByTyping(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "one", "two")).Press("?").Golden("help").Press("k").On("Search by meaning")
	d.Press("j", "j", "j", "j", "j").On("Edit in the form").Press("k").On("Show the trash").Click("Selected memories").On("Show the trash")
	d.Type("undo").On("Undo your last").Lacks("Search by").Press("esc").Shows("Search by")
	d.Press("d").On("Move to the trash").Press("enter").Shows("Forgot “one”")
}

func TestAKeyThatDoesNothingSaysSo(t *testing.T) {
	uitest.Start(t, uitest.Holding(t, "one")).Press("z").Shows("z does nothing here. ? lists the keys").Press("j").Lacks("does nothing")
}

func TestTheFooterKeepsTheMainKeysAndFillsAWideWindow(t *testing.T) {
	d := uitest.Start(t, uitest.Holding(t, "one")).Press("/").Type("one").Press("enter").Shows("d forget", "? keys").Lacks("q quit")
	d.Resize(200, 30).Shows("q quit", "o organise", "H history", "T trash")
}

func TestDialogsAnswerTheMouse(t *testing.T) {
	e := uitest.Holding(t, "one", "two")
	d := uitest.Start(t, e).Press("f").Shows("Never injected").Click("Namespaces").Lacks("Never injected")
	d.Press("n").Type("words").Click("Browse").Shows("brings the draft back")
	d.Press("ctrl+a", "d").Click("n no").Lacks("Forget 2")
	require.Len(t, uitest.Live(t, e), 2)
	d.Press("d").Click("y yes").Shows("Forgot 2 memories")
}

func TestALongMessageGetsABox(t *testing.T) {
	uitest.Start(t, uitest.Holding(t, "one")).Resize(50, 12).Press("A").Golden("long-message")
}

func TestAMessageLeavesNoScrapOfALabel(t *testing.T) {
	uitest.Start(t, uitest.Holding(t, "one", "two")).Resize(60, 12).Press("space", "z").Shows("lists the keys ──────").Lacks("rked")
}
