package boot

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tilik/memory"
)

const (
	listLength     = 5
	expiringWithin = 7 * 24 * time.Hour
	focusWithin    = 48 * time.Hour
)

// contents is what a briefing would say if it had the room. No memory is in two lists.
type contents struct {
	pinned, expiring, recent, focus []*memory.Memory
	triggers                        map[string][]string // the short ids that each word brings
	contradicted                    map[string]string   // by id, that of the newer memory
}

// arrange takes memories newest first.
func arrange(memories []memory.Memory, now time.Time) contents {
	c := contents{triggers: map[string][]string{}}
	var rest []*memory.Memory
	for i := range memories {
		m := &memories[i]
		for _, word := range m.TagValues(memory.TriggerPrefix) {
			word = strings.ToLower(word)
			c.triggers[word] = append(c.triggers[word], memory.ShortID(m.ID))
		}
		switch at, expires := m.ExpiresAt(); {
		case m.Pinned:
			c.pinned = append(c.pinned, m)
		case expires && at.Sub(now) <= expiringWithin:
			c.expiring = append(c.expiring, m)
		default:
			rest = append(rest, m)
		}
	}
	slices.SortStableFunc(c.pinned, func(a, b *memory.Memory) int {
		return cmp.Or(cmp.Compare(b.Importance, a.Importance), a.CreatedAt.Compare(b.CreatedAt))
	})
	slices.SortStableFunc(c.expiring, func(a, b *memory.Memory) int {
		x, _ := a.ExpiresAt()
		y, _ := b.ExpiresAt()
		return x.Compare(y)
	})
	c.recent = rest[:min(len(rest), listLength)]
	for _, m := range rest[len(c.recent):] {
		if now.Sub(m.CreatedAt) <= focusWithin {
			c.focus = append(c.focus, m)
		}
	}
	return c
}
