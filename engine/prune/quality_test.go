package prune_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/prune"
	"tilik/engine/recall/practice"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

// The planted cases are model-written and model-labelled, without sight of the rules, and no rule or weight was fitted on them.
func TestPlantedCases(t *testing.T) {
	s := &store{T: t, Engine: enginetest.WithModel(t)}
	_, err := practice.Load(t.Context(), s.Engine, "../recall/testdata/d")
	require.NoError(t, err)
	originals, _ := s.everything()
	data, err := os.ReadFile("testdata/planted.jsonl")
	require.NoError(t, err)
	relationTo, planted := map[string]string{}, map[string]int{}
	for line := range strings.Lines(string(data)) {
		var c struct{ Of, Relation, Content string }
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		original := originals[slices.IndexFunc(originals, func(m *memory.Memory) bool { return practice.Key(m) == c.Of })]
		s.plant(c.Of, c.Content, tagged(original.Tags...))
		relationTo[c.Of] = strings.Replace(c.Relation, "same", string(prune.Duplicate), 1)
		planted[relationTo[c.Of]]++
	}

	right, wrong, surelyWrong := map[string]int{}, 0, 0
	for _, one := range s.scan() {
		if len(one.IDs) < 2 {
			continue
		}
		key := func(m *memory.Memory) string { return practice.Key(m) + m.Metadata.Get("n").Str }
		if of := key(one.Memories[0]); of == key(one.Memories[1]) && relationTo[of] == string(one.Kind) {
			right[relationTo[of]]++
			continue
		}
		t.Logf("%s, %s\n%s\n%s", one.Kind, one.Reason, one.Memories[0].Content, one.Memories[1].Content)
		if wrong++; !one.Uncertain {
			surelyWrong++
		}
	}
	t.Logf("found %v of %v; %d other suggestions, %d of them given as certain", right, planted, wrong, surelyWrong)
	assert.GreaterOrEqual(t, right["duplicate"], 52)
	assert.GreaterOrEqual(t, right["conflict"], 51)
	assert.LessOrEqual(t, surelyWrong, 3)
}
