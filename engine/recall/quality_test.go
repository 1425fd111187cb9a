package recall_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine"
	"tilik/engine/recall"
	"tilik/engine/recall/practice"
	"tilik/internal/testenv/enginetest"
)

func TestASetThatNothingWasFittedOn(t *testing.T) {
	for name, c := range map[string]struct {
		open  func(testing.TB) *engine.Engine
		found float64
	}{
		"embedded": {enginetest.WithModel, 0.58},
		"keywords": {enginetest.New, 0.42},
		"uteke":    {func(t testing.TB) *engine.Engine { return onUteke(t, nil) }, 0.58},
	} {
		t.Run(name, func(t *testing.T) {
			e := c.open(t)
			prompts, err := practice.Load(t.Context(), e, "testdata/e")
			require.NoError(t, err)
			var score practice.Score
			for _, p := range prompts {
				result, err := recall.Preview(t.Context(), e, recall.Request{Prompt: p.Text, Project: p.Project})
				require.NoError(t, err)
				var keys []string
				for _, kept := range result.Kept {
					keys = append(keys, practice.Key(&kept.Memory))
				}
				score.Add(p, keys)
			}
			t.Log(&score)
			assert.GreaterOrEqual(t, score.Found(), c.found)
			assert.GreaterOrEqual(t, score.Quiet(), 0.88)
			assert.GreaterOrEqual(t, score.Precision(), 0.72)
		})
	}
}

// Each prompt is asked in one project, and answered only by another's memory.
var plantedElsewhere = []struct{ project, prompt, key string }{
	{"carebook", "the report container dies with DataLoader worker killed by signal: Bus error", "m065"},
	{"leafscope", "after a fresh clone the textures import as pink squares, is that git lfs?", "m020"},
	{"brand-new", "our macOS export says the app is damaged in Gatekeeper even after notarising", "m019"},
	{"frostnode", "Outlook's link scanner opens our sign-in links and uses them up", "m102"},
	{"frostnode", "why does one emoji in an SMS switch it to UCS-2 and triple the segments", "m090"},
	{"carebook", "uploaded phone photos are sideways, PIL seems to ignore the EXIF rotation", "m060"},
	{"emberfall", "Sidekiq jobs enqueued inside the transaction raise RecordNotFound", "m111"},
	{"leafscope", "J-Link cannot connect to the field camera unit, readback protection?", "m049"},
	{"carebook", "k_uptime_get_32 wraps after 49.7 days on the waiting room display", "m045"},
	{"leafscope", "recurring appointments shift an hour when daylight saving changes", "m087"},
}

func TestFallingBackOnOtherProjects(t *testing.T) {
	everyStore(t, func(t *testing.T, e *engine.Engine) {
		_, err := practice.Load(t.Context(), e, "testdata/b")
		require.NoError(t, err)
		ask := func(project, prompt string) recall.Result {
			result, err := recall.Preview(t.Context(), e, recall.Request{Prompt: prompt, Project: project})
			require.NoError(t, err)
			return result
		}
		for _, c := range plantedElsewhere {
			result := ask(c.project, c.prompt)
			if assert.Len(t, result.Kept, 1, c.prompt) {
				assert.Equal(t, c.key, practice.Key(&result.Kept[0].Memory))
				assert.Contains(t, result.Block, "from the project "+result.Kept[0].Memory.Project())
			}
		}
		for _, prompt := range []string{"can i deploy now", "how are save files written", "how are release images signed"} {
			assert.Empty(t, ask("leafscope", prompt).Block, "another project's way does not answer %q", prompt)
		}

		first := plantedElsewhere[0]
		own := enginetest.Save(t, e, "A DataLoader worker killed by a bus error in the report container: restart it.", "project:"+first.project)
		assert.Equal(t, []string{own.Content}, kept(ask(first.project, first.prompt)))

		e.Settings.Recall.Fallback = false
		assert.Empty(t, ask(plantedElsewhere[1].project, plantedElsewhere[1].prompt).Block)
	})
}
