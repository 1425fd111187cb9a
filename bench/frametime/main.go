//go:build dev

// Command frametime is the app with a stopwatch: frametime FILE. For each key it adds a line to the file, with the
// milliseconds until the frame was drawn. From outside, that could not be told from the wait for the next refresh.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"tilik/app"
	"tilik/config"
	"tilik/ui"
)

type timed struct {
	*ui.Model
	times *os.File
}

func (t timed) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	start := time.Now()
	_, command := t.Model.Update(msg)
	t.View()
	if _, isKey := msg.(tea.KeyPressMsg); isKey {
		fmt.Fprintln(t.times, time.Since(start).Seconds()*1000)
	}
	return t, command
}

func main() {
	ctx := context.Background()
	a := must(app.Open(ctx, config.Flags{}))
	must(tea.NewProgram(timed{must(ui.New(ctx, a, time.Local)), must(os.Create(os.Args[1]))}).Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
