//go:build dev

// Command screenshots takes the pictures in this folder from the real program, running `tilik demo` in a pseudo-terminal.
//
//	go run -tags dev ./screenshots [NAME...]
//
// It needs the embedding model, rsvg-convert, ImageMagick's convert, and the font DejaVu Sans Mono.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"charm.land/cvt"

	"tilik/internal/testenv/sandbox"
	"tilik/internal/testenv/terminal"
	"tilik/local/minilm"
	"tilik/screenshots/picture"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	if !minilm.Present(minilm.CacheDir()) {
		return errors.New("the embedding model is missing; `go run . demo` downloads it")
	}
	dir, err := os.MkdirTemp("", "tilik-screenshots-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := sandbox.Build(dir, "tilik"); err != nil {
		return err
	}
	home := sandbox.Home{Programs: dir, Dir: filepath.Join(dir, "home")}.
		With("TERM=xterm-256color", "COLORTERM=truecolor", "TILIK_MODEL="+minilm.CacheDir(), "TMPDIR="+dir)
	if err := os.Mkdir(home.Dir, 0o700); err != nil {
		return err
	}
	for _, s := range scenes {
		if len(names) == 0 || slices.Contains(names, s.file) {
			if err := s.take(home); err != nil {
				return fmt.Errorf("%s: %w", s.file, err)
			}
			fmt.Println(s.file)
		}
	}
	return nil
}

// take plays the scene. A GIF gets a frame after each step, and a PNG is the last one.
func (s scene) take(home sandbox.Home) error {
	term, err := terminal.Start(home.Command("tilik", "demo"), terminal.Options{Width: s.width, Height: s.height, Background: s.colors.Background})
	if err != nil {
		return err
	}
	defer term.Close()

	animated := filepath.Ext(s.file) == ".gif"
	var frames []string
	for i, step := range append([]step{{shows: "Prune (", hold: 1800}}, s.steps...) {
		if err := errors.Join(term.Send(step.keys), term.Await(step.shows)); err != nil {
			return err
		}
		if term.AwaitQuiet(600 * time.Millisecond); !animated && i < len(s.steps) {
			continue
		}
		path := filepath.Join(home.Dir, strconv.Itoa(i)+".png")
		var svg []byte
		term.Look(func(screen *cvt.Emulator) { svg = picture.SVG(screen, s.colors) })
		if err := tool(svg, "rsvg-convert", "-o", path); err != nil {
			return err
		}
		frames = append(frames, "-delay", strconv.Itoa(step.hold/10), path)
	}
	options := []string{"-strip", "+dither", "-colors", "255"}
	if animated {
		options = []string{"-loop", "0", "+dither", "+remap", "-layers", "optimize"}
	}
	return tool(nil, "convert", slices.Concat(frames, options, []string{filepath.Join("screenshots", s.file)})...)
}

func tool(input []byte, name string, args ...string) error {
	command := exec.Command(name, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
