package local

import (
	"cmp"
	"math"
	"slices"
)

// best keeps the memories with the highest scores. Of equals, it keeps those offered first.
type best struct {
	size  int
	floor float32
	kept  []scored
}

type scored struct {
	seq   int64
	score float32
}

func newBest(size int) *best {
	if size <= 0 {
		return &best{floor: math.MaxFloat32}
	}
	return &best{size: size, floor: -math.MaxFloat32}
}

func (b *best) offer(seq int64, score float32) {
	if score > b.floor {
		b.keep(scored{seq, score})
	}
}

func (b *best) keep(s scored) {
	if b.kept = append(b.kept, s); len(b.kept)/2 >= b.size {
		b.trim()
	}
}

func (b *best) trim() {
	slices.SortFunc(b.kept, func(x, y scored) int { return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(y.seq, x.seq)) })
	if len(b.kept) > b.size {
		b.kept, b.floor = b.kept[:b.size], b.kept[b.size-1].score
	}
}

func (b *best) seqs() []int64 {
	b.trim()
	seqs := make([]int64, len(b.kept))
	for i, s := range b.kept {
		seqs[i] = s.seq
	}
	return seqs
}
