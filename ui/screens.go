package ui

import (
	"tilik/ui/act"
	"tilik/ui/activity"
	"tilik/ui/browse"
	"tilik/ui/preview"
	"tilik/ui/review"
	"tilik/ui/shell"
)

// furnish gives a shell its tabs, in order, and the keys that act on selected memories.
func furnish(s *shell.Shell) *shell.Shell {
	s.Screens = []shell.Screen{
		browse.New(s),
		preview.New(s),
		review.New(s),
		activity.New(s),
	}
	s.Offers = append(s.Offers, act.Curate)
	return s
}
