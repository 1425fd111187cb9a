//go:build dev

package main

import (
	"cmp"
	"errors"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tilik/engine"
	"tilik/internal/testenv/terminal"
)

const (
	uiFirstRows = "app: first rows"
	uiAllRows   = "app: all rows"
	uiKey       = "app: key to frame"
	uiSearch    = "app: search results"
	uiMemory    = "app: peak memory"

	// What the screen shows, and what a keyboard sends.
	similarityBar = "━─"
	escape        = "\x1b[27u"
	interrupt     = "\x03"

	keyPause = 12 * time.Millisecond
	settled  = 60 * time.Millisecond
)

func uiFeatures() []feature {
	return []feature{
		{name: uiFirstRows, on: everywhere, start: opening((*site).newestTitle)},
		{name: uiAllRows, on: everywhere, start: opening((*site).total)},
		{name: uiKey, on: everywhere, start: keying},
		{name: uiSearch, on: everywhere, careful: true, start: searching},
		{name: "app: Preview of a prompt", start: showing("2", " kept, ", true)},
		{name: "app: Prune", start: showing("4", "4 Prune (", false)},
		{name: "app: Map", start: showing("6", " topics", false)},
		{name: "app: Overview", start: showing("7", "never used", false)},
		{name: uiMemory, unit: mebibytes, on: everywhere, start: simply(appMemory)},
	}
}

// newestTitle is the start of the first row, since the app opens on the user's project.
func (s *site) newestTitle() string {
	for n := s.size - 1; ; n-- {
		if m := s.shape.Memory(n); m.InProject(s.project()) {
			title, _, _ := strings.Cut(string([]rune(m.Content)[:12]), "`")
			return title
		}
	}
}

// total is in the header once every memory has been read.
func (s *site) total() string { return "· " + engine.Number(s.size) }

// openApp starts the app in a real pseudo-terminal, and waits for a text.
func openApp(cmd *exec.Cmd, until string) (*terminal.Terminal, error) {
	cmd.Env = append(cmd.Env, "TERM=xterm-256color", "LANG=C.UTF-8")
	screen, err := terminal.Start(cmd, terminal.Options{Width: 140, Height: 44, Background: color.Black})
	if err != nil {
		return nil, err
	}
	if err := screen.Await(until); err != nil {
		screen.Close()
		return nil, err
	}
	return screen, nil
}

func opening(until func(*site) string) func(*site) (series, error) {
	return simply(func(s *site, _ int) (float64, error) {
		text, start := until(s), time.Now()
		screen, err := openApp(s.command("tilik"), text)
		if err != nil {
			return 0, err
		}
		defer screen.Close()
		return millisecondsSince(start), nil
	})
}

// search pastes a question, times its results, and goes back to the list.
func (s *site) search(screen *terminal.Terminal) (float64, error) {
	err := screen.Send("/")
	screen.AwaitQuiet(settled)
	if strings.Contains(screen.Text(), similarityBar) {
		return 0, errors.New("the last search is still on the screen")
	}
	question := s.question(s.next())
	took, searchErr := timed(func() error {
		return cmp.Or(screen.Send(pasted(question)), screen.Await(similarityBar))
	})
	return took, cmp.Or(err, searchErr, screen.Send(escape), screen.Await("Memories in"))
}

func searching(s *site) (series, error) {
	screen, err := openApp(s.command("tilik"), s.total())
	return series{
		run: func(int) (float64, error) { return s.search(screen) },
		end: func() error { screen.Close(); return nil },
	}, err
}

func pasted(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

// showing times the first visit to a screen, from its key until it shows a text.
func showing(key, until string, withPrompt bool) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) {
		screen, err := openApp(s.command("tilik"), s.total())
		if err != nil {
			return 0, err
		}
		defer screen.Close()
		keys := key
		if withPrompt {
			keys += pasted(s.question(n))
		}
		return timed(func() error { return cmp.Or(screen.Send(keys), screen.Await(until)) })
	})
}

// use moves through the list and the side panes, types a search, and quits.
func (s *site) use(cmd *exec.Cmd) error {
	screen, err := openApp(cmd, s.total())
	if err != nil {
		return err
	}
	defer screen.Close()
	keys := strings.Repeat("j", 60) + "Gkkg" + "hjjjkkkl" + "/" + s.question(s.next())
	for _, key := range keys {
		err = cmp.Or(err, screen.Send(string(key)))
		time.Sleep(keyPause)
	}
	return cmp.Or(err, screen.Await(similarityBar), screen.Send(interrupt), cmd.Wait())
}

// keying gives the time of each key of one use of the app.
func keying(s *site) (series, error) {
	file := filepath.Join(s.home.Dir, "frames")
	if err := s.use(s.command("frametime", file)); err != nil {
		return series{}, err
	}
	text, err := os.ReadFile(file)
	lines := strings.Fields(string(text))
	return series{most: len(lines), run: func(n int) (float64, error) { return strconv.ParseFloat(lines[n], 64) }}, err
}

func appMemory(s *site, _ int) (float64, error) {
	cmd, peak := s.watched("tilik")
	if err := s.use(cmd); err != nil {
		return 0, err
	}
	return peak()
}
