package uteke

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"tilik/memory"
)

// What the server holds natively.
const (
	maxTags     = 20
	maxTagBytes = 50
)

// reservedKey is the metadata key under which a row carries its sidecar. Reads hide it.
const reservedKey = "_tilik"

// overflowTag marks a row whose sidecar holds tags, so that a listing by one of those can find it. Reads hide it too.
const overflowTag = "_tilik:more-tags"

// row is a memory as the server holds it.
type row memory.Memory

// sidecar holds what the server has no field for, or would not give back.
type sidecar struct {
	// Save is the key of the save that made the row. It tells our new row from a twin that swallowed the save.
	Save      string          `json:"save,omitempty"`
	Type      string          `json:"type,omitempty"`
	Tags      []string        `json:"tags,omitempty"`
	Metadata  memory.Metadata `json:"metadata,omitempty"` // when it is not an object of its own
	CreatedAt time.Time       `json:"created_at,omitzero"`
	// Origin is kept here too: an import rewrites the server's own, and so does anyone's save of a twin.
	Origin *origin `json:"origin,omitempty"`
	// TypeEcho marks metadata.type as the server's copy of the type that was sent.
	TypeEcho bool     `json:"type_echo,omitempty"`
	Pending  *pending `json:"pending,omitempty"`
}

type origin struct {
	Author     string `json:"author,omitempty"`
	AuthorType string `json:"author_type,omitempty"`
	Source     string `json:"source,omitempty"`
	SourceType string `json:"source_type,omitempty"`
}

func originOf(m *memory.Memory) *origin {
	return &origin{Author: m.Author, AuthorType: m.AuthorType, Source: m.Source, SourceType: m.SourceType}
}

// pending is what a write of several steps has yet to set. Reads show it as set,
// and finish the write, so a kill between the steps loses nothing.
type pending struct {
	Content    string  `json:"content,omitempty"`
	Type       string  `json:"type"`
	Importance float64 `json:"importance"`
	Pinned     bool    `json:"pinned,omitempty"`
}

func pendingOf(m *memory.Memory) *pending {
	return &pending{Type: m.Type, Importance: m.Importance, Pinned: m.Pinned}
}

func (r *row) sidecar() sidecar {
	var side sidecar
	if raw := r.Metadata.Get(reservedKey).Raw; raw != "" && json.Unmarshal([]byte(raw), &side) != nil {
		return sidecar{}
	}
	return side
}

// Unpack restores what tilik packed into a row, for one that comes from the server's own export.
func Unpack(m memory.Memory) memory.Memory {
	if r := row(m); r.sidecar().Save != "" {
		return r.memory()
	}
	return m
}

// memory returns what the row stands for.
func (r *row) memory() memory.Memory {
	m := (*memory.Memory)(r).Clone()
	m.Namespace, _ = unstaged(m.Namespace)
	m.AuthorType = cmp.Or(m.AuthorType, memory.Agent)
	m.Tags = slices.DeleteFunc(m.Tags, func(tag string) bool { return tag == overflowTag })
	side := r.sidecar()
	if side.Save == "" {
		return m
	}
	m.Metadata = m.Metadata.Without(reservedKey)
	if side.TypeEcho {
		m.Metadata = m.Metadata.Without("type")
	}
	m.Metadata = cmp.Or(side.Metadata, m.Metadata)
	m.AddTags(side.Tags...)
	m.CreatedAt = cmp.Or(side.CreatedAt, m.CreatedAt)
	// Another client may have changed the type since.
	if side.Type != "" && nativeType(side.Type) == m.Type {
		m.Type = side.Type
	}
	if o := side.Origin; o != nil {
		m.Author, m.AuthorType, m.Source, m.SourceType = o.Author, o.AuthorType, o.Source, o.SourceType
	}
	if p := side.Pending; p != nil {
		m.Content, m.Type, m.Importance, m.Pinned = cmp.Or(p.Content, m.Content), p.Type, p.Importance, p.Pinned
	}
	return m
}

// rowOf returns the row that stands for m. It fills in the parts of side that follow from m.
func rowOf(m *memory.Memory, side sidecar) row {
	r := row(*m)
	side.Type, side.Metadata = "", ""
	if r.Type = nativeType(m.Type); r.Type != m.Type {
		side.Type = m.Type
	}
	r.Tags, side.Tags = splitTags(m.Tags)
	if m.Metadata != "" && m.Metadata[0] != '{' || m.Metadata.Get(reservedKey).Exists() {
		r.Metadata, side.Metadata = "", m.Metadata
	}
	side.TypeEcho = side.TypeEcho && !r.Metadata.Get("type").Exists()
	// Another client's memory gains the key only when it needs it.
	if side.Type != "" || side.Tags != nil || side.Metadata != "" || side.Pending != nil {
		side.Save = cmp.Or(side.Save, m.ID)
	}
	if side.Save != "" {
		r.Metadata = r.Metadata.With(reservedKey, side)
	}
	return r
}

// nativeType returns the nearest of the server's nine types.
func nativeType(name string) string {
	switch name {
	case "fact", "procedure", "preference", "decision", "context", "note", "insight", "reference", "event":
		return name
	case "fix":
		return "insight"
	case "architecture":
		return "decision"
	default:
		return "fact"
	}
}

// splitTags picks the tags that the server will hold. Those with a prefix go first, since lookups use them.
func splitTags(tags []string) (native, extra []string) {
	if len(tags) <= maxTags && !slices.ContainsFunc(tags, func(tag string) bool { return len(tag) > maxTagBytes }) {
		return append([]string{}, tags...), nil
	}
	tags = slices.Clone(tags)
	slices.SortStableFunc(tags, func(a, b string) int { return min(1, strings.Count(b, ":")) - min(1, strings.Count(a, ":")) })
	for _, tag := range tags {
		if len(tag) <= maxTagBytes && len(native) < maxTags-1 {
			native = append(native, tag)
		} else {
			extra = append(extra, tag)
		}
	}
	return append(native, overflowTag), extra
}
