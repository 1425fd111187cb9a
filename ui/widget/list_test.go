package widget

import (
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/keymap"
	"tilik/theme"
)

func letters(items string) *List[string] {
	l := &List[string]{
		ID:       func(s string) string { return s },
		Row:      func(s string, _ int) []string { return []string{s} },
		Markable: true,
	}
	l.SetItems(strings.Split(items, ""))
	return l
}

func press(t *testing.T, l *List[string], keys ...string) {
	t.Helper()
	for _, key := range keys {
		action, ok := keymap.Map{}.Find(l.Actions(), key)
		require.True(t, ok, key)
		action.Run()
	}
}

func drawn(l *List[string], height int) string {
	lines, _ := l.Draw(theme.Mono(), 4, height, true)
	return strings.ReplaceAll(ansi.Strip(strings.Join(lines, "|")), " ", "")
}

func TestCursorKeepsItsItemAndItsLine(t *testing.T) {
	l := letters("abcdefgh")
	l.Move(5)
	require.Equal(t, "d|e|▌f", drawn(l, 3))
	l.SetItems(strings.Split("xyzabcdefgh", ""))
	assert.Equal(t, "d|e|▌f", drawn(l, 3))
}

func TestCursorGoesToTheNextRowThatRemains(t *testing.T) {
	l := letters("abcdef")
	l.Move(2)
	l.SetItems(strings.Split("ef", ""))
	assert.Equal(t, []string{"e"}, l.Selection())
	l.SetItems(nil)
	assert.Empty(t, l.Selection())
}

func TestMarksAndRanges(t *testing.T) {
	l := letters("abcdef")
	press(t, l, "space", "j", "v", "j", "j")
	assert.Equal(t, []string{"a", "c", "d", "e"}, l.Selection())
	assert.Equal(t, "4 marked · 5 of 6", l.Position())
	press(t, l, "k", "v", "G")
	assert.Equal(t, []string{"a", "c", "d"}, l.Selection())
	press(t, l, "esc")
	assert.Equal(t, []string{"f"}, l.Selection())
}

func TestMarksNeverCoverHiddenOrNewRows(t *testing.T) {
	l := letters("abc")
	press(t, l, "ctrl+a")
	l.SetItems(strings.Split("xab", ""))
	l.SetItems(strings.Split("xabc", ""))
	assert.Equal(t, []string{"a", "b"}, l.Selection())
}

func TestRowsThatArriveInsideARangeAreNotMarked(t *testing.T) {
	l := letters("abc")
	press(t, l, "v", "j", "j")
	l.SetItems(strings.Split("axbc", ""))
	assert.Equal(t, []string{"a", "b", "c"}, l.Selection())
}

func TestOnlyRowsInViewAreDrawn(t *testing.T) {
	rows := 0
	l := List[int]{ID: strconv.Itoa, Row: func(int, int) []string { rows++; return nil }}
	l.SetItems(make([]int, 100_000))
	l.Move(50_000)
	l.Draw(theme.Mono(), 40, 20, true)
	assert.Equal(t, 20, rows)
}
