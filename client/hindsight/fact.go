package hindsight

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"tilik/memory"
)

const (
	// reservedKey is the metadata key under which our facts carry their sidecar. Reads hide it.
	reservedKey = "tilik"
	observation = "observation"
	live        = "valid"
	trashed     = "invalidated"
	// adopted is the reason on another client's fact that lives on as a memory of ours.
	adopted = "continued as a document of its own by tilik"
)

// fact is one row of a listing, recall or reflection. Each of them leaves out some fields.
type fact struct {
	ID            string          `json:"id"`
	Text          string          `json:"text"`
	Type          string          `json:"type"`
	ListedType    string          `json:"fact_type"`
	Context       string          `json:"context"`
	Document      string          `json:"document_id"`
	Tags          []string        `json:"tags"`
	Metadata      memory.Metadata `json:"metadata"`
	MentionedAt   moment          `json:"mentioned_at"`
	UpdatedAt     moment          `json:"updated_at"`
	State         string          `json:"state"`
	InvalidatedAt moment          `json:"invalidated_at"`
	Reason        string          `json:"invalidation_reason"`
}

// moment is a time that may be null or empty.
type moment struct{ time.Time }

func (m *moment) UnmarshalJSON(data []byte) error {
	if text := strings.Trim(string(data), `"`); text != "" && text != "null" {
		m.Time, _ = memory.ParseTime(text)
	}
	return nil
}

// sidecar holds what the server has no field for.
type sidecar struct {
	Type       string          `json:"type"`
	Importance float64         `json:"importance"`
	Pinned     bool            `json:"pinned,omitempty"`
	CreatedAt  time.Time       `json:"created_at"`
	Metadata   memory.Metadata `json:"metadata,omitempty"` // the server's own takes only strings
	Content    string          `json:"content,omitempty"`  // when the fact can hold only a likeness of it
	Tags       []string        `json:"tags,omitempty"`     // for their order, which the server loses
	Author     string          `json:"author,omitempty"`
	AuthorType string          `json:"author_type,omitempty"`
	Source     string          `json:"source,omitempty"`
	SourceType string          `json:"source_type,omitempty"`
}

// isID guards every path and filter. An empty id would address the whole bank.
func isID(id string) bool { return len(id) == 36 && uuid.Validate(id) == nil }

func (f *fact) kind() string { return cmp.Or(f.Type, f.ListedType) }

// sidecar reports false for a fact that another client wrote.
func (f *fact) sidecar() (side sidecar, ours bool) {
	text := f.Metadata.Get(reservedKey).Str
	return side, text != "" && isID(f.Document) && f.kind() != observation && json.Unmarshal([]byte(text), &side) == nil && side.Type != ""
}

// hidden reports whether the fact only repeats a memory that is listed elsewhere.
func (f *fact) hidden() bool {
	return f.kind() == observation || f.State == trashed && f.Reason == adopted
}

// memory returns what the fact stands for.
func (f *fact) memory(bank string) memory.Memory {
	m := memory.Memory{
		ID: f.ID, Content: f.Text, Tags: append([]string{}, f.Tags...), Metadata: f.Metadata, Namespace: bank,
		Type: memory.DefaultType, Importance: memory.DefaultImportance, AuthorType: memory.Agent, Source: f.Context,
		CreatedAt: f.MentionedAt.Time, UpdatedAt: cmp.Or(f.UpdatedAt.Time, f.MentionedAt.Time),
	}
	if f.State == trashed {
		m.Forgotten, m.ForgottenAt, m.ForgetReason = true, f.InvalidatedAt.Time, f.Reason
	}
	side, ours := f.sidecar()
	switch {
	case f.kind() == "experience":
		m.Type = "event"
	case f.kind() == observation:
		m.Type = "insight"
	}
	if !ours {
		return m
	}
	m.ID, m.Type, m.Importance, m.Pinned, m.CreatedAt = f.Document, side.Type, side.Importance, side.Pinned, side.CreatedAt
	m.Author, m.AuthorType, m.Source, m.SourceType = side.Author, side.AuthorType, side.Source, side.SourceType
	m.Metadata = side.Metadata
	if len(side.Tags) > 1 && memory.SameSet(side.Tags, m.Tags) {
		m.Tags = side.Tags
	}
	// Another client may have edited the fact since.
	if side.Content != "" && factText(side.Content) == f.Text {
		m.Content = side.Content
	}
	return m
}

// item is one text to retain.
type item struct {
	Content   string            `json:"content"`
	Document  string            `json:"document_id"`
	Tags      []string          `json:"tags,omitempty"`
	Metadata  map[string]string `json:"metadata"`
	Context   string            `json:"context"`
	Timestamp time.Time         `json:"timestamp,omitzero"`
	Strategy  string            `json:"strategy,omitempty"`
}

// itemOf returns the document that stands for m.
func itemOf(m *memory.Memory) (item, error) {
	side := sidecar{
		Type: m.Type, Importance: m.Importance, Pinned: m.Pinned, CreatedAt: m.CreatedAt, Metadata: m.Metadata, Tags: m.Tags,
		Author: m.Author, AuthorType: m.AuthorType, Source: m.Source, SourceType: m.SourceType,
	}
	text := factText(m.Content)
	if text != m.Content {
		side.Content = m.Content
	}
	// Other clients get to see the plain strings.
	metadata := map[string]string{}
	gjson.Parse(string(m.Metadata)).ForEach(func(key, value gjson.Result) bool {
		if key.Type == gjson.String && value.Type == gjson.String && !strings.ContainsFunc(key.Str+value.Str, isDropped) {
			metadata[key.Str] = value.Str
		}
		return true
	})
	encoded, err := json.Marshal(side)
	if err != nil {
		return item{}, memory.Errorf(memory.ErrInvalid, "cannot write memory %s as JSON: %w", memory.ShortID(m.ID), err)
	}
	metadata[reservedKey] = string(encoded)
	return item{
		Content: text, Document: m.ID, Tags: m.Tags, Metadata: metadata,
		Context: printable(cmp.Or(m.Source, "tilik")), Timestamp: m.CreatedAt, Strategy: strategy,
	}, nil
}

// factText returns the nearest text that the server keeps unchanged as one fact.
// It drops control characters, splits a long text, and makes no fact of mere punctuation.
func factText(content string) string {
	text := fmt.Sprintf("%.*s", maxFactChars, printable(content))
	if !hasWord(text) {
		return fmt.Sprintf("Note: %.100s", text)
	}
	return text
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isDropped(r) {
			return -1
		}
		return r
	}, text)
}

func isDropped(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' }

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
