package prune

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tilik/engine"
	"tilik/engine/likeness"
	"tilik/engine/prune/neighbours"
	"tilik/memory"
)

// clusters grows each cluster from its best memory. Every member must itself be a duplicate
// of that one, so that a chain of small differences cannot join two facts.
func (c *comparer) clusters(relations []relation) ([]Suggestion, map[int32]int32) {
	links := map[int32][]int32{}
	saysLess := map[int32]bool{}
	for _, r := range relations {
		if a, b := r.Pair[0], r.Pair[1]; r.Kind == likeness.Same {
			links[a], links[b] = append(links[a], b), append(links[b], a)
			saysLess[a], saysLess[b] = saysLess[a] || r.Adds[1], saysLess[b] || r.Adds[0]
		}
	}
	bestFirst := func(a, b int32) int {
		// Where a value has changed and changed back, only the latest copy outranks the one between.
		return cmp.Or(first(!saysLess[a], !saysLess[b]), c.compareStanding(a, b), compareWorth(c.memories[a], c.memories[b]), int(a-b))
	}
	keeperOf := map[int32]int32{}
	var found []Suggestion
	for _, keeper := range slices.SortedFunc(maps.Keys(links), bestFirst) {
		if _, taken := keeperOf[keeper]; taken {
			continue
		}
		members, verdict := c.grow(keeper, links, keeperOf)
		if len(members) == 1 {
			delete(keeperOf, keeper) // it may yet join a later one
			continue
		}
		slices.SortFunc(members[1:], bestFirst)
		cluster := make([]*memory.Memory, len(members))
		for i, member := range members {
			cluster[i] = c.memories[member]
		}
		reason := verdict.Reason
		if len(cluster) > 2 {
			reason = fmt.Sprintf("%s say one thing: %s", engine.Memories(len(cluster)), reason)
		}
		found = append(found, Suggest(Duplicate, reason, cluster...).doubted(doubtOf(verdict)))
	}
	slices.SortStableFunc(found, func(a, b Suggestion) int { return len(b.IDs) - len(a.IDs) })
	return found, keeperOf
}

// grow also returns the least sure of the verdicts.
func (c *comparer) grow(keeper int32, links map[int32][]int32, keeperOf map[int32]int32) (members []int32, weakest likeness.Verdict) {
	members, keeperOf[keeper] = []int32{keeper}, keeper
	tried := map[int32]bool{}
	for next := 0; next < len(members); next++ {
		for _, other := range links[members[next]] {
			if _, taken := keeperOf[other]; taken || tried[other] {
				continue
			}
			tried[other] = true
			a, b := c.memories[keeper], c.memories[other]
			if !meet(a, b) || c.dismissed.together(Duplicate, a.ID, b.ID) {
				continue
			}
			// The keeper must have every detail, and it takes on the others' reach, which its own details must not.
			verdict := c.compare(keeper, other)
			if widened := verdict.Adds[0] && !reaches(a, b); verdict.Kind == likeness.Same && !verdict.Adds[1] && !widened {
				members, keeperOf[other] = append(members, other), keeper
				if !weakest.Doubtful {
					weakest = verdict
				}
			}
		}
	}
	return members, weakest
}

func doubtOf(verdict likeness.Verdict) string {
	if verdict.Doubtful {
		return "not certain, so read both"
	}
	return ""
}

// conflicts names the newer memory first, unless only the older is pinned. Copies of either side add no further conflict.
func (c *comparer) conflicts(relations []relation, keeperOf map[int32]int32) []Suggestion {
	standIn := func(i int32) int32 {
		if keeper, ok := keeperOf[i]; ok {
			return keeper
		}
		return i
	}
	var found []Suggestion
	seen := map[neighbours.Pair]bool{}
	for _, r := range relations {
		if r.Kind != likeness.Conflict {
			continue
		}
		keep, drop := standIn(r.Pair[0]), standIn(r.Pair[1])
		if keep == drop || c.compare(keep, drop).Kind != likeness.Conflict {
			keep, drop = r.Pair[0], r.Pair[1]
		}
		if cmp.Or(c.compareStanding(keep, drop), memory.Newest.Compare(c.memories[keep], c.memories[drop])) > 0 {
			keep, drop = drop, keep
		}
		a, b := c.memories[keep], c.memories[drop]
		if pair := (neighbours.Pair{min(keep, drop), max(keep, drop)}); !seen[pair] && meet(a, b) && !c.dismissed.together(Conflict, a.ID, b.ID) {
			seen[pair] = true
			verdict := c.compare(keep, drop)
			doubt := doubtOf(verdict)
			if !reaches(a, b) || !reaches(b, a) {
				doubt = "one may be a project's exception, so read both"
			}
			found = append(found, Suggest(Conflict, verdict.Reason, a, b).doubted(doubt))
		}
	}
	return found
}

// meet reports whether some project is given both memories.
func meet(a, b *memory.Memory) bool {
	return a.Project() == "" || slices.ContainsFunc(a.Projects(), b.InScope)
}

// reaches reports whether every project that is given b is given a.
func reaches(a, b *memory.Memory) bool {
	return a.Project() == "" || b.Project() != "" && !slices.ContainsFunc(b.Projects(), func(project string) bool { return !a.InScope(project) })
}

// compareWorth puts first the duplicate that is best kept.
func compareWorth(a, b *memory.Memory) int {
	return cmp.Or(
		first(a.Project() == "", b.Project() == ""),
		first(a.AuthorType == memory.Human, b.AuthorType == memory.Human),
		memory.MostUsed.Compare(a, b),
		len(b.Content)-len(a.Content),
		memory.Newest.Compare(a, b),
	)
}

// compareStanding puts first the side of a conflict that is more likely true now.
func (c *comparer) compareStanding(a, b int32) int {
	return cmp.Or(first(c.memories[a].Pinned, c.memories[b].Pinned), c.statedAt[b].Compare(c.statedAt[a]))
}

func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
