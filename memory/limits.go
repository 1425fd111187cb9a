package memory

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What one memory may hold. A server may allow less, and then says so.
const (
	MaxContentBytes  = 100_000
	MaxMetadataBytes = 100_000
	MaxTags          = 100
	MaxNameBytes     = 200 // a tag, namespace, type or author
)

// Validate returns an ErrInvalid that names the first thing wrong with the memory.
func (m *Memory) Validate() error {
	switch {
	case strings.TrimSpace(m.Content) == "":
		return Errorf(ErrInvalid, "the text is empty")
	case len(m.Content) > MaxContentBytes:
		return Errorf(ErrInvalid, "the text is %d bytes and the limit is %d; split it into several memories", len(m.Content), MaxContentBytes)
	case !utf8.ValidString(m.Content):
		return Errorf(ErrInvalid, "the text is not UTF-8; convert it and try again")
	case len(m.Metadata) > MaxMetadataBytes:
		return Errorf(ErrInvalid, "the metadata is %d bytes and the limit is %d", len(m.Metadata), MaxMetadataBytes)
	case len(m.Tags) > MaxTags:
		return Errorf(ErrInvalid, "there are %d tags and the limit is %d", len(m.Tags), MaxTags)
	case !(m.Importance >= 0 && m.Importance <= 1):
		return Errorf(ErrInvalid, "importance is %v and must be between 0 and 1", m.Importance)
	}
	for _, tag := range m.Tags {
		if err := ValidateName("tag", tag); err != nil {
			return err
		}
	}
	if err := ValidateName("namespace", m.Namespace); err != nil {
		return err
	}
	return ValidateName("type", m.Type)
}

// ValidateEdit is Validate for a change. What another client stored is no reason to refuse it, so long as that stays as it is.
func (m *Memory) ValidateEdit(before *Memory) error {
	written := *m
	written.Tags = slices.DeleteFunc(slices.Clone(m.Tags), before.HasTag)
	if len(m.Tags) > max(MaxTags, len(before.Tags)) {
		written.Tags = m.Tags
	}
	if m.Content == before.Content {
		written.Content = "unchanged"
	}
	if m.Metadata == before.Metadata {
		written.Metadata = ""
	}
	if m.Namespace == before.Namespace {
		written.Namespace = DefaultNamespace
	}
	return written.Validate()
}

// ValidateName checks a short label; what says which kind it is.
func ValidateName(what, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return Errorf(ErrInvalid, "a %s is empty", what)
	case len(name) > MaxNameBytes:
		return Errorf(ErrInvalid, "the %s %.30q… is %d bytes and the limit is %d", what, name, len(name), MaxNameBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return Errorf(ErrInvalid, "the %s %q holds a control character or is not UTF-8", what, name)
	}
	return nil
}
