package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// env treats a blank variable as unset.
func env(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func applyEnvironment(s *Settings) error {
	s.ProbeURL = cmp.Or(env("TILIK_PROBE_URL"), s.ProbeURL)
	s.Model = cmp.Or(env("TILIK_MODEL"), s.Model)
	s.Tools = cmp.Or(env("UTEKE_TOOLS"), s.Tools)
	s.Project = strings.TrimPrefix(cmp.Or(env("UTEKE_PROJECT"), env("UTEKE_PROJECT_TAG")), "project:")
	return errors.Join(
		parseEnv("UTEKE_AUTOSAVE", &s.Autosave, parseSwitch, "true or false"),
		parseEnv("UTEKE_RECALL_LIMIT", &s.Recall.Limit, strconv.Atoi, "a whole number"),
		parseEnv("UTEKE_MIN_SCORE", &s.Recall.MinScore, parseFraction, "a number such as 0.4"),
		parseEnv("TILIK_RECALL_FALLBACK", &s.Recall.Fallback, parseSwitch, "true or false"),
		parseEnv("TILIK_DEADLINE_MS", &s.Deadline, parseMilliseconds, "a number of milliseconds"),
	)
}

// StoreFromEnvironment returns the store that the variables choose, or "".
func StoreFromEnvironment() string {
	switch {
	case env("TILIK_STORE") != "":
		return env("TILIK_STORE")
	case env("UTEKE_BASE_URL") != "":
		return Uteke
	case env("HINDSIGHT_API_URL") != "":
		return Hindsight
	}
	return ""
}

// parseEnv overwrites setting if the variable is set. expected tells the user what would have parsed.
func parseEnv[T any](name string, setting *T, parse func(string) (T, error), expected string) error {
	text := env(name)
	if text == "" {
		return nil
	}
	value, err := parse(text)
	if err != nil {
		return fmt.Errorf("%s is %.40q; set it to %s, or unset it", name, text, expected)
	}
	*setting = value
	return nil
}

func parseSwitch(text string) (bool, error) {
	switch text = strings.ToLower(text); text {
	case "yes", "on":
		return true, nil
	case "no", "off":
		return false, nil
	}
	return strconv.ParseBool(text)
}

func parseFraction(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

func parseMilliseconds(text string) (time.Duration, error) {
	count, err := strconv.ParseUint(text, 10, 31)
	return time.Duration(count) * time.Millisecond, err
}
