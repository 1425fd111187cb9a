package form

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilik/engine/safe"
	"tilik/memory"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

const tagsLabel = "Tags"

// field is one line of the form. Only a field that was changed is written, so that
// what the form cannot show exactly stays as it is stored.
type field struct {
	label, help string
	initial     string
	box         widget.Completer
	set         func(m *memory.Memory, text string) error
}

func (f *field) changed() bool { return strings.TrimSpace(f.box.Value()) != f.initial }

func fields(s *shell.Shell, m *memory.Memory) []*field {
	line := func(label, value, placeholder, help string, set func(*memory.Memory, string) error) *field {
		value = safe.Line(value)
		return &field{label: label, help: help, initial: value, set: set, box: widget.Completer{Line: widget.NewLine(value, placeholder)}}
	}
	naming := func(f *field, names func() []string) *field {
		f.box.Suggest = widget.Names(names)
		return f
	}
	types := func() []string {
		return append(slices.Clone(memory.Types), slices.DeleteFunc(slices.Clone(s.Names.Types), func(name string) bool {
			return slices.Contains(memory.Types, name)
		})...)
	}
	tags := line(tagsLabel, strings.Join(PlainTags(m), ", "), "none", "Separate them with commas", nil)
	tags.box.Suggest = func(text string) (string, []string) { return SuggestTags(s.Names.Tags, text) }
	tags.set = func(m *memory.Memory, text string) error {
		setTags(m, memory.SplitTags(tags.initial), memory.SplitTags(text))
		return nil
	}
	return []*field{
		naming(line("Type", m.Type, memory.DefaultType, "The start of a type is enough; an empty field lists them", func(m *memory.Memory, text string) error {
			return setType(m, text, types())
		}), types),
		naming(line("Project", m.Project(), "none, so every project sees it", "Leave it empty to share the memory with every project", func(m *memory.Memory, text string) error {
			m.SetProject(text)
			return nil
		}), func() []string { return s.Names.Projects }),
		tags,
		naming(line("Namespace", m.Namespace, s.Line(s.App.Namespace()), "Agents recall from "+s.Line(s.App.Namespace())+" only", func(m *memory.Memory, text string) error {
			m.Namespace = cmp.Or(text, s.App.Namespace())
			return nil
		}), func() []string { return s.Names.Namespaces }),
		line("Priority", priority(m), "2", "From 0, the most important, to 4", setPriority),
		line("Read when", m.Metadata.Get(memory.KeyWhen).String(), "any time", "One line that tells an agent when to read this",
			func(m *memory.Memory, text string) error {
				m.SetWhen(text)
				return nil
			}),
		line("Expires", expiry(m), "never", "A date such as 2030-06-30, or a span such as 30d, 6w or 1y",
			func(m *memory.Memory, text string) error {
				if strings.EqualFold(text, "never") {
					text = ""
				}
				return m.SetExpiry(text, s.App.Now())
			}),
	}
}

// PlainTags returns the tags that do not name a project.
func PlainTags(m *memory.Memory) []string {
	return slices.DeleteFunc(slices.Clone(m.Tags), func(tag string) bool {
		_, isProject := memory.TagValue(tag, memory.ProjectPrefix)
		return isProject
	})
}

// SuggestTags completes the last of a list of tags.
func SuggestTags(known []string, text string) (word string, options []string) {
	start := strings.LastIndexByte(text, ',') + 1
	word, earlier := strings.TrimLeft(text[start:], " #"), memory.SplitTags(text[:start])
	return word, slices.DeleteFunc(widget.Matching(known, word), func(tag string) bool { return slices.Contains(earlier, tag) })
}

func setTags(m *memory.Memory, shown, typed []string) {
	m.Tags = slices.DeleteFunc(m.Tags, func(tag string) bool {
		tag = safe.Line(tag)
		return slices.Contains(shown, tag) && !slices.Contains(typed, tag)
	})
	m.AddTags(slices.DeleteFunc(typed, func(tag string) bool { return slices.Contains(shown, tag) })...)
}

// setType takes a known type, or the start of only one.
func setType(m *memory.Memory, text string, known []string) error {
	text = cmp.Or(strings.ToLower(text), memory.DefaultType)
	fitting := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !strings.HasPrefix(name, text) })
	switch {
	case slices.Contains(known, text):
		m.Type = text
	case len(fitting) == 1:
		m.Type = fitting[0]
	default:
		return memory.Errorf(memory.ErrInvalid, "the type %q is not one of %s", text, strings.Join(memory.Types, ", "))
	}
	return nil
}

func priority(m *memory.Memory) string {
	if m.ID == "" {
		return ""
	}
	return strconv.Itoa(m.Priority())
}

func setPriority(m *memory.Memory, text string) error {
	number, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(memory.DefaultPriority)))
	if err != nil || number < 0 || number > memory.LowestPriority {
		return memory.Errorf(memory.ErrInvalid, "the priority %q is not a number from 0 to 4", text)
	}
	m.SetPriority(number)
	return nil
}

func expiry(m *memory.Memory) string {
	at, ok := m.ExpiresAt()
	if !ok {
		return m.Metadata.Get(memory.KeyExpiresAt).String()
	}
	return strings.TrimSuffix(at.Format(time.RFC3339), "T00:00:00Z")
}
