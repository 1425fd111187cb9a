package judge

import (
	"strings"

	"tilik/engine/block"
	"tilik/engine/safe"
)

// Clean returns a message as the person or the agent wrote it: without wrappers, with secrets masked,
// and with the middle of a very long one left out.
func Clean(message string) string {
	message, _ = block.Strip(message)
	message = block.WithoutWrappers(strings.TrimPrefix(message, "\uFEFF"))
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
