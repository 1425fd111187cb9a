package search

import (
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"

	"tilik/memory"
	"tilik/memory/words"
)

// maxTriggered bounds what one text can fetch: so many tags, and so many memories for each.
const (
	maxFiringTags = 16
	maxTriggered  = 100
)

// Triggers tells which trigger words a text holds. It reads the text only once there is a trigger to test.
type Triggers struct {
	terms, plain func() string
}

// NewTriggers does no work yet.
func NewTriggers(text string) Triggers {
	return Triggers{
		terms: sync.OnceValue(func() string { return spaced(words.Terms(text)) }),
		plain: sync.OnceValue(func() string { return plainWords(text) }),
	}
}

func spaced(list []string) string { return " " + strings.Join(list, " ") + " " }

// plainWords keeps stop words, and the signs of C++ and C#.
func plainWords(text string) string {
	return spaced(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' && r != '#'
	}))
}

// holds matches whole words, in any letter case and inflection, and a phrase only in its order.
func (t Triggers) holds(trigger string) bool {
	plain, terms := plainWords(trigger), words.Terms(trigger)
	switch {
	case strings.TrimSpace(plain) == "":
		return false
	case strings.Contains(t.plain(), plain):
		return true
	case strings.ContainsAny(trigger, "+#") || len(terms) < strings.Count(plain, " ")-1:
		return false // its keywords say less than it does
	}
	return len(terms) > 0 && strings.Contains(t.terms(), spaced(terms))
}

// Firing returns a trigger of the memory that the text holds, or "".
func (t Triggers) Firing(m *memory.Memory) string {
	for _, trigger := range m.TagValues(memory.TriggerPrefix) {
		if t.holds(trigger) {
			return trigger
		}
	}
	return ""
}

// Fetch returns the memories of every project that have a trigger which the text holds.
func (t Triggers) Fetch(ctx context.Context, store memory.Store, namespace string) ([]memory.Memory, error) {
	tags, err := store.Tags(ctx, namespace, memory.TriggerPrefix)
	if err != nil {
		return nil, err
	}
	tags = slices.DeleteFunc(tags, func(tag string) bool {
		trigger, _ := memory.TagValue(tag, memory.TriggerPrefix)
		return !t.holds(trigger)
	})
	var found []memory.Memory
	for _, tag := range tags[:min(len(tags), maxFiringTags)] {
		page, err := store.Page(ctx, memory.PageRequest{Namespace: namespace, Tag: tag, Limit: maxTriggered})
		if err != nil {
			return nil, err
		}
		found = append(found, page.Memories...)
	}
	return found, nil
}
