package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const minBudget = 500

// validate checks the merged settings, and folds the case of those that name a choice.
func (s *Settings) validate() error {
	return errors.Join(
		oneOf("recall.when", &s.Recall.When, RecallEveryTurn, RecallFirstTurn, RecallNever),
		oneOf("UTEKE_TOOLS (tools)", &s.Tools, "auto", "direct", "off"),
		oneOf("theme", &s.Theme, "auto", "dark", "light"),
		between("UTEKE_RECALL_LIMIT (recall.limit)", s.Recall.Limit, 0, 100),
		between("UTEKE_MIN_SCORE (recall.min_score)", s.Recall.MinScore, 0, 1),
		between("recall.budget", s.Recall.Budget, minBudget, MaxBudget),
		between("boot.budget", s.Recall.BootBudget, minBudget, MaxBudget),
		between("TILIK_DEADLINE_MS (deadline_ms)", s.Deadline, 10*time.Millisecond, time.Minute),
	)
}

func oneOf(name string, value *string, choices ...string) error {
	*value = strings.ToLower(*value)
	if !slices.Contains(choices, *value) {
		return fmt.Errorf("the setting %s is %q; use one of %s", name, *value, strings.Join(choices, ", "))
	}
	return nil
}

func between[T int | float64 | time.Duration](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("the setting %s is %v; use a value from %v to %v", name, value, low, high)
}
