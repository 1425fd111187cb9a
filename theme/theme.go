// Package theme names the app's colours by role, for dark and light terminals and for none.
package theme

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Style is the escape sequence that starts a look. A frame draws hundreds of spans, so it is built once.
type Style string

// Render styles one line of text. Styles nest: this one resumes after each that ends inside it.
func (s Style) Render(text string) string {
	if s == "" || text == "" {
		return text
	}
	return string(s) + strings.ReplaceAll(text, ansi.ResetStyle, ansi.ResetStyle+string(s)) + ansi.ResetStyle
}

const (
	bold      Style = "\x1b[1m"
	faint     Style = "\x1b[2m"
	italic    Style = "\x1b[3m"
	underline Style = "\x1b[4m"
	reverse   Style = "\x1b[7m"
	struck    Style = "\x1b[9m"
)

// Theme holds a style for each role. Plain text keeps the terminal's own colours.
type Theme struct {
	Dark bool
	Mono bool // no colour: what colour would say is said with shapes

	Strong, Muted, Faint Style // text, from most to least important
	Accent, Title, Key   Style // focus, a focused title, the name of a key
	Good, Warn, Bad      Style
	Tag, Project         Style
	Hint                 Style // what an empty box says
	Match, Chosen        Style // searched words; the sentences behind a takeaway
	Selected             Style // the row under the cursor
	Chip                 Style // the current tab or choice
	Added, Removed       Style // in a diff

	palette palette
	types   map[string]Style
}

type palette struct {
	text, muted, hint, faint, selected             string
	blue, green, yellow, red, cyan, violet, orange string
}

var (
	darkPalette = palette{
		text: "#dde2f0", muted: "#939bb0", hint: "#737b92", faint: "#50576b", selected: "#2b3248",
		blue: "#82aaff", green: "#8bd49c", yellow: "#ebc275", red: "#f2848f",
		cyan: "#6fd0d6", violet: "#c4a0f5", orange: "#f5a97f",
	}
	lightPalette = palette{
		text: "#1f2430", muted: "#5f6779", hint: "#828a9c", faint: "#aab1c0", selected: "#e1e8f8",
		blue: "#2757c7", green: "#1a7338", yellow: "#8a5b00", red: "#bd2a3d",
		cyan: "#0a6e79", violet: "#7a3fc4", orange: "#a9490b",
	}
)

// New returns the theme for a dark or a light background.
func New(dark bool) *Theme {
	p := lightPalette
	if dark {
		p = darkPalette
	}
	return &Theme{
		Dark:   dark,
		Strong: bold, Muted: ink(p.muted), Faint: ink(p.faint),
		Accent: ink(p.blue), Title: bold + ink(p.blue), Key: bold + ink(p.blue),
		Good: ink(p.green), Warn: ink(p.yellow), Bad: ink(p.red),
		Tag: ink(p.cyan), Project: ink(p.violet),
		Hint: italic + ink(p.hint), Match: bold + underline + ink(p.yellow), Chosen: ink(p.yellow),
		Selected: ink(p.text) + Style(ansi.Style{}.BackgroundColor(lipgloss.Color(p.selected)).String()),
		Chip:     bold + reverse + ink(p.blue),
		Added:    underline + ink(p.green), Removed: struck + ink(p.red),
		palette: p,
		types: map[string]Style{
			"decision": ink(p.blue), "architecture": ink(p.violet), "fix": ink(p.green), "config": ink(p.orange),
			"preference": ink(p.red), "procedure": ink(p.cyan), "insight": ink(p.yellow),
		},
	}
}

// Guess returns the theme to draw with until the terminal names its background. Some that never do
// set COLORFGBG, which ends in the background's number.
func Guess(colorFgBg string) *Theme {
	return New(!strings.HasSuffix(colorFgBg, ";7") && !strings.HasSuffix(colorFgBg, ";15"))
}

// Mono returns the theme for NO_COLOR and for terminals without colour.
func Mono() *Theme {
	return &Theme{
		Mono: true, Strong: bold, Faint: faint, Title: bold, Key: bold, Bad: bold,
		Hint: faint + italic, Match: bold + underline, Chosen: underline, Selected: bold, Chip: bold + reverse,
	}
}

// Fixed returns the theme that a setting names, or nil if the terminal is to decide.
func Fixed(name string) (*Theme, error) {
	switch strings.ToLower(name) {
	case "", "auto":
		return nil, nil
	case "dark":
		return New(true), nil
	case "light":
		return New(false), nil
	}
	return nil, fmt.Errorf("the theme %q is unknown; set theme to auto, dark or light", name)
}

// Type returns the style of a memory type.
func (t *Theme) Type(name string) Style {
	if style, ok := t.types[name]; ok {
		return style
	}
	return t.Muted
}

func ink(hex string) Style { return Style(ansi.Style{}.ForegroundColor(lipgloss.Color(hex)).String()) }
