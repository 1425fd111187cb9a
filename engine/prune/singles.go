package prune

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilik/engine"
	"tilik/engine/autosave/judge"
	"tilik/engine/secrets"
	"tilik/memory"
)

const (
	day = 24 * time.Hour
	// StaleAfter is how long a memory may go unused before it is suggested.
	StaleAfter = 180 * day
	// uteke purges its trash after this long.
	serverKeepsTrash = 30 * day
)

// judgeEach finds what is wrong with a memory by itself.
func judgeEach(ctx context.Context, memories []*memory.Memory, superseded map[*memory.Memory]bool, now time.Time, unused string) ([]Suggestion, error) {
	var found []Suggestion
	for _, m := range memories {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if reason := secretsIn(m); reason != "" {
			found = append(found, Suggest(Secret, reason, m))
		}
		if kind, reason := whyForget(m, superseded[m], now, unused); kind != "" {
			found = append(found, Suggest(kind, reason, m))
		}
	}
	return found, nil
}

func secretsIn(m *memory.Memory) string {
	var kinds []string
	for _, span := range secrets.Find(m.Content) {
		if !slices.Contains(kinds, span.Kind) {
			kinds = append(kinds, span.Kind)
		}
	}
	if len(kinds) > 0 {
		return "the text holds a secret (" + strings.Join(kinds, ", ") + ")"
	}
	labels := memory.Memory{Tags: m.Tags, Metadata: m.Metadata}
	if masked := engine.Masked(labels); masked.Metadata != m.Metadata || slices.ContainsFunc(masked.Tags, func(tag string) bool { return !m.HasTag(tag) }) {
		return "a tag or the metadata holds a secret"
	}
	return ""
}

// neverUsed claims no more than is known: a server does not say what other people's agents were given.
func neverUsed(store memory.Store) string {
	if _, countsAll := store.(memory.Counter); countsAll {
		return "never injected or read"
	}
	return "never injected or read through tilik on this machine; others may use it"
}

func whyForget(m *memory.Memory, superseded bool, now time.Time, unused string) (Kind, string) {
	if at, ok := m.ExpiresAt(); ok && m.Expired(now) {
		return Expired, "expired on " + at.Format(time.DateOnly)
	}
	if m.Pinned {
		return "", ""
	}
	if reason, isJunk := judge.Junk(m.Content); isJunk {
		return Junk, reason
	}
	if superseded {
		return Stale, "superseded by " + memory.ShortID(m.SupersededBy()) + ", so it is never injected"
	}
	if age := now.Sub(m.CreatedAt); age > StaleAfter && m.Use() == 0 && !m.CreatedAt.IsZero() {
		return Stale, fmt.Sprintf("saved %d days ago, and %s", age/day, unused)
	}
	return "", ""
}

// keepRetired copies what the server retired by itself into the journal, where its purge cannot reach.
func keepRetired(ctx context.Context, e *engine.Engine, memories []*memory.Memory) ([]Suggestion, error) {
	var found []Suggestion
	var copies []memory.Memory
	for _, m := range memories {
		why := whyRetired(m)
		if why == "" {
			continue
		}
		copies = append(copies, engine.Masked(*m))
		purge := m.ForgottenAt.Add(serverKeepsTrash)
		tense := "will purge it"
		if purge.Before(e.Now()) {
			tense = "was due to purge it"
		}
		found = append(found, Suggest(Retired, fmt.Sprintf("the server retired it as %s, and %s on %s; tilik keeps a copy",
			why, tense, purge.Format(time.DateOnly)), m))
	}
	if len(copies) == 0 {
		return nil, nil
	}
	return found, e.Journal.KeepCopies(ctx, copies)
}

// whyRetired reads the reasons that uteke's scheduled jobs give.
func whyRetired(m *memory.Memory) string {
	switch job, _, _ := strings.Cut(m.ForgetReason, ":"); {
	case !m.Forgotten:
	case job == "auto-aging" || job == "lifecycle_cycle":
		return "unused"
	case job == "dream dedup":
		return "a near-twin of a newer memory"
	}
	return ""
}
