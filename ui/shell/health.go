package shell

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/failures"
	"tilik/engine/journal"
	"tilik/memory"
	"tilik/ui/widget"
)

type health struct {
	Loading  bool               // a full read is under way
	Outage   error              // why the store could not be read, the last time it was tried
	Failures []failures.Failure // of hooks and tools, newest first

	syncing, preparing                   bool
	again                                func() // the read that waits for the running one
	refused                              bool   // a write found the store read-only
	noModel                              error
	failuresSeen                         time.Time
	outbox                               journal.Outbox
	delivered                            time.Time // when the outbox was last tried
	describing, naming, failing, tending Latest
}

// ReadOnly returns why nothing can be changed, or "". Pass it to an action's Unless.
func (s *Shell) ReadOnly() string {
	switch {
	case !s.Info.ReadOnly && !s.refused:
		return ""
	case s.Remote():
		return "The token is read-only. Start tilik with one that may write"
	}
	return "The store is read-only. Check the permissions of its file and folder"
}

// Problems returns what is wrong until someone mends it, the gravest first.
func (s *Shell) Problems() []Message {
	var problems []Message
	if s.Outage != nil {
		text := Explain(s.Outage)
		if !errors.Is(s.Outage, memory.ErrUnauthorized) {
			text += ". tilik keeps trying"
		}
		problems = append(problems, Message{Failure, text})
	}
	if s.outbox.Waiting > 0 {
		text := engine.Plural(s.outbox.Waiting, "auto-save waits", "auto-saves wait") + " for the store"
		if s.outbox.LastError != "" {
			text += ": " + s.outbox.LastError
		}
		problems = append(problems, Message{Warning, s.Line(text)})
	}
	if fresh := s.freshFailures(); len(fresh) > 0 {
		last := fresh[0]
		text := cmp.Or(last.Agent, "An agent") + "'s " + last.During + " failed " + widget.Ago(last.At, s.Now())
		if len(fresh) > 1 {
			text += " (" + engine.Number(len(fresh)) + " failures today)"
		}
		problems = append(problems, Message{Warning, s.Line(text + ": " + last.Message)})
	}
	if s.noModel != nil {
		problems = append(problems, Message{Warning, "Search is by keyword only. " + Explain(s.noModel)})
	}
	return problems
}

func (s *Shell) freshFailures() []failures.Failure {
	since := s.Now().Add(-24 * time.Hour)
	old := slices.IndexFunc(s.Failures, func(f failures.Failure) bool { return f.At.Before(since) || !f.At.After(s.failuresSeen) })
	if old < 0 {
		return s.Failures
	}
	return s.Failures[:old]
}

// SeenFailures takes the banner about agents' failures down until there is another.
func (s *Shell) SeenFailures() {
	if len(s.Failures) > 0 {
		s.failuresSeen = s.Failures[0].At
	}
}

// tellNotices shows each of a server's notices once, when the status line is free.
// The embedded store's are about the model, which search names itself.
func (s *Shell) tellNotices() {
	if !s.Remote() || s.Info.Kind == "" || s.Message != nil {
		return
	}
	current := s.Info.Notices
	s.Go(func(ctx context.Context) (string, error) { return s.App.Journal.NextNotice(ctx, current) }, func(notice string, _ error) {
		if notice != "" {
			s.Warn(notice)
		}
	})
}

// tendOutbox delivers the saves that agents made during an outage, once the store is back.
func (s *Shell) tendOutbox(recovered bool) {
	if s.tending.Waiting() {
		return
	}
	mayDeliver := s.Outage == nil && s.ReadOnly() == "" && (recovered || s.Now().Sub(s.delivered) > time.Minute)
	if mayDeliver {
		s.delivered = s.Now()
	}
	s.Ask(&s.tending, func(ctx context.Context) (journal.Outbox, error) {
		outbox, err := s.App.Journal.Outbox(ctx)
		if err != nil || outbox.Waiting == 0 || !mayDeliver {
			return outbox, err
		}
		_, _ = autosave.Deliver(ctx, s.App.Engine) // the outbox keeps the error
		return s.App.Journal.Outbox(ctx)
	}, func(outbox journal.Outbox, _ error) {
		// A hook's save passes through the outbox too, which is no problem unless it stays.
		if s.outbox = outbox; outbox.LastError == "" && s.Now().Sub(outbox.Oldest) < time.Minute {
			s.outbox = journal.Outbox{}
		}
	})
}
