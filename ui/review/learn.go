package review

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"tilik/agent/learn"
	"tilik/agent/transcript"
	"tilik/engine"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/shell"
)

// Learn offers to read the agents' past transcripts, whose takeaways then wait here.
func (r *Screen) Learn() {
	if r.learning {
		r.s.Warn("The transcripts are being read now")
		return
	}
	r.s.Go(func(context.Context) ([]transcript.File, error) { return learn.Find(), nil }, func(files []transcript.File, _ error) {
		if len(files) == 0 {
			r.s.Warn("Found no transcripts of Claude Code, Codex, pi or omp on this machine. tilik learn PATH reads others")
			return
		}
		dialog.Offer(r.s, "Learn from past conversations?", describe(files)+
			"\n\nThey are read on this machine. What seems worth keeping waits in Review, and reaches no store until you keep it.",
			func() { r.learn(files) })
	})
}

func describe(files []transcript.File) string {
	var size uint64
	agents := map[string]bool{}
	for _, file := range files {
		size, agents[file.Agent] = size+uint64(file.Size), true
	}
	return fmt.Sprintf("Found %s (%s) of %s.", engine.Plural(len(files), "transcript", "transcripts"), humanize.Bytes(size),
		strings.Join(slices.Sorted(maps.Keys(agents)), ", "))
}

func (r *Screen) learn(files []transcript.File) {
	s := r.s
	r.learning, r.skipped = true, false
	s.FetchModel(func() {
		s.Start(shell.Job{
			Title: "Learning", Bytes: true,
			Run: func(ctx context.Context, progress memory.Progress) (string, error) {
				report, err := learn.Run(ctx, s.App.Engine, files, learn.Options{Progress: func(done, total int) { progress(done<<10, total<<10) }})
				return report.String(), err
			},
			Then: func(error) {
				r.learning = false
				s.Changed()
			},
		})
	})
}
