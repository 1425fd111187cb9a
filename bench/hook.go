//go:build dev

package main

import (
	"cmp"
	"fmt"
	"strings"

	"tilik/bench/corpus"
	"tilik/config"
	"tilik/internal/testenv/sandbox"
)

const (
	embedOnly   = "a process that only embeds the prompt"
	embedAside  = "a process that only embeds the prompt of a miss"
	hookHit     = "hook: prompt, a hit"
	hookMiss    = "hook: prompt, a miss"
	hookMemory  = "hook: prompt, peak memory"
	hookOwnTime = "hook: prompt, less the server's own time"
	hookBoot    = "hook: session start"
	hookSkip    = "hook: stop, turn skipped"
	hookSave    = "hook: stop, turn kept"
)

func hookFeatures() []feature {
	question, aside := (*site).question, func(_ *site, n int) string { return corpus.Aside(n) }
	withLog := func(s *site, n int) string { return s.question(n) + "\n" + corpus.Log(n, 20_000) }
	return []feature{
		// These come first: a stop also tells a server of earlier injections, and the cases below leave hundreds.
		{name: hookSkip, on: everywhere, start: stopping(false), careful: true},
		{name: hookSave, on: everywhere, start: stopping(true), careful: true},
		{name: "hook: stop, turn skipped, after a hit", start: simply(func(s *site, n int) (float64, error) {
			if _, err := s.hook(s.promptEvent(n, s.question(n)), true); err != nil {
				return 0, err
			}
			return s.stop(n, false)
		})},
		{name: embedOnly, on: only(embeddedUsual), start: embedding(question), careful: true},
		{name: hookHit, on: everywhere, start: prompting(question, true), careful: true},
		{name: embedAside, on: only(embeddedUsual), start: embedding(aside), careful: true},
		{name: hookMiss, on: everywhere, start: prompting(aside, false), careful: true},
		{name: "hook: prompt of 20 KB", on: everywhere, start: simply(func(s *site, n int) (float64, error) {
			return s.time(s.promptEvent(n, withLog(s, n)), "hook")
		})},
		{name: hookMemory, unit: mebibytes, on: everywhere, start: simply(func(s *site, n int) (float64, error) {
			cmd, peak := s.watched("tilik-agent", "hook")
			if _, err := sandbox.Output(cmd, s.promptEvent(n, s.question(n))); err != nil {
				return 0, err
			}
			return peak()
		})},
		{name: hookOwnTime, on: func(s *site) bool { return s.kind != config.Local && !s.unusual }, start: lessServerTime, careful: true},
		{name: hookBoot, on: everywhere, careful: true, start: simply(func(s *site, n int) (float64, error) {
			return s.hook(s.event(n, "SessionStart", map[string]any{"source": "startup"}), true)
		})},
	}
}

// event is what a host sends. Each is of a new conversation, since a memory is injected only once in each.
func (s *site) event(n int, name string, fields map[string]any) string {
	fields["hook_event_name"], fields["session_id"], fields["cwd"] = name, fmt.Sprint("conversation-", n), s.repository()
	return toJSON(fields)
}

func (s *site) promptEvent(n int, prompt string) string {
	return s.event(n, "UserPromptSubmit", map[string]any{"prompt": prompt})
}

// hook times one event. A hook never fails, so only its answer tells that it did the work.
func (s *site) hook(event string, injects bool) (float64, error) {
	return timed(func() error {
		answer, err := s.run(event, "hook")
		if err == nil && strings.Contains(answer, "additionalContext") != injects {
			return errOtherCase
		}
		return err
	})
}

func embedding(prompt func(*site, int) string) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) {
		text := prompt(s, n)
		return timed(func() error {
			_, err := sandbox.Output(s.command("embedonly"), text)
			return err
		})
	})
}

func prompting(prompt func(*site, int) string, injects bool) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) { return s.hook(s.promptEvent(n, prompt(s, n)), injects) })
}

func lessServerTime(s *site) (series, error) {
	relay, err := s.relay(0)
	if err != nil {
		return series{}, err
	}
	relayed := *s
	relayed.home = s.homeFor(relay.URL)
	return series{run: func(int) (float64, error) {
		n, before := s.next(), relay.count(0)
		whole, err := relayed.hook(s.promptEvent(n, s.question(n)), true)
		return whole - (relay.count(0)-before).Seconds()*1000, err
	}}, nil
}

func stopping(kept bool) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) { return s.stop(n, kept) })
}

// stop times the end of a turn. A kept turn is one that auto-save stores or holds for review.
func (s *site) stop(n int, kept bool) (float64, error) {
	user, assistant := corpus.Turn(n, kept)
	verdict, err := s.run(toJSON(map[string]string{"user": user, "assistant": assistant}), "autosave", "--dry-run", "--json")
	if err != nil || strings.Contains(verdict, `"skip"`) == kept {
		return 0, cmp.Or(err, errOtherCase)
	}
	return s.hook(s.event(n, "Stop", map[string]any{"prompt": user, "last_assistant_message": assistant}), false)
}
