package judge

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryPhraseCanMatch(t *testing.T) {
	var all cues
	for _, group := range phrases() {
		for _, p := range group {
			all |= p.cue
			sentence := strings.ReplaceAll(strings.TrimPrefix(p.text, "^ "), "_", "`code`")
			found, _ := cuesOf(sentence)
			assert.True(t, found.has(p.cue), p.text)
		}
	}
	assert.Equal(t, notice|(notice-1), all, "each cue has its name and its phrases")
}

func TestWeightsWereFittedOnTheseFeatures(t *testing.T) {
	assert.ElementsMatch(t, names(turnFeatures()), slices.Collect(maps.Keys(fitted().Turn)))
	assert.ElementsMatch(t, names(sentenceFeatures()), slices.Collect(maps.Keys(fitted().Sentence)))
	assert.ElementsMatch(t, names(briefFeatures()), slices.Collect(maps.Keys(fitted().Brief)))
	for _, kind := range kinds {
		assert.ElementsMatch(t, names(kindFeatures()), slices.Collect(maps.Keys(fitted().Kind[kind])))
	}
}

func names[T any](features []feature[T]) []string {
	all := []string{bias}
	for _, f := range features {
		all = append(all, f.name)
	}
	return all
}
