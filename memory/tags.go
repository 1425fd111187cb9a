package memory

import (
	"slices"
	"strings"
)

// Tag conventions. Prefixes and their values match in any letter case.
const (
	ProjectPrefix = "project:" // the project that a memory belongs to; without one it belongs to all
	TriggerPrefix = "trigger:" // a word that brings the memory whenever a prompt holds it
	AliasPrefix   = "name:"    // a unique name to address the memory by
	AutoSaveTag   = "auto-save"
)

// TagValue returns what follows prefix in tag.
func TagValue(tag, prefix string) (string, bool) {
	if len(tag) > len(prefix) && strings.EqualFold(tag[:len(prefix)], prefix) {
		return tag[len(prefix):], true
	}
	return "", false
}

// TagValues returns the values of the memory's tags that have the prefix.
func (m *Memory) TagValues(prefix string) []string {
	var values []string
	for _, tag := range m.Tags {
		if value, ok := TagValue(tag, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

// ProjectKey folds a project's name to the form in which names are compared.
func ProjectKey(name string) string { return strings.ToLower(name) }

// Projects returns the memory's projects. A fact saved in two projects has both.
func (m *Memory) Projects() []string { return m.TagValues(ProjectPrefix) }

// Project returns the memory's first project, or "" if it belongs to none.
func (m *Memory) Project() string {
	for _, tag := range m.Tags {
		if name, ok := TagValue(tag, ProjectPrefix); ok {
			return name
		}
	}
	return ""
}

// InProject reports whether the memory is tagged with the project.
func (m *Memory) InProject(name string) bool {
	return slices.ContainsFunc(m.Tags, func(tag string) bool {
		value, ok := TagValue(tag, ProjectPrefix)
		return ok && ProjectKey(value) == ProjectKey(name)
	})
}

// InScope reports whether work in a project may see the memory: it is that project's, or no project's.
func (m *Memory) InScope(project string) bool { return m.Project() == "" || m.InProject(project) }

// SetProject puts the memory in exactly one project, or in none for "".
func (m *Memory) SetProject(name string) {
	m.Tags = slices.DeleteFunc(slices.Clone(m.Tags), func(tag string) bool {
		_, isProject := TagValue(tag, ProjectPrefix)
		return isProject
	})
	if name != "" {
		m.Tags = append([]string{ProjectPrefix + name}, m.Tags...)
	}
}

// HasTag matches exactly, as servers do.
func (m *Memory) HasTag(tag string) bool { return slices.Contains(m.Tags, tag) }

// AutoSaved reports whether auto-save wrote the memory.
func (m *Memory) AutoSaved() bool { return m.HasTag(AutoSaveTag) }

// AddTags appends the tags that the memory lacks, trimmed. Blank ones are ignored.
func (m *Memory) AddTags(tags ...string) {
	m.Tags = slices.Clip(m.Tags)
	for _, tag := range tags {
		tag = strings.TrimSpace(tag)
		project, isProject := TagValue(tag, ProjectPrefix)
		if tag == "" || m.HasTag(tag) || isProject && m.InProject(project) {
			continue
		}
		m.Tags = append(m.Tags, tag)
	}
}

// RemoveTags drops the tags. A project tag goes in any letter case.
func (m *Memory) RemoveTags(tags ...string) {
	m.Tags = slices.DeleteFunc(slices.Clone(m.Tags), func(have string) bool {
		_, isProject := TagValue(have, ProjectPrefix)
		return slices.ContainsFunc(tags, func(tag string) bool {
			return tag == have || isProject && strings.EqualFold(tag, have)
		})
	})
}

// SplitTags reads tags as people type them: "a, b,#c".
func SplitTags(text string) []string {
	var m Memory
	for tag := range strings.SplitSeq(text, ",") {
		m.AddTags(strings.TrimPrefix(strings.TrimSpace(tag), "#"))
	}
	return m.Tags
}
