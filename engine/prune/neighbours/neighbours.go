// Package neighbours finds the close pairs among many texts without comparing each with all.
// It looks in two ways: among texts that share a rare word, and among vectors that fall
// on the same side of a series of random planes. Time grows as n log n.
package neighbours

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"

	"tilik/internal/task"
)

// kept bounds the pairs per text, so that a thousand copies of one text stay a thousand pairs or so.
const kept = 6

// minWordOverlap is the floor for texts that are compared by their words.
const minWordOverlap = 0.3

// Item is one text.
type Item struct {
	Vector Vector   // zero if there is none
	Terms  []uint32 // hashes of its distinct keywords, sorted
}

// Vector is a unit vector in a quarter of the space, within 0.005 of the original's cosines.
type Vector struct {
	Values []int8
	Scale  float32
}

// Compact quantises a unit vector.
func Compact(vector []float32) Vector {
	v := Vector{Values: make([]int8, len(vector)), Scale: max(f32.Max(vector), -f32.Min(vector), 1e-9) / 127}
	i8.Quantize(v.Values, vector, v.Scale, 0)
	return v
}

// Cosine returns the cosine of two items, if both have vectors.
func Cosine(a, b *Item) (float32, bool) {
	if a.Vector.Values == nil || b.Vector.Values == nil {
		return 0, false
	}
	return float32(i8.DotProduct(a.Vector.Values, b.Vector.Values)) * a.Vector.Scale * b.Vector.Scale, true
}

// Pair is two items by their places, the lower first.
type Pair [2]int32

// Group is a set of items to be compared among themselves.
type Group struct {
	Members []int32
	Anchors []bool // by item; if set, a pair must have one
}

// Allows reports whether two members are to be compared.
func (g *Group) Allows(a, b int32) bool { return g.isAnchor(a) || g.isAnchor(b) }

func (g *Group) isAnchor(item int32) bool { return g.Anchors == nil || g.Anchors[item] }

// Find returns each item's closest few, from those with a cosine of at least minCosine or,
// if they are short or lack vectors, enough words in common. The result is sorted, and the same on every run.
func Find(ctx context.Context, items []Item, groups []Group, minCosine float32) ([]Pair, error) {
	workers := min(runtime.GOMAXPROCS(0), trees)
	finders := make([]*finder, workers)
	tasks, ctx := task.WithContext(ctx)
	for worker := range workers {
		f := &finder{items: items, minCosine: minCosine, best: make([][kept]neighbour, len(items))}
		finders[worker] = f
		tasks.Go(func() error { return f.search(ctx, groups, worker, workers) })
	}
	if err := tasks.Wait(); err != nil {
		return nil, err
	}
	return merge(finders), nil
}

type neighbour struct {
	item      int32
	closeness float32 // 0 for an empty place
}

// finder is one worker's view, so that no locks are needed.
type finder struct {
	items     []Item
	minCosine float32
	group     Group
	best      [][kept]neighbour // closest first
}

// search takes every workers-th pass over the groups.
func (f *finder) search(ctx context.Context, groups []Group, worker, workers int) error {
	pass := 0
	for _, group := range groups {
		f.group = group
		for _, run := range f.passes(group.Members) {
			if pass++; pass%workers == worker {
				run()
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *finder) passes(members []int32) []func() {
	passes := []func(){func() { f.byRareWords(members) }}
	embedded := func() []int32 {
		return slices.DeleteFunc(slices.Clone(members), func(item int32) bool { return f.items[item].Vector.Values == nil })
	}
	if len(members) <= trees*leafSize/2 {
		return append(passes, func() { f.compareAll(embedded()) })
	}
	for tree := range uint64(trees) {
		passes = append(passes, func() { f.byPlanes(embedded(), tree) })
	}
	return passes
}

func (f *finder) offer(a, b int32, closeness float32) {
	insert(&f.best[a], neighbour{b, closeness})
	insert(&f.best[b], neighbour{a, closeness})
}

func insert(best *[kept]neighbour, n neighbour) {
	if !n.beats(best[kept-1]) || slices.ContainsFunc(best[:], func(have neighbour) bool { return have.item == n.item && have.closeness > 0 }) {
		return
	}
	place := kept - 1
	for ; place > 0 && n.beats(best[place-1]); place-- {
		best[place] = best[place-1]
	}
	best[place] = n
}

func (n neighbour) beats(other neighbour) bool {
	return n.closeness > other.closeness || n.closeness == other.closeness && n.item < other.item
}

func merge(finders []*finder) []Pair {
	var pairs []Pair
	for item := range int32(len(finders[0].best)) {
		best := &finders[0].best[item]
		for _, other := range finders[1:] {
			for _, n := range other.best[item] {
				insert(best, n)
			}
		}
		for _, n := range best {
			if n.closeness > 0 {
				pairs = append(pairs, Pair{min(item, n.item), max(item, n.item)})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return int(cmp.Or(a[0]-b[0], a[1]-b[1])) })
	return slices.Compact(pairs)
}
