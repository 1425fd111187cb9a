package judge

import (
	"strings"

	"tilik/engine/block"
	"tilik/memory/words"
)

// Junk reports whether a stored memory says nothing worth keeping, and why. It would rather miss junk than name a fact.
func Junk(content string) (reason string, isJunk bool) {
	const longest = 400
	rest, blocks := block.Strip(content)
	rest = strings.TrimSpace(block.WithoutWrappers(rest))
	switch {
	case len(blocks) > 0 && len(rest) < shortestNews:
		return "It is a block of injected memories that was saved again.", true
	case rest == "" || isDirective(rest) && !strings.Contains(rest, "\n"):
		return "It is only a wrapper that a host put around a message.", true
	case len(rest) > longest:
		return "", false
	}
	var all cues
	for at := 0; at < len(rest); {
		// Most memories are told from junk by their first line, so the rest is never split.
		line := lineAt(rest, at)
		at += len(line)
		for _, s := range split(line) {
			if !s.isNoise() {
				return "", false
			}
			all |= s.cues
		}
	}
	switch {
	case all.has(tally):
		return "It only reports test results.", true
	case all.has(narration | git | edit):
		return "It only reports progress.", true
	case all.has(pleasantry | offer):
		return "It is only chatter.", true
	case !strings.ContainsAny(rest, "`0123456789") && len(words.Terms(rest)) <= 1:
		return "It says nothing.", true
	}
	return "", false
}

func (s *sentence) isNoise() bool {
	opens := func(cue cues) bool {
		start, _ := cuesOf(s.text[:min(len(s.text), 24)])
		return start.has(cue)
	}
	switch {
	case s.cues.has(cause | reason | standing | constraint | choice | contrast | condition):
		return false
	case hasAnyPrefix(s.text, "Let me ", "Now let", "Now I", "I'll ", "I’ll ", "I will now", "I'm going to ", "Want me to", "Would you like", "Shall I ", "Should I ", "Feel free"):
		return true
	case hasAnyPrefix(s.text, "Committed", "Pushed", "Merged", "Opened PR", "I've updated", "I updated", "I've made", "I have updated"):
		return s.words <= 12
	case s.cues.has(tally):
		return s.words <= 12 && hasAnyPrefix(strings.ToLower(s.text), "all ", "tests ", "the tests ", "the build ", "build ", "ran ") && !s.cues.has(wish|setting|structure) &&
			(strings.Contains(s.text, " pass") || strings.Contains(s.text, " green") || strings.Contains(s.text, " succe"))
	case opens(pleasantry):
		return len(words.Terms(s.text)) <= 3 && !s.quotesCode()
	}
	return s.words <= 4 && len(words.Terms(s.text)) <= 1 && !s.quotesCode() && !strings.ContainsAny(s.text, "0123456789") && !s.cues.has(wish)
}
