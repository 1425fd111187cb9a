// Package retain hands whole conversations to a store that draws its own memories from them.
// Turns wait in the journal, masked, so an outage only delays them.
package retain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/block"
	"tilik/engine/journal"
	"tilik/engine/secrets"
	"tilik/memory"
)

const (
	defaultEvery = 3
	// overlap is how many retained turns go again before the new ones, for context.
	overlap = 2
	// A conversation that is silent for this long has ended, whether or not its agent said so.
	endedAfter = time.Hour
	keptFor    = 30 * 24 * time.Hour
)

// Turn is a finished turn of the engine's actor.
type Turn struct{ Project, User, Assistant string }

// On reports whether the user has chosen transcripts instead of takeaways.
func On(e *engine.Engine) bool {
	_, can := e.Store.(memory.Retainer)
	return can && e.Settings.Autosave && e.Settings.Store.Hindsight.RetainMode != ""
}

// AfterTurn keeps the turn, and retains every conversation that is due. It returns how many turns that sent.
func AfterTurn(ctx context.Context, e *engine.Engine, turn Turn) (int, error) {
	if text := message("user", turn.User) + message("assistant", turn.Assistant); text != "" {
		err := e.Journal.AddTranscriptTurn(ctx, journal.TranscriptTurn{
			At: e.Now(), Conversation: cmp.Or(e.Actor.Conversation, memory.NewID()), Agent: e.Actor.Name,
			Namespace: e.Namespace(), Project: turn.Project, Text: text,
		}, e.Now().Add(-keptFor))
		if err != nil {
			return 0, err
		}
	}
	return retainDue(ctx, e)
}

// End retains what is left of the actor's conversation.
func End(ctx context.Context, e *engine.Engine) error {
	if err := e.Journal.EndTranscript(ctx, e.Actor.Conversation); err != nil {
		return err
	}
	_, err := retainDue(ctx, e)
	return err
}

// otherBlocks matches what oh-my-pi's own memory injects.
var otherBlocks = sync.OnceValue(func() *regexp.Regexp {
	const names = `(?:memories|mental_models|hindsight_memories|relevant_memories)`
	return regexp.MustCompile(`(?s)<` + names + `>.*?</` + names + `>`)
})

// message leaves out injected memories, which would otherwise be remembered again.
func message(role, text string) string {
	text, _ = block.Strip(text)
	if text = strings.TrimSpace(otherBlocks().ReplaceAllString(text, "")); text == "" {
		return ""
	}
	return fmt.Sprintf("[role: %s]\n%s\n[%s:end]\n\n", role, secrets.Mask(text), role)
}

func retainDue(ctx context.Context, e *engine.Engine) (sent int, err error) {
	due, err := e.Journal.DueTranscripts(ctx, cmp.Or(e.Settings.Store.Hindsight.RetainEvery, defaultEvery), e.Now().Add(-endedAfter))
	for _, conversation := range due {
		count, failure := retain(ctx, e, conversation)
		if sent, err = sent+count, errors.Join(err, failure); memory.StopsBatch(failure) {
			break
		}
	}
	return sent, err
}

func retain(ctx context.Context, e *engine.Engine, conversation string) (int, error) {
	turns, err := e.Journal.Transcript(ctx, conversation)
	fresh := slices.IndexFunc(turns, func(t journal.TranscriptTurn) bool { return !t.Retained })
	store, can := e.Store.(memory.Retainer)
	if err != nil || fresh < 0 || !can {
		return 0, err
	}
	if err := store.Retain(ctx, transcriptOf(&e.Settings.Store.Hindsight, turns, fresh)); err != nil {
		return 0, err
	}
	return len(turns) - fresh, e.Journal.MarkRetained(context.WithoutCancel(ctx), &turns[len(turns)-1])
}

// transcriptOf names the text by the turn that it starts from, so that a retry
// replaces the first attempt and a shorter text never replaces a longer one.
func transcriptOf(settings *config.HindsightSettings, turns []journal.TranscriptTurn, fresh int) memory.Transcript {
	last := &turns[len(turns)-1]
	t := memory.Transcript{Name: last.Conversation, Conversation: last.Conversation, Agent: last.Agent, Namespace: last.Namespace}
	if last.Project != "" && settings.TagsProjects() {
		t.Tags = []string{memory.ProjectPrefix + memory.ProjectKey(last.Project)}
	}
	start := slices.IndexFunc(turns, func(t journal.TranscriptTurn) bool { return t.Text != "" })
	if settings.RetainMode == config.RetainLastTurn {
		t.Name, start = fmt.Sprintf("%s-%d", t.Name, turns[fresh].At.UnixMilli()), max(start, fresh-overlap)
	} else if start > 0 {
		t.Name = fmt.Sprintf("%s-%d", t.Name, turns[start].At.UnixMilli())
	}
	var text strings.Builder
	for _, turn := range turns[start:] {
		text.WriteString(turn.Text)
	}
	t.Text = strings.TrimSpace(text.String())
	return t
}
