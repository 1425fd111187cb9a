package shell

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Reply is the message that background work ends in. The root applies it between frames,
// unless the shell that asked has been replaced.
type Reply struct {
	From  *Shell
	Apply func()
}

// Timer asks for a Reply after a delay. The root waits in real time, and tests on their own clock.
type Timer struct {
	Delay time.Duration
	Reply Reply
}

// Do queues a command for Bubble Tea.
func (s *Shell) Do(command tea.Cmd) { s.commands = append(s.commands, command) }

// Commands hands over what has been queued.
func (s *Shell) Commands() tea.Cmd {
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

// After calls then once the delay has passed.
func (s *Shell) After(delay time.Duration, then func()) {
	s.Do(func() tea.Msg { return Timer{delay, Reply{s, then}} })
}

// Go runs work in the background, where it must not touch the screen's state, and gives its result to then.
func (s *Shell) Go[T any](work func(context.Context) (T, error), then func(T, error)) {
	s.Do(func() tea.Msg {
		result, err := work(s.ctx)
		return Reply{s, func() { then(result, err) }}
	})
}

// Latest is a series of requests of which only the newest counts. The zero value is ready.
type Latest struct {
	// Settles makes keys that act on the rows wait for the answer, so that fast typing never acts on stale ones.
	Settles bool

	generation int
	cancel     context.CancelFunc // set while a request runs
	next       func()             // the request that waits for that one to end
	waiting    bool
}

// Waiting reports whether the newest request has no answer yet.
func (l *Latest) Waiting() bool { return l.waiting }

// Drop cancels the series' request, and discards its answer.
func (l *Latest) Drop() {
	l.generation++
	l.next, l.waiting = nil, false
	if l.cancel != nil {
		l.cancel()
	}
}

// Ask is Go for a series: it cancels the request before, whose answer is dropped.
// Only one runs at a time, so however fast keys come, work does not pile up.
func (s *Shell) Ask[T any](l *Latest, work func(context.Context) (T, error), then func(T, error)) {
	s.AskAfter(l, 0, work, then)
}

// AskAfter is Ask once no newer request has come for a while.
func (s *Shell) AskAfter[T any](l *Latest, pause time.Duration, work func(context.Context) (T, error), then func(T, error)) {
	l.Drop()
	l.waiting = true
	if l.Settles && !s.unasked {
		s.settling[l] = true
	}
	generation := l.generation
	var start func()
	start = func() {
		switch {
		case generation != l.generation:
			return
		case l.cancel != nil:
			l.next = start
			return
		}
		ctx, cancel := context.WithCancel(s.ctx)
		l.cancel = cancel
		s.Go(func(context.Context) (T, error) { return work(ctx) }, func(result T, err error) {
			cancel()
			next := l.next
			l.cancel, l.next = nil, nil
			if generation == l.generation {
				l.waiting = false
				then(result, err)
			} else if next != nil {
				next()
			}
		})
	}
	if pause > 0 {
		s.After(pause, start)
	} else {
		start()
	}
}

// Stream is Go for work that reports as it goes. Reports that come faster than frames are dropped for the newest.
func (s *Shell) Stream[R, T any](ctx context.Context, work func(context.Context, func(R)) (T, error), heard func(R), then func(T, error)) {
	reports, done, ended := make(chan R, 1), make(chan struct{}), false
	var listen tea.Cmd
	listen = func() tea.Msg {
		select {
		case <-done:
			return nil
		case report := <-reports:
			return Reply{s, func() {
				if !ended {
					heard(report)
					s.After(reportEvery, func() { s.Do(listen) })
				}
			}}
		}
	}
	s.Do(listen)
	s.Go(func(context.Context) (T, error) {
		defer close(done)
		return work(ctx, func(report R) {
			select {
			case <-reports:
			default:
			}
			select {
			case reports <- report:
			default:
			}
		})
	}, func(result T, err error) {
		ended = true
		then(result, err)
	})
}

const reportEvery = 80 * time.Millisecond
