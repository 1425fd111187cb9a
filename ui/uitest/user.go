package uitest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

var named = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
}

// Key returns the message for a key, named as in the table of bindings.
func Key(name string) tea.KeyPressMsg {
	for prefix, mod := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "shift+": tea.ModShift} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return tea.KeyPressMsg{Code: Key(rest).Code, Mod: mod}
		}
	}
	if code, ok := named[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	if name == "space" {
		name = " "
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// Press presses keys, and lets the app settle after each.
func (d *Driver) Press(keys ...string) *Driver {
	d.t.Helper()
	for _, key := range keys {
		d.Send(Key(key)).Settle()
	}
	return d
}

// Burst presses keys faster than the app can answer, and does not wait.
func (d *Driver) Burst(keys ...string) *Driver {
	for _, key := range keys {
		d.Send(Key(key))
	}
	return d
}

// Type types a text in one burst, and lets the app settle.
func (d *Driver) Type(text string) *Driver { return d.Burst(strings.Split(text, "")...).Settle() }

// Paste pastes a text.
func (d *Driver) Paste(text string) *Driver { return d.Send(tea.PasteMsg{Content: text}).Settle() }

// Click clicks the first place that shows a text.
func (d *Driver) Click(text string) *Driver {
	d.t.Helper()
	d.Shows(text)
	before, _, _ := strings.Cut(d.Frame(), text)
	x := ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:])
	return d.Send(tea.MouseClickMsg{X: x, Y: strings.Count(before, "\n"), Button: tea.MouseLeft}).Settle()
}

// Shows fails unless the frame holds each text.
func (d *Driver) Shows(texts ...string) *Driver {
	d.t.Helper()
	frame := d.Frame()
	for _, text := range texts {
		if !strings.Contains(frame, text) {
			d.t.Fatalf("the frame lacks %q:\n%s", text, frame)
		}
	}
	return d
}

// Lacks fails if the frame holds any of the texts.
func (d *Driver) Lacks(texts ...string) *Driver {
	d.t.Helper()
	frame := d.Frame()
	for _, text := range texts {
		if strings.Contains(frame, text) {
			d.t.Fatalf("the frame holds %q:\n%s", text, frame)
		}
	}
	return d
}

// On fails unless the row under the cursor holds a text.
func (d *Driver) On(text string) *Driver {
	d.t.Helper()
	for line := range strings.Lines(d.Frame()) {
		_, row, _ := strings.Cut(line, "▌")
		if row, _, _ = strings.Cut(row, "│"); strings.Contains(row, text) {
			return d
		}
	}
	d.t.Fatalf("the cursor is not on %q:\n%s", text, d.Frame())
	return d
}

// Golden compares the frame with testdata/NAME.txt, which go test -update rewrites.
func (d *Driver) Golden(name string) *Driver {
	d.t.Helper()
	path, frame := filepath.Join("testdata", name+".txt"), d.Frame()+"\n"
	if *update {
		require.NoError(d.t, os.MkdirAll("testdata", 0o755))
		require.NoError(d.t, os.WriteFile(path, []byte(frame), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(d.t, err)
	require.Equal(d.t, string(want), frame, "if the change is meant, run the test with -update")
	return d
}

// Visit goes to a screen by its title, whatever its number.
func (d *Driver) Visit(title string) *Driver {
	d.t.Helper()
	header, _, _ := strings.Cut(d.Frame(), "\n")
	before, _, found := strings.Cut(header, " "+title[:3])
	require.True(d.t, found, "no tab is called %s: %s", title, header)
	return d.Press(before[len(before)-1:])
}

// Mono tells the app that the terminal has no colour, as NO_COLOR does.
func (d *Driver) Mono() *Driver {
	return d.Send(tea.ColorProfileMsg{Profile: colorprofile.ASCII}).Settle()
}
