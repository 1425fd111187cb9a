package neighbours

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/i8"
)

// One tree parts a close pair more often than not; all of them rarely do.
const (
	trees    = 12
	leafSize = 128
)

// byPlanes halves the members again and again by which of two random members each is nearer to.
func (f *finder) byPlanes(members []int32, seed uint64) {
	type placed struct {
		item int32
		side float32
	}
	random := rand.New(rand.NewPCG(seed, 0))
	sides := make([]placed, len(members))
	var split func(members []int32)
	split = func(members []int32) {
		if len(members) <= leafSize {
			f.compareAll(members)
			return
		}
		left, right := &f.items[members[random.IntN(len(members))]], &f.items[members[random.IntN(len(members))]]
		for i, item := range members {
			toLeft, _ := Cosine(&f.items[item], left)
			toRight, _ := Cosine(&f.items[item], right)
			sides[i] = placed{item, toLeft - toRight}
		}
		// The median of a sample is even enough, and saves a sort.
		sample := make([]placed, 31)
		for i := range sample {
			sample[i] = sides[random.IntN(len(members))]
		}
		slices.SortFunc(sample, func(a, b placed) int { return cmp.Compare(a.side, b.side) })
		low, high := 0, len(members)
		for i, p := range sides[:len(members)] {
			if median := sample[len(sample)/2].side; p.side < median || p.side == median && i%2 == 0 {
				members[low] = p.item
				low++
			} else {
				high--
				members[high] = p.item
			}
		}
		split(members[:low])
		split(members[low:])
	}
	split(members)
}

func (f *finder) compareAll(members []int32) {
	rows, scales := make([][]int8, len(members)), make([]float32, len(members))
	for i, item := range members {
		rows[i], scales[i] = f.items[item].Vector.Values, f.items[item].Vector.Scale
	}
	products := make([]int32, len(members))
	for i, item := range members {
		i8.DotProductBatch(products[:i], rows[:i], rows[i])
		for j, product := range products[:i] {
			if cosine := float32(product) * scales[i] * scales[j]; cosine >= f.minCosine {
				f.offer(item, members[j], cosine)
			}
		}
	}
}
