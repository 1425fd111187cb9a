package memory

import (
	"slices"
	"strings"
	"time"
)

// Filter picks memories. Its zero value picks every live one, and its parts combine with AND.
type Filter struct {
	Namespace string
	// Project picks that project's memories and NoProject those of none. Set together, they pick both.
	Project   string
	NoProject bool
	Tags      []string // all of these, exactly
	AnyTag    []string // at least one of these in any letter case, unless it is empty
	NotTags   []string // none of these
	Type      string
	Room      string
	Author    string    // a name, or "human" or "agent"
	Before    time.Time // created before this
	After     time.Time // created at or after this
	Pinned    Want
	AutoSaved Want
	Used      Want // injected or read at least once
	Trash     bool // forgotten memories instead of live ones
}

// Want is a condition that may be required, forbidden or ignored.
type Want int8

// The three states of a Want.
const (
	Either Want = iota
	Yes
	No
)

func (w Want) allows(is bool) bool { return w == Either || is == (w == Yes) }

// Match reports whether the filter picks the memory.
func (f *Filter) Match(m *Memory) bool {
	return f.MatchNamespace(m) && f.MatchProject(m) && f.MatchRest(m)
}

// MatchNamespace tests the namespace alone.
func (f *Filter) MatchNamespace(m *Memory) bool {
	return f.Namespace == "" || f.Namespace == m.Namespace
}

// MatchProject tests the project alone.
func (f *Filter) MatchProject(m *Memory) bool {
	if f.Project == "" && !f.NoProject {
		return true
	}
	return f.Project != "" && m.InProject(f.Project) || f.NoProject && m.Project() == ""
}

// MatchRest tests everything but namespace and project.
func (f *Filter) MatchRest(m *Memory) bool {
	return f.Trash == m.Forgotten && f.Pinned.allows(m.Pinned) && f.Used.allows(m.Use() > 0) &&
		(f.AutoSaved == Either || f.AutoSaved.allows(m.AutoSaved())) &&
		(f.Type == "" || strings.EqualFold(f.Type, m.Type)) &&
		(f.Room == "" || slices.Contains(m.Rooms, f.Room)) &&
		(f.Author == "" || strings.EqualFold(f.Author, m.Author) || strings.EqualFold(f.Author, m.AuthorType)) &&
		(f.Before.IsZero() || m.CreatedAt.Before(f.Before)) &&
		(f.After.IsZero() || !m.CreatedAt.Before(f.After)) &&
		f.matchTags(m)
}

func (f *Filter) matchTags(m *Memory) bool {
	for _, tag := range f.Tags {
		if !m.HasTag(tag) {
			return false
		}
	}
	hasInAnyCase := func(tag string) bool {
		return slices.ContainsFunc(m.Tags, func(have string) bool { return strings.EqualFold(have, tag) })
	}
	return !slices.ContainsFunc(f.NotTags, m.HasTag) && (len(f.AnyTag) == 0 || slices.ContainsFunc(f.AnyTag, hasInAnyCase))
}
