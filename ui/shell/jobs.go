package shell

import (
	"context"
	"errors"
	"slices"
	"time"

	"tilik/memory"
)

// Job is work that the status line shows with its progress.
type Job struct {
	Title string // such as "Forgetting"
	// Run works in the background. It returns a sentence on what it did, which is shown with its error if it has both.
	Run func(context.Context, memory.Progress) (string, error)
	// Then is optional, and is called with Run's error. It may replace the message.
	Then func(error)
	// Bytes says that the progress counts bytes.
	Bytes bool
	// Keep says that Esc does not stop the job.
	Keep bool

	Done, Total int
	Slow        bool // it has run long enough to be worth showing
	writes      bool
	cancel      context.CancelFunc
}

const slowAfter = 150 * time.Millisecond

// Start runs a job beside any others.
func (s *Shell) Start(job Job) {
	s.jobs = append(s.jobs, &job)
	s.launch(&job)
}

// Write runs a job that changes memories. Writes run one at a time, in the order asked for,
// and the screens refresh after each.
func (s *Shell) Write(job Job) {
	s.moveOn()
	job.writes = true
	first := !s.Writing()
	if s.jobs = append(s.jobs, &job); first {
		s.launch(&job)
	}
}

// Writing reports whether a write is running.
func (s *Shell) Writing() bool { return slices.ContainsFunc(s.jobs, isWrite) }

func isWrite(job *Job) bool { return job.writes }

func (s *Shell) launch(job *Job) {
	ctx, cancel := context.WithCancel(s.ctx)
	job.cancel = cancel
	s.After(slowAfter, func() { job.Slow = true })
	s.Stream(ctx, func(ctx context.Context, report func([2]int)) (string, error) {
		return job.Run(ctx, func(done, total int) { report([2]int{done, total}) })
	}, func(progress [2]int) {
		job.Done, job.Total = progress[0], progress[1]
	}, func(summary string, err error) {
		cancel()
		s.finish(job, summary, err)
	})
}

func (s *Shell) finish(job *Job, summary string, err error) {
	s.jobs = slices.DeleteFunc(s.jobs, func(running *Job) bool { return running == job })
	switch {
	case errors.Is(err, context.Canceled):
		s.Warn("Stopped. " + summary)
	case err != nil && summary != "":
		s.Fail(memory.Errorf(err, "%s. %v", summary, err))
	case err != nil:
		s.Fail(err)
	case summary != "":
		s.Say(summary)
	}
	if job.writes {
		if err != nil {
			s.FailedWrites++
		}
		if next := slices.IndexFunc(s.jobs, isWrite); next >= 0 {
			s.launch(s.jobs[next])
		}
		s.afterWrite()
	}
	if job.Then != nil {
		job.Then(err)
	}
}

// SlowJob returns the newest job that is worth showing, or nil.
func (s *Shell) SlowJob() *Job {
	for _, job := range slices.Backward(s.jobs) {
		if job.Slow {
			return job
		}
	}
	return nil
}

// Stop cancels the job.
func (j *Job) Stop() { j.cancel() }

// Settling reports whether the rows on screen are about to change because of a key already pressed.
func (s *Shell) Settling() bool {
	for series := range s.settling {
		if series.waiting {
			return true
		}
		delete(s.settling, series)
	}
	first := slices.IndexFunc(s.jobs, isWrite)
	return first >= 0 && !s.jobs[first].Slow
}
