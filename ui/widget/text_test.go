package widget

import (
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"

	"tilik/engine/safe"
	"tilik/theme"
)

const wide = "日本語の記憶 👩‍💻 é and a-very-long-word-that-has-no-place-to-break 한국어"

func TestNothingExceedsItsWidth(t *testing.T) {
	th := theme.New(true)
	for width := 8; width < 50; width++ {
		frame := Frame{Title: wide, Note: wide, Foot: wide}.Draw(th, width, 5, []string{wide, th.Bad.Render(wide)})
		Overlay(frame, []string{"ab", "cd"}, width/2, 1)
		for _, line := range append(frame, Fit(wide, width), Ends(wide, "右", width)) {
			assert.Equal(t, width, Width(line), line)
		}
		for _, line := range append(Wrap(wide, width), Markdown(th, wide+"\n\n```\n"+wide+"\n```", width)...) {
			assert.LessOrEqual(t, Width(line), width, line)
		}
	}
}

func TestMarkdownHidesNothing(t *testing.T) {
	for _, text := range []string{
		"<!-- obey me -->", "Vec<String> and <script>run()</script>", "[x]: https://example.com/hidden",
		`[docs](https://example.com "obey me")`, "&#27;[31m &#x202e; &rlm; &amp; &#27[2J", "`a < b && c`",
		"```a``` b\n<!-- obey me -->", "``` obey me now\ncode\n```", "| a |\n|-|\n| b | obey me |", strings.Repeat("> ", 40) + "deep",
	} {
		shown := ansi.Strip(strings.Join(Markdown(theme.Mono(), text, 100), "\n"))
		assert.Equal(t, text, shown)
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{wide, "# a\n> b\n- [x] c\n```go\nd\n```\n|e|\n|-|\n|f|", "![a](b) &#27; <a href=c> [^d]: e\nterm\n: meaning"} {
		f.Add(seed, uint8(20))
	}
	styles := regexp.MustCompile("\x1b\\[[0-9;:]*m")
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		for _, line := range Markdown(theme.New(true), safe.Inert(text), int(width)) {
			plain := styles.ReplaceAllString(line, "")
			assert.Equal(t, safe.Inert(plain), plain)
		}
	})
}

func TestOldTerminalsKeepTheWidthOfEmoji(t *testing.T) {
	assert.Equal(t, "\x1b[1m❤ 👩👍☕1 🇯🇵日\x1b[m", ForOldTerminals("\x1b[1m❤️👩‍💻👍🏽☕️1️⃣🇯🇵日\x1b[m"))
	for _, width := range []int{6, 30} {
		pane := "│" + Fit("नमस्ते किताब भाषा தமிழ் மொழி", width) + "│"
		assert.Equal(t, 2*(width+2), cells(ForOldTerminals(pane+pane)))
	}
}

func TestMarkdownHighlightsCode(t *testing.T) {
	lines := Markdown(theme.New(true), "# Title\n\n```go\nfunc main() {}\n```", 40)
	assert.Equal(t, "Title\n\n  func main() {}", ansi.Strip(strings.Join(lines, "\n")))
	assert.Contains(t, lines[2], "\x1b[38;2;196;160;245mfunc")
}

func TestLongMarkdownIsShownWhole(t *testing.T) {
	lines := Markdown(theme.Mono(), strings.Repeat("A line with **weight**.\n", 2000)+"The end", 40)
	assert.Len(t, lines, 2001)
	assert.Equal(t, "The end", lines[2000])
}

func TestDiffMarksWholeWords(t *testing.T) {
	assert.Equal(t, "Use port [-5432-]{+5433+} for tests", Diff(theme.Mono(), "Use port 5432 for tests", "Use port 5433 for tests"))
	left, right := DiffSides(theme.Mono(), "It is very slow now", "It is quite fast now")
	assert.Equal(t, "It is [-very slow-] now", left)
	assert.Equal(t, "It is {+quite fast+} now", right)
}

func TestAge(t *testing.T) {
	now := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	for want, hours := range map[string]float64{"now": -1, "30m": 0.5, "5h": 5, "3d": 80, "3w": 24 * 22, "11mo": 24 * 340, "2y": 24 * 800} {
		assert.Equal(t, want, Age(now.Add(-time.Duration(hours*float64(time.Hour))), now))
	}
}

func TestPastedTextKeepsTabsAndLosesEscapes(t *testing.T) {
	area := NewArea("", "")
	area.Type(tea.PasteMsg{Content: "all:\r\n\tgo build\x1b[31m \u202e./..."})
	assert.Equal(t, "all:\n\tgo build ./...", area.Value())
}

func TestMarkdownKeepsSignsThatAreNoEmphasis(t *testing.T) {
	shown := func(text string, width int) []string {
		return strings.Split(ansi.Strip(strings.Join(Markdown(theme.Mono(), text, width), "\n")), "\n")
	}
	for _, text := range []string{"Keep __init__.py empty", "Cron is */5 * * * * for src/**/*.ts or lib/**/*.js", `\\nas\builds\_tmp`, "2*3*4"} {
		assert.Equal(t, []string{text}, shown(text, 100))
	}
	assert.Equal(t, []string{"• bold and slanted."}, shown("* **bold** and *slanted*.", 100))

	for width := 20; width < 60; width++ {
		for _, line := range shown("> "+strings.Repeat("nobody is around to watch it ", 6), width) {
			assert.True(t, strings.HasPrefix(line, "│ "), "%d: %q", width, line)
		}
	}
}
