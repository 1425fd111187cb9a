package prune

import (
	"context"
	"errors"
	"hash/fnv"
	"maps"
	"slices"

	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/prune/neighbours"
	"tilik/engine/secrets"
	"tilik/memory"
)

// embedChunk is how much work a cancelled scan can lose.
const embedChunk = 256

const withoutModel = "Without the embedding model, rewordings that share few words are not found."

// fillVectors gives each item its memory's vector where one can be had, and says so if it cannot.
func fillVectors(ctx context.Context, e *engine.Engine, memories []*memory.Memory, items []neighbours.Item, progress memory.Progress) (notice string, err error) {
	if source, ok := e.Store.(memory.VectorSource); ok {
		err = storedVectors(ctx, source, memories, items, progress)
	} else {
		err = cachedVectors(ctx, e, memories, items, progress)
	}
	if errors.Is(err, memory.ErrNoModel) {
		return withoutModel, nil
	}
	return "", err
}

func storedVectors(ctx context.Context, source memory.VectorSource, memories []*memory.Memory, items []neighbours.Item, progress memory.Progress) error {
	unfilled := source.FillVectors(ctx, progress)
	if unfilled != nil && !errors.Is(unfilled, memory.ErrNoModel) {
		return unfilled
	}
	places := make(map[string]int, len(memories))
	for i, m := range memories {
		places[m.ID] = i
	}
	err := source.Vectors(ctx, func(id string, vector []float32) {
		if i, ok := places[id]; ok {
			items[i].Vector = neighbours.Compact(vector)
		}
	})
	if err != nil {
		return err
	}
	return unfilled
}

// cachedVectors embeds a server's texts on this machine, each only once.
func cachedVectors(ctx context.Context, e *engine.Engine, memories []*memory.Memory, items []neighbours.Item, progress memory.Progress) error {
	waiting := map[int64][]int{}
	for i, m := range memories {
		hash := textHash(m.Content)
		waiting[hash] = append(waiting[hash], i)
	}
	deliver := func(vectors []journal.CachedVector) {
		for _, cached := range vectors {
			vector := neighbours.Vector{Values: convert[int8](cached.Values), Scale: cached.Scale}
			for _, i := range waiting[cached.TextHash] {
				items[i].Vector = vector
			}
			delete(waiting, cached.TextHash)
		}
	}
	cached, err := e.Journal.CachedVectors(ctx, slices.Collect(maps.Keys(waiting)))
	if err != nil {
		return err
	}
	deliver(cached)

	total := len(waiting)
	for hashes := range slices.Chunk(slices.Collect(maps.Keys(waiting)), embedChunk) {
		progress.Report(total-len(waiting), total)
		texts := make([]string, len(hashes))
		for i, hash := range hashes {
			texts[i] = secrets.Mask(memories[waiting[hash][0]].Content)
		}
		vectors, err := e.Embedder.EmbedAll(ctx, texts, nil)
		if err != nil {
			return err
		}
		fresh := make([]journal.CachedVector, len(vectors))
		for i, vector := range vectors {
			compact := neighbours.Compact(vector)
			fresh[i] = journal.CachedVector{TextHash: hashes[i], Scale: compact.Scale, Values: convert[byte](compact.Values)}
		}
		if err := e.Journal.CacheVectors(ctx, fresh); err != nil {
			return err
		}
		deliver(fresh)
	}
	return nil
}

func textHash(text string) int64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return int64(hash.Sum64())
}

func convert[To, From int8 | byte](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}
