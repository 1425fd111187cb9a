package engine

import (
	"slices"
	"strings"

	"tilik/engine/safe"
	"tilik/engine/secrets"
	"tilik/memory"
)

// Masked returns the memory with the secrets in all its fields masked.
func Masked(m memory.Memory) memory.Memory {
	return mapText(m, secrets.Mask)
}

// CheckNames refuses a credential as the name of something, which masking would turn into another name.
func CheckNames(names ...string) error {
	if slices.ContainsFunc(names, secrets.HasToken) {
		return memory.Errorf(memory.ErrInvalid, "a credential cannot be a name or an id; choose another")
	}
	return nil
}

// newNames returns the names in a change that the store does not have yet.
func newNames(change memory.Change) []string {
	names := func(m *memory.Memory) []string { return append([]string{m.ID, m.Namespace}, m.Rooms...) }
	return slices.DeleteFunc(names(&change.After), func(name string) bool {
		return change.Before != nil && slices.Contains(names(change.Before), name)
	})
}

// mapText rewrites every text that a memory holds. It leaves the original's slices alone.
func mapText(m memory.Memory, rewrite func(string) string) memory.Memory {
	m.Content = rewrite(m.Content)
	m.Author, m.Source, m.ForgetReason = rewrite(m.Author), rewrite(m.Source), rewrite(m.ForgetReason)
	m.AuthorType, m.SourceType = rewrite(m.AuthorType), rewrite(m.SourceType)
	m.Metadata = memory.Metadata(safe.MapJSON(string(m.Metadata), rewrite))
	tags := make([]string, 0, len(m.Tags))
	for _, tag := range m.Tags {
		if tag = rewrite(tag); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	m.Tags = tags
	return m
}

// maskNew masks what is newly written in after. A line that was already stored keeps its bytes,
// also when it comes back masked from a screen or the journal.
func maskNew(stored *memory.Memory, after memory.Memory) memory.Memory {
	if stored == nil {
		return Masked(after)
	}
	storedLines := map[string][]string{} // by their masked form
	mapText(*stored, func(text string) string {
		for _, line := range secretLines(text) {
			storedLines[line.masked] = append(storedLines[line.masked], line.raw)
		}
		return text
	})
	if len(storedLines) == 0 {
		return Masked(after)
	}
	return mapText(after, func(text string) string {
		lines := splitMasked(text)
		kept := make([]string, len(lines))
		for i, line := range lines {
			kept[i] = line.masked
			switch candidates := storedLines[line.masked]; {
			case slices.Contains(candidates, line.raw):
				kept[i] = line.raw
			case len(candidates) > 0 && line.raw == line.masked:
				// Lines that mask alike come back in their stored order.
				kept[i], storedLines[line.masked] = candidates[0], append(candidates[1:], candidates[0])
			}
		}
		return strings.Join(kept, "\n")
	})
}

// maskedLine is one line of a masked text and what it stands for, which spans several lines for a private key.
type maskedLine struct{ masked, raw string }

func secretLines(text string) []maskedLine {
	if len(secrets.Find(text)) == 0 {
		return nil
	}
	return slices.DeleteFunc(splitMasked(text), func(line maskedLine) bool { return line.masked == line.raw })
}

func splitMasked(text string) []maskedLine {
	spans := secrets.Find(text)
	var lines []maskedLine
	start := 0
	for masked := range strings.SplitSeq(secrets.Mask(text), "\n") {
		end := lineEnd(text, start)
		for len(spans) > 0 && spans[0].Start <= end {
			end = max(end, lineEnd(text, spans[0].End))
			spans = spans[1:]
		}
		lines = append(lines, maskedLine{masked: masked, raw: text[start:end]})
		start = min(end+1, len(text))
	}
	return lines
}

func lineEnd(text string, from int) int {
	if length := strings.IndexByte(text[from:], '\n'); length >= 0 {
		return from + length
	}
	return len(text)
}

// maskedChange is the form in which the journal keeps a change.
func maskedChange(change memory.Change) memory.Change {
	if change.Before == nil {
		return change
	}
	before := Masked(*change.Before)
	return memory.Change{Before: &before, After: Masked(change.After)}
}
