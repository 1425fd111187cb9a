package inspect

import (
	"cmp"
	"slices"
	"strings"

	"tilik/memory"
)

// Node is a project, a topic or a memory in the map of a store.
type Node struct {
	Name     string         `json:"name"` // empty for a memory
	Count    int            `json:"count"`
	Weight   float64        `json:"weight"` // the importance of all that is in it
	Types    map[string]int `json:"types,omitempty"`
	Children []*Node        `json:"children,omitempty"` // heaviest first
	Memory   *memory.Memory `json:"memory,omitempty"`
}

// Tree sorts live memories by project, then by topic. A memory's topic is the one
// of its tags that its project uses most, or else its type.
func Tree(memories []*memory.Memory) []*Node {
	byProject := map[string][]*memory.Memory{}
	names := map[string]string{}
	for _, m := range memories {
		projects := m.Projects()
		if len(projects) == 0 {
			projects = []string{"(no project)"}
		}
		for _, name := range projects {
			key := memory.ProjectKey(name)
			byProject[key], names[key] = append(byProject[key], m), cmp.Or(names[key], name)
		}
	}
	roots := make([]*Node, 0, len(byProject))
	for key, members := range byProject {
		roots = append(roots, branch(names[key], topics(members)))
	}
	sortNodes(roots)
	return roots
}

func topics(memories []*memory.Memory) []*Node {
	uses := map[string]int{}
	for _, m := range memories {
		for _, tag := range m.Tags {
			if isTopic(tag) {
				uses[tag]++
			}
		}
	}
	leaves := map[string][]*Node{}
	for _, m := range memories {
		topic, most := "other "+m.Type, 0
		for _, tag := range m.Tags {
			// A tag that nearly all of a large project has tells nothing apart.
			if count := uses[tag]; count > most && (len(memories) < 20 || count < len(memories)*9/10) {
				topic, most = "#"+tag, count
			}
		}
		weight := m.Importance
		if m.Pinned {
			weight = 1
		}
		leaves[topic] = append(leaves[topic], &Node{Count: 1, Weight: weight, Memory: m})
	}
	nodes := make([]*Node, 0, len(leaves))
	for topic, members := range leaves {
		nodes = append(nodes, branch(topic, members))
	}
	return nodes
}

func isTopic(tag string) bool {
	return tag != memory.AutoSaveTag && !slices.ContainsFunc([]string{memory.ProjectPrefix, memory.TriggerPrefix, memory.AliasPrefix},
		func(prefix string) bool { _, has := memory.TagValue(tag, prefix); return has })
}

func branch(name string, children []*Node) *Node {
	node := &Node{Name: name, Children: children, Types: map[string]int{}}
	sortNodes(children)
	for _, child := range children {
		node.Count += child.Count
		node.Weight += child.Weight
		if child.Memory != nil {
			node.Types[child.Memory.Type]++
		}
		for kind, count := range child.Types {
			node.Types[kind] += count
		}
	}
	return node
}

func sortNodes(nodes []*Node) {
	slices.SortStableFunc(nodes, func(a, b *Node) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(a.Name, b.Name)) })
}
