package shell

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"tilik/engine"
	"tilik/engine/failures"
	"tilik/memory"
	"tilik/ui/widget"
)

type health struct {
	Loading  bool               // a full read is under way
	Outage   error              // why the store could not be read, the last time it was tried
	Failures []failures.Failure // of hooks and tools, newest first

	syncing, preparing          bool
	again                       func() // the read that waits for the running one
	refused                     bool   // a write found the store read-only
	noModel                     error
	failuresSeen                time.Time
	told                        []string
	describing, naming, failing Latest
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

// tellNotices shows each of a server's notices once. The embedded store's are about the model, which search names itself.
func (s *Shell) tellNotices() {
	for _, notice := range s.Info.Notices {
		if s.Remote() && !slices.Contains(s.told, notice) {
			s.told = append(s.told, notice)
			s.Warn(notice)
			return
		}
	}
}
