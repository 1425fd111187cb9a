//go:build dev

package main

import (
	"slices"
	"strings"

	"tilik/screenshots/picture"
)

type scene struct {
	file          string
	width, height int
	colors        picture.Colors
	steps         []step
}

type step struct {
	keys, shows string
	hold        int // milliseconds, in the recording
}

const (
	escape = "\x1b"
	enter  = "\r"
	prompt = "Can I lower the timeout on refund calls?"
)

var scenes = []scene{
	{"browse.png", 132, 34, picture.Dark, nil},
	{"search-light.png", 132, 34, picture.Light, []step{{keys: "/customer charged twice" + enter, shows: "d forget"}}},
	{"small.png", 80, 24, picture.Dark, []step{{keys: "jj  ", shows: "2 marked"}}},
	{"form.png", 100, 28, picture.Dark, []step{{keys: "nThe integration tests now expect Postgres on port 5434.\t\t\td", shows: "updates one instead"}}},
	{"preview.png", 132, 38, picture.Dark, []step{{keys: "2" + prompt + enter, shows: "a trigger"}}},
	{"review.png", 132, 30, picture.Dark, []step{{keys: "3", shows: "a keep"}, {keys: "jjjjjj"}}},
	{"prune.png", 132, 30, picture.Dark, []step{{keys: "4"}}},
	{"activity.png", 132, 30, picture.Dark, []step{{keys: "5", shows: "enter replay"}}},
	{"map.png", 132, 30, picture.Dark, []step{{keys: "6"}}},
	{"overview.png", 132, 30, picture.Dark, []step{{keys: "7"}}},
	{"tour.gif", 110, 28, picture.Dark, slices.Concat(
		[]step{{"j", "", 500}, {"j", "", 900}, {"/", "enter results", 400}},
		typed("customer charged twice"),
		[]step{{enter, "d forget", 1800}, {"d", "Forgot", 1300}, {"u", "Undid", 1300}, {"2", "Prompt in", 700}},
		typed(prompt),
		[]step{{enter, "a trigger", 3000}, {"3", "To review", 2400}, {"d", "Rejected", 1400}, {"4", "", 2400}, {"j", "", 1800}, {"5", "Everything", 2200}},
	)},
}

// typed enters a text a word at a time.
func typed(text string) []step {
	var steps []step
	for word := range strings.SplitAfterSeq(text, " ") {
		steps = append(steps, step{keys: word, hold: 260})
	}
	return steps
}
