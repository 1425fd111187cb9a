package ui

import (
	"tilik/ui/act"
	"tilik/ui/activity"
	"tilik/ui/arrange"
	"tilik/ui/atlas"
	"tilik/ui/browse"
	"tilik/ui/overview"
	"tilik/ui/preview"
	"tilik/ui/review"
	"tilik/ui/shell"
	"tilik/ui/tidy"
	"tilik/ui/trail"
)

// furnish gives a shell its tabs, in order, and the keys that act on selected memories.
func furnish(s *shell.Shell) *shell.Shell {
	s.Screens = []shell.Screen{
		browse.New(s),
		preview.New(s),
		review.New(s),
		tidy.New(s),
		activity.New(s),
		atlas.New(s),
		overview.New(s),
	}
	s.Offers = append(s.Offers, act.Curate, arrange.Offer, trail.Offer)
	return s
}
