// Package hook answers the events of a coding agent. It never holds the agent up: it keeps one
// deadline whatever hangs, prints a valid answer or nothing, and records its failures for the user.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"tilik/app"
	"tilik/config"
	"tilik/engine/failures"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/internal/task"
)

// The end of the deadline is kept back: first for work that was told to stop to write
// its last to the journal, then, if it is stuck, for recording that and leaving without it.
const (
	timeToStop   = 300 * time.Millisecond
	timeToRecord = 50 * time.Millisecond
)

// hook is one run.
type hook struct {
	out, errOut io.Writer
	started     time.Time
	watchdog    *time.Timer
	failOnce    sync.Once

	mu    sync.Mutex
	stage stage
}

// stage is what the hook is doing, as far as a failure needs to know.
type stage struct {
	failures.Failure
	deadline time.Duration
	backoff  *backoff // set once the store is being asked
}

// Run answers the event on input. The process must exit when it returns, as work may still be stuck.
func Run(args []string, input io.Reader, out, errOut io.Writer) {
	deadline := config.Defaults(config.Paths{}).Deadline
	h := &hook{out: out, errOut: errOut, started: time.Now(), watchdog: time.NewTimer(deadline)}
	h.stage.During = "the hook's start"
	h.limit(deadline)

	select {
	case <-h.inBackground(func() error { return h.serve(args, input) }):
	case <-h.watchdog.C:
		select {
		case <-h.inBackground(func() error { return context.DeadlineExceeded }):
		case <-time.After(timeToRecord):
		}
	}
}

// inBackground runs work, reports its error or panic, and then closes the channel.
func (h *hook) inBackground(work func() error) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := task.Run(work); err != nil {
			h.fail(err)
		}
	}()
	return done
}

// limit sets the deadline, counted from the start, and returns when work must stop to keep it.
func (h *hook) limit(deadline time.Duration) time.Time {
	end, reserve := h.started.Add(deadline), min(timeToStop, deadline/2)
	h.update(func(s *stage) { s.deadline = deadline })
	h.watchdog.Reset(time.Until(end) - reserve/4)
	return end.Add(-reserve)
}

func (h *hook) update(change func(*stage)) stage {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.stage)
	return h.stage
}

func (h *hook) serve(args []string, input io.Reader) error {
	agent, flags, flagErr := parseFlags(args)
	settings, configErr := config.Load(flags)
	if configErr == nil {
		h.limit(settings.Deadline)
	}
	off := settings.Store.Kind == config.Off || strings.EqualFold(strings.TrimSpace(cmp.Or(flags.Store, os.Getenv("TILIK_STORE"))), config.Off)
	if off {
		h.failOnce.Do(func() {})
	}

	// The event is read even if it will not be answered, or the host's write would fail.
	h.update(func(s *stage) { s.Agent, s.Store, s.During = agent, settings.Store.Name, "reading the event" })
	var ev event
	if err := Decode(input, &ev); err != nil || off {
		return err
	}
	handler, known := handlerFor(ev.Name)
	if !known || ev.Subagent != "" {
		return nil
	}
	agent = cmp.Or(agent, ev.likelyAgent())
	h.update(func(s *stage) { s.Agent, s.During = agent, handler.during })
	if err := errors.Join(flagErr, configErr); err != nil {
		return err
	}
	return h.answer(settings, agent, &ev, handler)
}

func (h *hook) answer(settings config.Settings, agent string, ev *event, handler handler) error {
	a, err := open(settings)
	if err != nil {
		return err
	}
	ev.Toggles.ApplyTo(&a.Settings)
	wait := loadBackoff(&a.Settings, handler.saves)
	h.update(func(s *stage) { s.Store, s.backoff = a.Settings.Store.Name, wait })
	ctx, cancel := context.WithDeadline(context.Background(), h.limit(wait.deadline(&a.Settings)))
	defer cancel()

	actor := journal.Actor{Name: agent, Role: journal.Automatic, Conversation: ev.Conversation}
	reply, err := handler.answer(&turn{Engine: a.As(actor), event: ev, backoff: wait}, ctx)
	if !isExtension(agent) {
		reply.Footer = ""
	}
	if reply != (Reply{}) {
		h.print(reply)
	}
	if err != nil {
		h.fail(err)
	}
	return a.Close()
}

func open(settings config.Settings) (*app.App, error) {
	if settings.Store.Name == "" {
		return app.Open(context.Background(), settings.Flags)
	}
	return app.New(settings)
}

// print writes the first reply and no other, in one piece.
func (h *hook) print(reply Reply) {
	h.mu.Lock()
	out := h.out
	h.out = io.Discard
	h.mu.Unlock()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // nobody is left to tell if the host has gone
}

// fail records the run's first failure.
func (h *hook) fail(err error) {
	h.failOnce.Do(func() {
		at := h.update(func(s *stage) { s.At, s.Message = time.Now().UTC(), err.Error() })
		if errors.Is(err, context.DeadlineExceeded) || time.Since(h.started) >= at.deadline/2 {
			jargon := context.DeadlineExceeded.Error()
			cause := strings.NewReplacer(" ("+jargon+")", "", jargon, "no answer in time").Replace(at.Message)
			at.Message = fmt.Sprintf("%s (the hook's deadline was %v)", cause, at.deadline)
			if at.backoff != nil {
				at.backoff.start()
			}
		}
		_ = failures.Record(config.FindPaths().Data, at.Failure) // there is nowhere left to record that
		fmt.Fprintf(h.errOut, "tilik: %s: %s\n", at.During, safe.Line(at.Message))
		if isExtension(at.Agent) {
			h.print(Reply{Footer: Footer(at.During + " failed, see /uteke")})
		}
	})
}

func parseFlags(args []string) (agent string, flags config.Flags, err error) {
	set := pflag.NewFlagSet("hook", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.StringVar(&agent, "agent", "", "")
	set.StringVar(&flags.Store, "store", "", "")
	set.StringVar(&flags.Project, "project", "", "")
	set.StringVar(&flags.Namespace, "namespace", "", "")
	set.Bool("json", false, "") // the answer always is
	if err = set.Parse(args); err != nil {
		err = fmt.Errorf("%w; run `tilik connect` again to mend the hook's command", err)
	}
	return agent, flags, err
}

func isExtension(agent string) bool { return agent == "pi" || agent == "omp" }
