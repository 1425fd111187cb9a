package hook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/block"
	"tilik/engine/boot"
	"tilik/engine/journal"
	"tilik/engine/project"
	"tilik/engine/recall"
	"tilik/engine/retain"
	"tilik/engine/safe"
)

// turn is an event and the engine that acts on it.
type turn struct {
	*engine.Engine
	event   *event
	backoff *backoff
}

// handler answers one kind of event. A reply that comes with an error is still worth giving.
type handler struct {
	during string // its name in a failure
	saves  bool
	answer func(*turn, context.Context) (Reply, error)
}

func handlerFor(event string) (handler, bool) {
	switch event {
	case sessionStart:
		return handler{during: "the briefing", answer: (*turn).brief}, true
	case promptSubmit:
		return handler{during: "recall", answer: (*turn).recall}, true
	case stop:
		return handler{during: "auto-save", saves: true, answer: (*turn).save}, true
	case sessionEnd:
		return handler{during: "the last save", saves: true, answer: (*turn).end}, true
	}
	return handler{}, false
}

// project keeps to Claude Code's own project when its agent has wandered out of any repository.
func (t *turn) project(ctx context.Context) (project.Project, error) {
	dir := t.event.Dir
	if root := os.Getenv("CLAUDE_PROJECT_DIR"); root != "" && root != dir && t.Actor.Name == "claude" {
		if here, err := t.Project(dir); err == nil && !here.InRepository() {
			dir = root
		}
	}
	where, err := t.ClaimProject(ctx, dir)
	if err != nil && ctx.Err() == nil {
		// On a full disk the name can still be read, and a later turn binds it.
		t.RecordFailure("binding the project's name", err)
		where, err = t.Project(dir)
	}
	t.Settings.EnterProject(where.Name)
	return where, err
}

func (t *turn) brief(ctx context.Context) (Reply, error) {
	if source := t.event.Source; source == "compact" || source == "clear" {
		if err := recall.NoteCompaction(ctx, t.Engine); err != nil {
			return Reply{}, err
		}
	}
	// A fork has a new id, but its history holds the briefing already.
	if !t.Settings.Recall.Boot || t.event.Source == "fork" {
		return Reply{}, nil
	}
	// pi calls a continued conversation a start-up, so the journal is asked and not the event.
	if history, err := t.history(ctx); err == nil && history.Briefed {
		return Reply{}, nil
	}
	where, err := t.project(ctx)
	if err != nil {
		return Reply{}, err
	}
	briefing, err := boot.Inject(ctx, t.Engine, where.Name)
	reply := Reply{Output: inject(sessionStart, briefing.Block)}
	if err == nil {
		reply.Footer = Footer("ready")
	}
	return reply, err
}

func (t *turn) history(ctx context.Context) (journal.Conversation, error) {
	return t.Journal.Conversation(ctx, t.event.Conversation)
}

func (t *turn) recall(ctx context.Context) (Reply, error) {
	if t.event.Toggles.Off() || t.event.Prompt == "" {
		return Reply{}, nil
	}
	where, err := t.project(ctx)
	if err != nil {
		return Reply{}, err
	}
	request := recall.Request{Prompt: t.event.Prompt, Project: where.Name}
	if !t.wantsRecall(ctx) {
		return Reply{}, recall.NotePrompt(ctx, t.Engine, request)
	}
	result, err := recall.Inject(ctx, t.Engine, request)
	reply := Reply{Output: inject(promptSubmit, result.Block)}
	switch {
	case len(result.Kept) > 0:
		reply.Footer = Footer(fmt.Sprintf("recalled %d: %s", len(result.Kept), result.Kept[0].Memory.Title()))
	case err == nil:
		reply.Footer = Footer("nothing recalled")
	}
	if err == nil {
		t.backoff.end()
	}
	return reply, err
}

func (t *turn) wantsRecall(ctx context.Context) bool {
	if t.Settings.Recall.When != config.RecallFirstTurn {
		return t.Settings.Recall.When == config.RecallEveryTurn
	}
	history, _ := t.history(ctx) // if the journal is at fault, the recall will say so
	return !history.Recalled
}

func (t *turn) save(ctx context.Context) (Reply, error) {
	if !t.Settings.Autosave || t.event.Answer == "" {
		return Reply{}, t.deliver(ctx)
	}
	finished, err := t.finished(ctx)
	if err != nil {
		return Reply{}, err
	}
	if retain.On(t.Engine) {
		return t.retain(ctx, &finished)
	}
	earlierErr := autosave.AfterInterruption(ctx, t.Engine, finished)
	outcome, err := autosave.AfterTurn(ctx, t.Engine, finished)
	err = cmp.Or(err, earlierErr)
	var reply Reply
	switch {
	case outcome.Queued:
		reply.Footer = Footer("waiting for the store: " + outcome.Takeaway)
	case outcome.Verdict == judge.Save:
		reply.Footer = Footer("saved: " + outcome.Takeaway)
	case outcome.Verdict == judge.Hold:
		reply.Footer = Footer("held for review: " + outcome.Takeaway)
	}
	return reply, t.settle(ctx, err)
}

// finished puts the turn together. Only the extension sends the prompt again with the answer.
func (t *turn) finished(ctx context.Context) (autosave.Turn, error) {
	where, err := t.project(ctx)
	if err != nil {
		return autosave.Turn{}, err
	}
	finished := autosave.Turn{
		User: t.event.Prompt, Assistant: t.event.Answer, Project: where.Name, Unassigned: where.Unassigned(),
		Agent: t.Actor.Name, Conversation: t.Actor.Conversation,
	}
	history, err := t.history(ctx)
	for _, injected := range slices.Concat(history.Earlier, history.Held) {
		finished.Injected = append(finished.Injected, injected.Text)
	}
	if err == nil && finished.User == "" {
		finished.User, err = t.Journal.LastPrompt(ctx, t.event.Conversation)
	}
	return finished, err
}

// retain hands over the transcript, for a user who has chosen that instead of takeaways.
func (t *turn) retain(ctx context.Context, finished *autosave.Turn) (Reply, error) {
	sent, err := retain.AfterTurn(ctx, t.Engine, retain.Turn{Project: finished.Project, User: finished.User, Assistant: finished.Assistant})
	if err != nil {
		return Reply{}, err
	}
	var reply Reply
	if sent > 0 {
		reply.Footer = Footer("retained " + engine.Plural(sent, "turn", "turns"))
	}
	return reply, t.deliver(ctx)
}

// end sends the transcript's tail and whatever else is waiting, since an interrupted turn has no Stop.
func (t *turn) end(ctx context.Context) (Reply, error) {
	if retain.On(t.Engine) {
		if err := retain.End(ctx, t.Engine); err != nil {
			return Reply{}, err
		}
	}
	return Reply{}, t.deliver(ctx)
}

func (t *turn) deliver(ctx context.Context) error {
	_, err := autosave.Deliver(ctx, t.Engine)
	return t.settle(ctx, err)
}

// settle tells the store of this turn's injections, unless it has just failed.
func (t *turn) settle(ctx context.Context, err error) error {
	if err == nil {
		err = t.DeliverCounts(ctx)
	}
	if err == nil {
		t.backoff.end()
	}
	return err
}

// Footer words a line for the extension's footer.
func Footer(text string) string {
	const longest = 70
	text = safe.Line(text)
	if len(text) > longest {
		text = block.Head(text, longest) + "…"
	}
	return "memory: " + text
}
