package catalog

import (
	"cmp"
	"slices"

	"tilik/memory"
)

type labelKind uint8

const (
	namespaceLabel labelKind = iota
	projectLabel
	tagLabel
	typeLabel
	roomLabel
	authorLabel

	kindBits = 3
)

// label is something that memories are counted by.
type label struct {
	kind labelKind
	name string
}

// labelID packs a label's place and kind, so that counting needs no lookup.
type labelID uint32

func (id labelID) kind() labelKind { return labelKind(id & (1<<kindBits - 1)) }
func (id labelID) index() int      { return int(id >> kindBits) }

type labels struct {
	all []label
	ids map[label]labelID
}

// of numbers a memory's labels, and makes it share the one copy of each name.
func (l *labels) of(m *memory.Memory) []labelID {
	ids := make([]labelID, 0, len(m.Tags)+len(m.Rooms)+3)
	add := func(kind labelKind, name string) string {
		id := l.id(kind, name)
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		return l.all[id.index()].name
	}
	m.Namespace, m.Type = add(namespaceLabel, m.Namespace), add(typeLabel, m.Type)
	if author := cmp.Or(m.Author, m.AuthorType); author != "" {
		add(authorLabel, author)
	}
	for _, room := range m.Rooms {
		add(roomLabel, room)
	}
	for _, tag := range m.Tags {
		if project, ok := memory.TagValue(tag, memory.ProjectPrefix); ok {
			add(projectLabel, project)
		} else {
			add(tagLabel, tag)
		}
	}
	return ids
}

// id gives projects that differ only in letter case one label, spelled as first seen.
func (l *labels) id(kind labelKind, name string) labelID {
	key := label{kind, name}
	if kind == projectLabel {
		key.name = memory.ProjectKey(name)
	}
	id, known := l.ids[key]
	if !known {
		id = labelID(len(l.all))<<kindBits | labelID(kind)
		l.ids[key] = id
		l.all = append(l.all, label{kind, name})
	}
	return id
}
