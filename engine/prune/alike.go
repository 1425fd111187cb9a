package prune

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tilik/engine"
	"tilik/engine/autosave/judge"
	"tilik/engine/likeness"
	"tilik/engine/prune/neighbours"
	"tilik/engine/secrets"
	"tilik/internal/task"
	"tilik/memory"
	"tilik/memory/words"
)

// comparer relates the memories of one scan by their places.
type comparer struct {
	memories  []*memory.Memory
	items     []neighbours.Item
	texts     []atomic.Pointer[likeness.Text] // analysed on first need
	dismissed dismissed
	statedAt  map[int32]time.Time // of those that are in a conflict
}

// relation is a pair that is not distinct.
type relation struct {
	neighbours.Pair
	likeness.Verdict
}

// findAlike suggests clusters of duplicates, and conflicts.
func findAlike(ctx context.Context, e *engine.Engine, memories []*memory.Memory, dismissed dismissed, progress memory.Progress) ([]Suggestion, string, error) {
	c := comparer{
		memories: memories, dismissed: dismissed,
		items: make([]neighbours.Item, len(memories)), texts: make([]atomic.Pointer[likeness.Text], len(memories)),
	}
	var notice string
	tasks, taskCtx := task.WithContext(ctx)
	tasks.Go(func() (err error) {
		notice, err = fillVectors(taskCtx, e, memories, c.items, progress)
		return err
	})
	tasks.Go(func() error {
		return task.Each(taskCtx, len(memories), func(i int) { c.items[i].Terms = termHashes(memories[i].Content) })
	})
	if err := tasks.Wait(); err != nil {
		return nil, "", err
	}
	relations, err := c.relate(ctx)
	if err != nil {
		return nil, "", err
	}
	c.statedAt = map[int32]time.Time{}
	for _, r := range relations {
		for _, i := range r.Pair {
			if _, known := c.statedAt[i]; !known && r.Kind == likeness.Conflict {
				c.statedAt[i] = e.StatedAt(ctx, memories[i])
			}
		}
	}
	duplicates, keeperOf := c.clusters(relations)
	return append(duplicates, c.conflicts(relations, keeperOf)...), notice, nil
}

func (c *comparer) relate(ctx context.Context) ([]relation, error) {
	groups := c.groups()
	pairs, err := neighbours.Find(ctx, c.items, groups, likeness.MinCosine)
	if err != nil {
		return nil, err
	}
	pairs = append(pairs, c.twins(groups)...)
	relations := make([]relation, len(pairs))
	err = task.Each(ctx, len(pairs), func(i int) { relations[i] = relation{pairs[i], c.compare(pairs[i][0], pairs[i][1])} })
	return slices.DeleteFunc(relations, func(r relation) bool { return r.Kind == likeness.Distinct }), err
}

// groups holds the memories that an agent can be given together: those of one project, and
// any with one of no project. The same words in two projects are two facts.
func (c *comparer) groups() []neighbours.Group {
	type scope struct{ namespace, project string }
	members := map[scope][]int32{}
	isGlobal := make([]bool, len(c.memories))
	hasGlobal := map[string]bool{}
	for i, m := range c.memories {
		projects := m.Projects()
		isGlobal[i] = len(projects) == 0
		hasGlobal[m.Namespace] = hasGlobal[m.Namespace] || isGlobal[i]
		for _, project := range append(projects, "") {
			key := scope{m.Namespace, memory.ProjectKey(project)}
			if list := members[key]; len(list) == 0 || list[len(list)-1] != int32(i) {
				members[key] = append(list, int32(i))
			}
		}
	}
	var groups []neighbours.Group
	for _, key := range slices.SortedFunc(maps.Keys(members), func(a, b scope) int {
		return cmp.Or(strings.Compare(a.namespace, b.namespace), strings.Compare(a.project, b.project))
	}) {
		if key.project != "" {
			groups = append(groups, neighbours.Group{Members: members[key]})
		} else if hasGlobal[key.namespace] {
			groups = append(groups, neighbours.Group{Members: members[key], Anchors: isGlobal})
		}
	}
	return groups
}

// twins pairs exact copies, however many there are.
func (c *comparer) twins(groups []neighbours.Group) []neighbours.Pair {
	var pairs []neighbours.Pair
	for _, group := range groups {
		first := make(map[string]int32, len(group.Members))
		for _, i := range group.Members {
			if twin, ok := first[c.memories[i].Content]; !ok {
				first[c.memories[i].Content] = i
			} else if group.Allows(twin, i) {
				pairs = append(pairs, neighbours.Pair{twin, i})
			}
		}
	}
	return pairs
}

func (c *comparer) compare(a, b int32) likeness.Verdict {
	cosine := float64(likeness.NoCosine)
	if known, ok := neighbours.Cosine(&c.items[a], &c.items[b]); ok {
		cosine = float64(known)
	}
	return likeness.Guess(c.text(a), c.text(b), cosine)
}

func (c *comparer) text(i int32) *likeness.Text {
	text := c.texts[i].Load()
	if text == nil {
		// A reason quotes words, and must not quote a secret.
		text = likeness.Analyse(secrets.Mask(judge.Claim(c.memories[i].Content)))
		c.texts[i].Store(text)
	}
	return text
}

func termHashes(text string) []uint32 {
	// The opening is enough to find a text's neighbours, as it is for the model.
	const mostTerms = 256
	hashes := make([]uint32, 0, min(len(text)/6, mostTerms))
	for word := range words.Scan(text) {
		if hashes = append(hashes, uint32(textHash(word.Term))); len(hashes) == mostTerms {
			break
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
