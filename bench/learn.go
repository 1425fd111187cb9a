//go:build dev

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"tilik/bench/corpus"
	"tilik/internal/testenv/sandbox"
)

const (
	learnSpeed  = "`learn` on 1 GB, without the model"
	learnMemory = "`learn` on 1 GB, peak memory"

	transcriptFiles = 100
	transcriptBytes = 10_000_000
	// Real transcripts are mostly the output of tools.
	toolResultsPerTurn = 25
	toolResultBytes    = 20_000
)

func learnFeatures() []feature {
	return []feature{
		{name: learnSpeed, unit: throughput, on: only(embeddedUsual), start: learning(func(s *site) (float64, error) {
			s.home = s.home.With("TILIK_MODEL=off")
			took, err := s.time("", "learn", "--dry-run", "--json")
			return transcriptFiles * transcriptBytes / 1000 / took, err
		})},
		{name: learnMemory, unit: mebibytes, on: only(embeddedUsual), start: learning(func(s *site) (float64, error) {
			cmd, peak := s.watched("tilik-agent", "learn", "--dry-run", "--json")
			if _, err := sandbox.Output(cmd, ""); err != nil {
				return 0, err
			}
			return peak()
		})},
	}
}

// learning gives the user Claude Code transcripts, and hands run a copy of the site.
func learning(run func(*site) (float64, error)) func(*site) (series, error) {
	return func(s *site) (series, error) {
		claude := filepath.Join(s.home.Dir, ".claude")
		folder := filepath.Join(claude, "projects", s.project())
		err := os.MkdirAll(folder, 0o700)
		for n := 0; n < transcriptFiles && err == nil; n++ {
			err = os.WriteFile(filepath.Join(folder, fmt.Sprint(n, ".jsonl")), s.transcript(n), 0o600)
		}
		return series{
			run: func(int) (float64, error) { return run(new(*s)) },
			end: func() error { return os.RemoveAll(claude) },
		}, err
	}
}

func (s *site) transcript(n int) []byte {
	var file bytes.Buffer
	line := func(role string, content any) string {
		return toJSON(map[string]any{
			"type": role, "cwd": s.repository(), "sessionId": fmt.Sprint("past-", n), "timestamp": "2026-03-04T10:11:12Z",
			"message": map[string]any{"role": role, "content": content},
		}) + "\n"
	}
	work := line("assistant", []any{map[string]any{"type": "tool_use", "id": "t", "name": "Bash", "input": map[string]any{"command": "make test"}}}) +
		line("user", []any{map[string]any{"type": "tool_result", "tool_use_id": "t", "content": corpus.Log(n, toolResultBytes)}})
	for turn := 0; file.Len() < transcriptBytes; turn++ {
		user, assistant := corpus.Turn(1000*n+turn, turn%10 == 0)
		file.WriteString(line("user", user))
		for range toolResultsPerTurn {
			file.WriteString(work)
		}
		file.WriteString(line("assistant", []any{map[string]any{"type": "text", "text": assistant}}))
	}
	return file.Bytes()
}
