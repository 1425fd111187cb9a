// Package memory defines what a memory is and what a store must do with one.
// Every other package speaks in these terms, and this one imports none of them.
package memory

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Defaults for a memory that does not say otherwise.
const (
	DefaultNamespace  = "default"
	DefaultType       = "fact"
	DefaultImportance = 0.5
)

// Who wrote a memory, as AuthorType holds it.
const (
	Human = "human"
	Agent = "agent"
)

// Types lists the kinds of memory that tilik offers: uteke's nine, and three that auto-save tells apart.
var Types = []string{
	"fact", "decision", "fix", "config", "architecture", "preference",
	"procedure", "context", "note", "insight", "reference", "event",
}

// Memory is one saved text. Its JSON keys are uteke's.
type Memory struct {
	ID         string   `json:"id"`
	Content    string   `json:"content"`
	Tags       []string `json:"tags"`
	Metadata   Metadata `json:"metadata"`
	Namespace  string   `json:"namespace"`
	Type       string   `json:"memory_type"`
	Importance float64  `json:"importance"`
	Pinned     bool     `json:"pinned"`

	Author     string   `json:"author,omitempty"`
	AuthorType string   `json:"author_type,omitempty"`
	Source     string   `json:"source,omitempty"`
	SourceType string   `json:"source_type,omitempty"`
	Rooms      []string `json:"rooms,omitempty"`

	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`

	// RecallCount counts injections into a prompt; AccessCount counts an agent's deliberate reads.
	RecallCount  int       `json:"recall_count"`
	AccessCount  int       `json:"access_count"`
	LastAccessed time.Time `json:"last_accessed,omitzero"`

	// Forgotten is true for a memory in the trash.
	Forgotten    bool      `json:"deprecated"`
	ForgottenAt  time.Time `json:"deprecated_at,omitzero"`
	ForgetReason string    `json:"deprecate_reason,omitempty"`
}

// NewID returns a time-ordered id.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// ShortIDLength is how much of an id lists show.
const ShortIDLength = 8

// ShortID returns the tail of an id, since ids made within a minute share their head.
func ShortID(id string) string { return id[max(0, len(id)-ShortIDLength):] }

// Clone returns a copy that can be changed without touching m.
func (m *Memory) Clone() Memory {
	c := *m
	c.Tags = append([]string{}, m.Tags...)
	c.Rooms = slices.Clone(m.Rooms)
	return c
}

// Same reports whether two versions agree on everything that an edit can change.
// Counters, times, authorship, rooms and the trash flag are left out.
func (m *Memory) Same(o *Memory) bool {
	return m.Content == o.Content && m.Namespace == o.Namespace && m.Type == o.Type &&
		m.Pinned == o.Pinned && sameImportance(m.Importance, o.Importance) &&
		SameSet(m.Tags, o.Tags) && m.Metadata.Equal(o.Metadata)
}

// Servers keep importance in 32 bits.
func sameImportance(a, b float64) bool { return float32(a) == float32(b) }

// SameSet compares tags or rooms without regard to order, which Hindsight does not keep.
func SameSet(a, b []string) bool {
	return slices.Equal(a, b) || slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// Title returns the first line that has text, without a Markdown heading mark.
func (m *Memory) Title() string {
	for line := range strings.Lines(m.Content) {
		line = strings.TrimSpace(line)
		if heading := strings.TrimLeft(line, "#"); strings.HasPrefix(heading, " ") {
			line = strings.TrimSpace(heading)
		}
		if line != "" && !strings.HasPrefix(line, "```") {
			return line
		}
	}
	return ""
}

// Use weighs how much agents have used a memory: a deliberate read counts twice an injection.
func (m *Memory) Use() float64 { return float64(m.AccessCount) + 0.5*float64(m.RecallCount) }
