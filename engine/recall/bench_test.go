package recall_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/engine/recall"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

// instant is a store that takes no time, so that only recall's own work is measured.
type instant struct {
	memory.Store
	found memory.Candidates
}

func (s instant) Candidates(context.Context, memory.Query) (memory.Candidates, error) {
	return s.found, nil
}

func BenchmarkRecall(b *testing.B) {
	var log strings.Builder
	for i := 0; log.Len() < 20_000; i++ {
		fmt.Fprintf(&log, "2026-03-04T10:00:00Z INFO worker=%d batch %c%c of the staging export done\n", i, 'a'+i%26, 'a'+i/26)
	}
	for _, c := range []struct {
		name, prompt string
		sentences    int
	}{{"usual", portPrompt, 3}, {"50 KB memories", portPrompt, 700}, {"20 KB prompt", log.String() + portPrompt, 3}} {
		store := instant{Store: enginetest.New(b).Store, found: memory.Candidates{Semantic: true}}
		for i := range 40 {
			text := strings.Repeat(fmt.Sprintf("Worker %d drains its queue before each deploy, or the export is retried. ", i), c.sentences)
			one := memory.Candidate{Memory: memory.Memory{ID: memory.NewID(), Content: text}, Cosine: 0.2, HasCosine: true}
			if i == 0 {
				one.Memory.Content, one.Cosine = portFact+text, 0.8
			}
			store.found.Hits = append(store.found.Hits, one)
		}
		e := enginetest.On(b, store)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, err := recall.Preview(b.Context(), e, recall.Request{Prompt: c.prompt})
				require.NoError(b, err)
			}
		})
	}
}
