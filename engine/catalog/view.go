package catalog

import (
	"cmp"
	"slices"
	"strings"

	"tilik/memory"
)

// View is what a filter picks, with the true counts for each way to narrow it.
type View struct {
	State
	Memories []*memory.Memory

	// Namespaces and Projects are counted as if their own part of the filter were unset, so that they
	// show what choosing another would give. InAnyNamespace, InAnyProject and InNoProject go with them.
	Namespaces, Projects                      []Count
	InAnyNamespace, InAnyProject, InNoProject int
	// These count within Memories. Tags leaves out project tags.
	Tags, Types, Rooms, Authors []Count
}

// Count is a name and how many memories have it. Lists of them start with the most used.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Select filters, counts and sorts in one pass. It takes a few milliseconds for 100,000 memories.
func (c *Catalog) Select(filter memory.Filter, order memory.Order) View {
	var view View
	c.scan(func(entries []*entry) {
		view.State = State{Version: c.version, Live: c.live, Complete: c.complete}
		counts := make([]int, len(c.labels.all))
		for _, e := range entries {
			if filter.MatchRest(e.memory) {
				view.tally(e, filter.MatchNamespace(e.memory), filter.MatchProject(e.memory), counts)
			}
		}
		view.list(c.labels.all, counts)
	})
	if order != memory.Newest {
		slices.SortStableFunc(view.Memories, order.Compare)
	}
	return view
}

func (v *View) tally(e *entry, inNamespace, inProject bool, counts []int) {
	hasProject := false
	for _, id := range e.labels {
		kind := id.kind()
		hasProject = hasProject || kind == projectLabel
		if (inNamespace || kind == namespaceLabel) && (inProject || kind == projectLabel) {
			counts[id.index()]++
		}
	}
	if inProject {
		v.InAnyNamespace++
	}
	if inNamespace {
		v.InAnyProject++
		if !hasProject {
			v.InNoProject++
		}
		if inProject {
			v.Memories = append(v.Memories, e.memory)
		}
	}
}

func (v *View) list(labels []label, counts []int) {
	lists := [...]*[]Count{
		namespaceLabel: &v.Namespaces, projectLabel: &v.Projects, tagLabel: &v.Tags,
		typeLabel: &v.Types, roomLabel: &v.Rooms, authorLabel: &v.Authors,
	}
	for i, count := range counts {
		if count > 0 {
			list := lists[labels[i].kind]
			*list = append(*list, Count{labels[i].name, count})
		}
	}
	for _, list := range lists {
		slices.SortFunc(*list, func(a, b Count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	}
}
