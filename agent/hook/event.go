package hook

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxEventBytes is several times what fits any model's context.
const maxEventBytes = 16 << 20

// The events that tilik answers. Any other is ignored.
const (
	sessionStart = "SessionStart"
	promptSubmit = "UserPromptSubmit"
	stop         = "Stop"
	sessionEnd   = "SessionEnd"
)

// Session is the part of a request that says where an agent is at work.
type Session struct {
	Conversation string  `json:"session_id"`
	Dir          string  `json:"cwd"`
	Toggles      Toggles `json:"toggles"` // from the pi extension only
}

// event is what Claude Code, Codex or the pi extension sends.
type event struct {
	Session
	Name       string `json:"hook_event_name"`
	Source     string `json:"source"`
	Prompt     string `json:"prompt"`
	Answer     string `json:"last_assistant_message"`
	Subagent   string `json:"agent_id"`
	TurnID     string `json:"turn_id"`
	Transcript string `json:"transcript_path"`
}

// Decode reads one JSON object, without waiting for the sender to close its end.
func Decode(input io.Reader, into any) error {
	buffered := bufio.NewReader(input)
	if first, _, err := buffered.ReadRune(); err == nil && first != '\ufeff' {
		_ = buffered.UnreadRune() // cannot fail right after ReadRune
	}
	limited := &io.LimitedReader{R: buffered, N: maxEventBytes}
	err := json.NewDecoder(limited).Decode(into)
	switch {
	case err == nil:
		return nil
	case limited.N == 0:
		_, _ = io.Copy(io.Discard, buffered) // so that the host's write does not fail
		return fmt.Errorf("the agent sent more than the limit of %d MiB, which was ignored", maxEventBytes>>20)
	case errors.Is(err, io.EOF):
		return errors.New("the agent sent nothing; one JSON event is expected on standard input")
	}
	return fmt.Errorf("the agent did not send a JSON event: %w", err)
}

// Reply is the answer in the form that Claude Code and Codex share. Codex drops one with any other key.
type Reply struct {
	Output *output `json:"hookSpecificOutput,omitempty"`
	// Footer is for the pi extension alone: the other hosts would print it on every turn.
	Footer string `json:"systemMessage,omitempty"`
}

type output struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

func inject(event, block string) *output {
	if block == "" {
		return nil
	}
	return &output{Event: event, Context: block}
}

// likelyAgent names the host of a hook that was wired by hand, without --agent.
func (e *event) likelyAgent() string {
	if e.TurnID != "" || strings.Contains(e.Transcript, "rollout-") {
		return "codex"
	}
	return "claude"
}
