package memory

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// Metadata keys that tilik gives a meaning.
const (
	KeyExpiresAt    = "expires_at"    // a date after which recall leaves the memory out
	KeyWhen         = "when"          // one line on when to read it
	KeySupersededBy = "superseded_by" // the id of the memory that replaces it
	KeySupersedes   = "supersedes"    // the id of the memory that it corrects
	KeyReviewedAt   = "reviewed_at"   // when a person kept this auto-save
	KeyAgent        = "agent"         // the host that saved it
	KeyConversation = "conversation"  // the conversation that it came from
)

// Metadata is a memory's free-form JSON, empty when unset. It stays as text so that
// other tools' keys and numbers survive untouched, and so that 100,000 memories stay small.
type Metadata string

// Get returns the value of a top-level key.
func (m Metadata) Get(key string) gjson.Result { return gjson.Get(string(m), gjson.Escape(key)) }

// With returns a copy with one top-level key set. The value must be JSON-encodable.
func (m Metadata) With(key string, value any) Metadata {
	set, err := sjson.Set(string(m), gjson.Escape(key), value)
	if err != nil {
		return m
	}
	return Metadata(set)
}

// Without returns a copy that lacks a top-level key.
func (m Metadata) Without(key string) Metadata {
	rest, err := sjson.Delete(string(m), gjson.Escape(key))
	if err != nil {
		return m
	}
	return Metadata(rest).emptied()
}

// Equal compares by value, since servers reorder keys.
func (m Metadata) Equal(o Metadata) bool {
	return m == o || reflect.DeepEqual(gjson.Parse(string(m.emptied())).Value(), gjson.Parse(string(o.emptied())).Value())
}

func (m Metadata) emptied() Metadata {
	if m == "null" || m == "{}" {
		return ""
	}
	return m
}

// MarshalJSON writes unset metadata as an empty object, so that readers can always index it.
func (m Metadata) MarshalJSON() ([]byte, error) {
	if m == "" {
		return []byte("{}"), nil
	}
	return []byte(m), nil
}

// UnmarshalJSON keeps the value as compact text.
func (m *Metadata) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return err
	}
	*m = Metadata(compact.String()).emptied()
	return nil
}

// ExpiresAt returns the memory's expiry, if it has a readable one.
func (m *Memory) ExpiresAt() (time.Time, bool) {
	text := m.Metadata.Get(KeyExpiresAt).String()
	if text == "" {
		return time.Time{}, false
	}
	at, err := ParseTime(text)
	return at, err == nil
}

// Expired reports whether the memory's expiry has passed.
func (m *Memory) Expired(now time.Time) bool {
	at, ok := m.ExpiresAt()
	return ok && !at.After(now)
}

// SupersededBy returns the id of the memory that replaces this one, or "".
func (m *Memory) SupersededBy() string { return m.Metadata.Get(KeySupersededBy).String() }

// SetWhen sets the line on when to read the memory. A blank one clears it.
func (m *Memory) SetWhen(line string) {
	if line = strings.Join(strings.Fields(line), " "); line == "" {
		m.Metadata = m.Metadata.Without(KeyWhen)
	} else {
		m.Metadata = m.Metadata.With(KeyWhen, line)
	}
}

// SetExpiry reads the last day, a time, or a span from now such as 30d. A blank text clears the expiry.
func (m *Memory) SetExpiry(text string, now time.Time) error {
	if text = strings.TrimSpace(text); text == "" {
		m.Metadata = m.Metadata.Without(KeyExpiresAt)
		return nil
	}
	at, err := ParseTime(text)
	if !strings.Contains(text, ":") && at.Equal(at.Truncate(24*time.Hour)) {
		at = at.Add(24*time.Hour - time.Second) // it holds throughout that day
	}
	if span, ok := ParseSpan(text); ok {
		at, err = now.Add(span), nil
	}
	if err == nil {
		m.Metadata = m.Metadata.With(KeyExpiresAt, at.UTC().Format(time.RFC3339))
	}
	return err
}
