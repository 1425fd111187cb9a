package judge

import (
	"slices"
	"strings"

	"tilik/engine/block"
	"tilik/engine/safe"
)

// wrappers are the elements that hosts and other memory tools put into a turn, which nobody in it wrote.
var wrappers = []string{
	"system-reminder", "command-name", "command-message", "command-args", "local-command-stdout", "local-command-stderr", "local-command-caveat",
	"bash-input", "bash-stdout", "bash-stderr", "task-notification", "teammate-message", "user-prompt-submit-hook", "ide_opened_file", "ide_selection", "ide_diagnostics",
	"environment_context", "user_instructions", "INSTRUCTIONS", "turn_aborted", "subagent_notification", "user_shell_command", "hook_prompt", "oai-mem-citation", "skill", "image",
	"memories", "mental_models", "hindsight_memories", "relevant_memories", "relevant-memories", "claude-mem-context", "think", "thinking", "private",
}

// Clean returns a message as the person or the agent wrote it: without wrappers, with secrets masked,
// and with the middle of a very long one left out.
func Clean(message string) string {
	message, _ = block.Strip(message)
	message = withoutWrappers(strings.TrimPrefix(message, "\uFEFF"))
	// Codex's editor extension puts the open files first.
	if _, request, found := strings.Cut(message, "## My request for Codex:"); found {
		message = request
	}
	var kept strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(maskedEnds(message), "\r\n", "\n")) {
		if !isDirective(line) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(kept.String(), ""))
}

// isDirective matches a line that is meant for the host, such as Codex's ::git-push{...}.
func isDirective(line string) bool {
	return strings.HasPrefix(line, "::") && strings.HasSuffix(strings.TrimSpace(line), "}") ||
		hasAnyPrefix(line, "[Request interrupted", "# AGENTS.md instructions for ")
}

// maskedEnds masks a text and keeps its two ends. They are masked with a margin, so that no cut hides a secret.
func maskedEnds(text string) string {
	const head, tail, margin = 10_000, 6_000, 16_000
	if len(text) <= head+tail+margin {
		return safe.Text(text)
	}
	start, end := safe.Text(text[:head+margin]), safe.Text(text[len(text)-tail-margin:])
	return start[:max(0, len(start)-margin)] + "\n…\n" + end[min(len(end), margin):]
}

func withoutWrappers(text string) string {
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
		mentioned := at > 0 && text[at-1] == '`'
		text = text[at:]
		if i := wrapperAt(text); i >= 0 && !mentioned && unclosed&(1<<i) == 0 {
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
