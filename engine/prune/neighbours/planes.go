package neighbours

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/i8"
)

// One tree parts a close pair more often than not; all of them rarely do.
const (
	trees    = 12
	leafSize = 128
	pivots   = 30
)

// sketch is an item's cosines with a tree's pivots. Splitting these rather than
// the vectors keeps the work in the processor's cache.
type sketch struct {
	item    int32
	cosines [pivots]int16
}

// byPlanes halves the members again and again by which of two random pivots each is nearer to.
func (f *finder) byPlanes(members []int32, seed uint64) {
	if len(members) == 0 {
		return
	}
	random := rand.New(rand.NewPCG(seed, 0))
	f.split(f.sketch(members, random), random)
}

func (f *finder) sketch(members []int32, random *rand.Rand) []sketch {
	var rows [pivots][]int8
	var scales [pivots]float32
	for i := range pivots {
		pivot := f.items[members[random.IntN(len(members))]].Vector
		rows[i], scales[i] = pivot.Values, pivot.Scale*math.MaxInt16/2
	}
	sketches := make([]sketch, len(members))
	products := make([]int32, pivots)
	for i, item := range members {
		vector := f.items[item].Vector
		i8.DotProductBatch(products, rows[:], vector.Values)
		sketches[i].item = item
		for j, product := range products {
			sketches[i].cosines[j] = int16(float32(product) * scales[j] * vector.Scale)
		}
	}
	return sketches
}

func (f *finder) split(sketches []sketch, random *rand.Rand) {
	if len(sketches) <= leafSize {
		members := make([]int32, len(sketches))
		for i := range sketches {
			members[i] = sketches[i].item
		}
		f.compareAll(members)
		return
	}
	plane := widestPlane(sketches, random)
	low := 0
	for i := range sketches {
		if side := plane.side(&sketches[i]); side < plane.median || side == plane.median && i%2 == 0 {
			sketches[low], sketches[i] = sketches[i], sketches[low]
			low++
		}
	}
	f.split(sketches[:low], random)
	f.split(sketches[low:], random)
}

// plane lies between two pivots.
type plane struct{ left, right, median, spread int }

func (p *plane) side(s *sketch) int { return int(s.cosines[p.left]) - int(s.cosines[p.right]) }

// widestPlane tries a few on a sample. The further a plane spreads the items, the fewer close pairs it parts.
func widestPlane(sketches []sketch, random *rand.Rand) plane {
	const tries, sample = 6, 31
	widest := plane{spread: -1}
	var sides [sample]int
	for range tries {
		p := plane{left: random.IntN(pivots), right: random.IntN(pivots)}
		for i := range sides {
			sides[i] = p.side(&sketches[random.IntN(len(sketches))])
		}
		slices.Sort(sides[:])
		if p.median, p.spread = sides[sample/2], sides[sample*3/4]-sides[sample/4]; p.spread > widest.spread {
			widest = p
		}
	}
	return widest
}

// compareAll puts the anchors first, and compares each with the members after it.
func (f *finder) compareAll(members []int32) {
	anchors := 0
	for i, item := range members {
		if f.group.isAnchor(item) {
			members[anchors], members[i] = item, members[anchors]
			anchors++
		}
	}
	rows, scales := make([][]int8, len(members)), make([]float32, len(members))
	for i, item := range members {
		rows[i], scales[i] = f.items[item].Vector.Values, f.items[item].Vector.Scale
	}
	products := make([]int32, len(members))
	for i, item := range members[:anchors] {
		i8.DotProductBatch(products[i+1:], rows[i+1:], rows[i])
		for j := i + 1; j < len(members); j++ {
			if cosine := float32(products[j]) * scales[i] * scales[j]; cosine >= f.minCosine {
				f.offer(item, members[j], cosine)
			}
		}
	}
}
