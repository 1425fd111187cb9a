// Package organise renames and moves things across a whole store. Each function returns one batch.
package organise

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/memory"
)

// having copies the live memories that pass a test.
func having(memories []*memory.Memory, test func(*memory.Memory) bool) []memory.Memory {
	var picked []memory.Memory
	for _, m := range memories {
		if !m.Forgotten && test(m) {
			picked = append(picked, *m)
		}
	}
	return picked
}

func hasAny(tags []string) func(*memory.Memory) bool {
	return func(m *memory.Memory) bool { return slices.ContainsFunc(tags, m.HasTag) }
}

// RenameTags replaces tags by one. If that is in use already, they are merged into it.
func RenameTags(memories []*memory.Memory, from []string, to string) (engine.Batch, error) {
	to = strings.TrimSpace(to)
	label := fmt.Sprintf("rename %s to %s on {}", tagNames(from), to)
	return engine.Each(label, having(memories, hasAny(from)), func(m *memory.Memory) {
		tags := m.Tags
		m.Tags = nil
		for _, tag := range tags {
			if slices.Contains(from, tag) {
				tag = to
			}
			m.AddTags(tag)
		}
	}), memory.ValidateName("tag", to)
}

// DeleteTags removes tags. The memories stay.
func DeleteTags(memories []*memory.Memory, tags []string) engine.Batch {
	return engine.Each("remove "+tagNames(tags)+" from {}", having(memories, hasAny(tags)), func(m *memory.Memory) { m.RemoveTags(tags...) })
}

func tagNames(tags []string) string {
	if len(tags) == 1 {
		return "the tag " + tags[0]
	}
	return engine.Number(len(tags)) + " tags"
}

// RenameProject renames a project, or merges it into another. Later work in its repository goes to the new name.
func RenameProject(e *engine.Engine, memories []*memory.Memory, from, to string) (engine.Batch, error) {
	to = strings.TrimSpace(to)
	// What oh-my-pi retains in a project's own bank has no tag.
	inOwnBank := func(m *memory.Memory) bool {
		return e.Settings.ProjectOf(m.Namespace) != "" && m.Namespace == e.Settings.NamespaceOf(from)
	}
	batch := engine.Each(fmt.Sprintf("rename the project %s to %s on {}", from, to),
		having(memories, func(m *memory.Memory) bool { return m.InProject(from) || m.Project() == "" && inOwnBank(m) }),
		func(m *memory.Memory) {
			if inOwnBank(m) {
				m.Namespace = e.Settings.NamespaceOf(to)
			}
			m.RemoveTags(memory.ProjectPrefix + from)
			if !m.InProject(to) {
				m.Tags = append([]string{memory.ProjectPrefix + to}, m.Tags...)
			}
		})
	// A qualified name may have no memories yet, and joining it must still work.
	if len(batch.Changes) == 0 && !strings.Contains(from, "@") {
		return batch, memory.Errorf(memory.ErrNotFound, "no memory is in the project %q; `tilik projects` lists them", from)
	}
	batch.Also = func(ctx context.Context, id int64) error {
		return cmp.Or(e.Projects.Rename(ctx, from, to, id), e.Journal.NoteRename(ctx, id, from, to))
	}
	return batch, memory.ValidateName("project", to)
}

// MoveToProject puts memories in one project, or in none for "".
func MoveToProject(memories []memory.Memory, project string) engine.Batch {
	label := "move {} to the project " + project
	if project == "" {
		label = "share {} with every project"
	}
	return engine.Each(label, memories, func(m *memory.Memory) { m.SetProject(project) })
}

// MoveToNamespace moves memories to another namespace.
func MoveToNamespace(memories []memory.Memory, namespace string) engine.Batch {
	return engine.Each("move {} to the namespace "+namespace, memories, func(m *memory.Memory) { m.Namespace = namespace })
}

// NamespacePrefix starts the tag that uteke plans to replace a namespace with.
const NamespacePrefix = "ns:"

// NamespaceToTags moves a namespace's memories into the one that recall reads, each tagged with where it came from.
func NamespaceToTags(e *engine.Engine, memories []*memory.Memory, namespace string) (engine.Batch, error) {
	into := e.Namespace()
	if project := e.Settings.ProjectOf(namespace); project != "" {
		return engine.Batch{}, memory.Errorf(memory.ErrInvalid, "%q is the bank of the project %s, whose recall would lose these memories", namespace, project)
	}
	if namespace == into {
		return engine.Batch{}, memory.Errorf(memory.ErrInvalid, "recall reads the namespace %q, and would lose these memories; configure another namespace first", namespace)
	}
	return engine.Each("turn the namespace "+namespace+" into a tag on {}",
		having(memories, func(m *memory.Memory) bool { return m.Namespace == namespace }),
		func(m *memory.Memory) {
			m.Namespace = into
			m.AddTags(NamespacePrefix + namespace)
		}), nil
}

// CanUseRooms returns nil, or why the store has no rooms.
func CanUseRooms(e *engine.Engine) error {
	if _, ok := e.Store.(memory.RoomKeeper); !ok {
		return memory.Errorf(memory.ErrUnsupported, "this store has no rooms; use a tag instead")
	}
	return nil
}

// PutInRoom adds memories to a room, which is made if need be.
func PutInRoom(ctx context.Context, e *engine.Engine, memories []memory.Memory, room string) (engine.Batch, error) {
	room = strings.ToLower(strings.TrimSpace(room))
	if err := cmp.Or(CanUseRooms(e), memory.ValidateName("room", room)); err != nil {
		return engine.Batch{}, err
	}
	rooms, err := e.Rooms(ctx)
	rooms.Fill(memories)
	return engine.Each("put {} in the room "+room, memories, func(m *memory.Memory) {
		if !slices.Contains(m.Rooms, room) {
			m.Rooms = append(m.Rooms, room)
		}
	}), err
}
