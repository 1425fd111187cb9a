package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const minBudget = 500

// validate checks the settings, and folds the case of those that name a choice. name picks what an error calls one.
func (s *Settings) validate(name func(key, variable string) string) error {
	return errors.Join(
		oneOf(name("recall.when", ""), &s.Recall.When, RecallEveryTurn, RecallFirstTurn, RecallNever),
		oneOf(name("tools", "UTEKE_TOOLS"), &s.Tools, "auto", "direct", "off"),
		oneOf(name("theme", ""), &s.Theme, "auto", "dark", "light"),
		between(name("recall.limit", "UTEKE_RECALL_LIMIT"), s.Recall.Limit, 0, 100),
		between(name("recall.min_score", "UTEKE_MIN_SCORE"), s.Recall.MinScore, 0, 1),
		between(name("recall.budget", ""), s.Recall.Budget, minBudget, MaxBudget),
		between(name("boot.budget", ""), s.Recall.BootBudget, minBudget, MaxBudget),
		between(name("deadline_ms", "TILIK_DEADLINE_MS"), s.Deadline, 10*time.Millisecond, time.Minute),
	)
}

func oneOf(name string, value *string, choices ...string) error {
	*value = strings.ToLower(*value)
	if !slices.Contains(choices, *value) {
		return fmt.Errorf("%s is %q; use one of %s", name, *value, strings.Join(choices, ", "))
	}
	return nil
}

func between[T int | float64 | time.Duration](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v; use a value from %v to %v", name, value, low, high)
}
