// Package testenv finds the real programs and models that tests run against.
package testenv

import (
	"os"
	"testing"
)

// Missing skips a test that lacks a real part, and says how to get it.
// Under .ci/run, which installs every part, it fails instead.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("TILIK_TEST_STRICT") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}
