package uteke

import (
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"tilik/client"
)

// The server adds hotBoost to the cosine of a memory used within hotFor.
const (
	hotBoost = 0.1
	hotFor   = 8 * 24 * time.Hour
)

// hit is one result of a recall, with its row still as text.
type hit struct {
	id                              string
	memory, similarity, explanation gjson.Result
	boosted                         float64 // the cosine with the boost for recent use, capped at 1
	keywordRank                     int64
}

func parseHit(item gjson.Result) (h hit) {
	item.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "memory":
			h.memory, h.id = value, value.Get("id").Str
		case "score":
			h.boosted = value.Num
		case "similarity":
			h.similarity = value
		case "explanation":
			h.explanation = value
		}
		return true
	})
	if h.explanation.Exists() {
		h.boosted, h.keywordRank = h.explanation.Get("base_score").Num, h.explanation.Get("fts_rank").Int()
	}
	return h
}

// row leaves a field of an unexpected type empty, since one odd row should not fail a search.
func (h *hit) row() (r row) {
	_ = json.Unmarshal([]byte(h.memory.Raw), &r)
	return r
}

func (h *hit) tags() []string {
	return append(client.Strings(h.memory.Get("tags")), client.Strings(h.memory.Get("metadata."+reservedKey+".tags"))...)
}

// cosine returns the raw cosine of a hit by meaning.
func (h *hit) cosine() float64 {
	switch {
	case h.similarity.Type == gjson.Number:
		return h.similarity.Num
	case time.Since(h.memory.Get("last_accessed").Time()) >= hotFor:
		return h.boosted
	case h.boosted >= 1:
		// This is the cosine with the memory's first text, whatever it says now.
		return max(1-hotBoost, h.explanation.Get("vector_similarity").Num)
	default:
		return h.boosted - hotBoost
	}
}

// ceiling is the most that the cosine can be, since the cap hides it for an edited memory.
func (h *hit) ceiling() float64 {
	if h.boosted >= 1 {
		return 1
	}
	return h.cosine()
}
