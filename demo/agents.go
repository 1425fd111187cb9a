package demo

import (
	"context"
	"fmt"

	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/engine/journal"
	"tilik/engine/recall"
	"tilik/memory"
)

// replay sends the sample prompts, turns and edits through the code that hooks and tools run.
func replay(ctx context.Context, e *engine.Engine) error {
	all, err := load()
	if err != nil {
		return err
	}
	for i, prompt := range all.Prompts {
		agent := before(e, prompt.Hours, journal.Actor{Name: prompt.By, Role: journal.Automatic, Conversation: fmt.Sprint("prompt-", i)})
		if _, err := recall.Inject(ctx, agent, recall.Request{Prompt: prompt.Text, Project: prompt.Project}); err != nil {
			return err
		}
	}
	for i, turn := range all.Turns {
		actor := journal.Actor{Name: turn.By, Role: journal.Automatic, Conversation: fmt.Sprint("turn-", i)}
		if _, err := autosave.AfterTurn(ctx, before(e, turn.Hours, actor), autosave.Turn{
			User: turn.User, Assistant: turn.Assistant, Project: turn.Project, Agent: actor.Name, Conversation: actor.Conversation,
		}); err != nil {
			return err
		}
	}
	for i, s := range all.Memories {
		if s.Rewritten == "" {
			continue
		}
		stored, err := e.Get(ctx, id(i))
		if err != nil {
			return err
		}
		agent := before(e, 5, journal.Actor{Name: s.By, Role: journal.Agent})
		if _, err := agent.Commit(ctx, engine.Each("edit {}", []memory.Memory{stored}, func(m *memory.Memory) { m.Content = s.Rewritten })); err != nil {
			return err
		}
	}
	return nil
}
