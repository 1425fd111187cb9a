package block

import (
	"slices"
	"strings"
)

// wrappers are the elements that hosts and other memory tools put into a turn, which nobody in it wrote.
var wrappers = []string{
	"system-reminder", "command-name", "command-message", "command-args", "local-command-stdout", "local-command-stderr", "local-command-caveat",
	"bash-input", "bash-stdout", "bash-stderr", "task-notification", "teammate-message", "user-prompt-submit-hook", "ide_opened_file", "ide_selection", "ide_diagnostics",
	"environment_context", "user_instructions", "INSTRUCTIONS", "turn_aborted", "subagent_notification", "user_shell_command", "hook_prompt", "oai-mem-citation", "skill", "image",
	"memories", "mental_models", "hindsight_memories", "relevant_memories", "relevant-memories", "claude-mem-context", "think", "thinking", "private",
}

// WithoutWrappers returns a message without those elements.
func WithoutWrappers(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var kept strings.Builder
	var unclosed uint64 // wrappers known to have no end, which are not searched for twice
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 {
			return kept.String() + text
		}
		kept.WriteString(text[:at])
		lead := text[:at]
		text = text[at:]
		if i := wrapperAt(text); i >= 0 && !isMentioned(wrappers[i], lead) && unclosed&(1<<i) == 0 {
			if _, rest, closed := strings.Cut(text, "</"+wrappers[i]+">"); closed {
				text = rest
				continue
			}
			unclosed |= 1 << i
		}
		kept.WriteByte('<')
		text = text[1:]
	}
}

func wrapperAt(text string) int {
	near := text[1:min(len(text), 32)]
	if end := strings.IndexAny(near, "> "); end > 0 {
		return slices.Index(wrappers, near[:end])
	}
	return -1
}

// isMentioned tells writing about a tag from using it. One that is also an ordinary element counts only at the start of a line.
func isMentioned(wrapper, lead string) bool {
	ordinary := wrapper == "image" || wrapper == "skill" || wrapper == "memories"
	return strings.HasSuffix(lead, "`") || ordinary && strings.TrimSpace(lead[strings.LastIndexByte(lead, '\n')+1:]) != ""
}
