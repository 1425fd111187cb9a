// Package hosttest tests the built program as agents use it: under real pi, omp and Codex
// against a mock model, under a real MCP client, and as a hook with everything going wrong.
package hosttest
