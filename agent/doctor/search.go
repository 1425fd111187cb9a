package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/memory"
)

const (
	probes        = 7
	wordsInAProbe = 5
	// No model that was measured gives a real prompt and its answer this cosine as a rule.
	improbableFloor = 0.7
)

// search asks the store about its own newest memories, as a prompt would.
func (c *checkup) search(ctx context.Context, info memory.Info) {
	var trial trial
	if !info.CountsSearches {
		newest, err := c.List(ctx, memory.Filter{Namespace: c.Namespace()}, probes)
		if err == nil {
			trial, err = c.try(ctx, newest)
		}
		c.embedder(trial, err)
	}
	c.floor(trial.best)
}

// trial is what came of the probes.
type trial struct {
	best     []float64 // each probe's highest cosine, in rising order
	fastest  time.Duration
	degraded string
}

func (c *checkup) try(ctx context.Context, memories []memory.Memory) (trial, error) {
	if len(memories) == 0 {
		memories = []memory.Memory{{Content: "the database"}}
	}
	result := trial{fastest: patience}
	for i := range memories {
		prompt, started := promptAbout(&memories[i]), time.Now()
		found, err := c.Store.Candidates(ctx, memory.Query{
			Text: prompt, Terms: search.NewKeywords(prompt, false, 2*wordsInAProbe).Terms, Namespace: c.Namespace(), Limit: 1,
		})
		if err != nil {
			return result, err
		}
		result.fastest, result.degraded = min(result.fastest, time.Since(started)), found.Degraded
		if cosines := search.Cosines(found.Hits); len(cosines) > 0 {
			result.best = append(result.best, cosines[0])
		}
		if result.fastest > c.Settings.Deadline {
			break
		}
	}
	slices.Sort(result.best)
	return result, nil
}

// promptAbout borrows a few of a memory's words, which is more than most real prompts share with it.
func promptAbout(m *memory.Memory) string {
	words := search.NewKeywords(safe.Line(m.Title()), false, 2*wordsInAProbe).Typed
	var borrowed []string
	for pair := range slices.Chunk(words, 2) {
		borrowed = append(borrowed, pair[0])
	}
	return "Can you remind me what we know about " + strings.Join(borrowed, " ") + " before I change it?"
}

func (c *checkup) embedder(trial trial, err error) {
	const serverFix = "See the server's log, and check its embedding settings."
	switch {
	case err != nil:
		c.add("embedder", Fail, err.Error(), serverFix)
	case trial.fastest > c.Settings.Deadline:
		c.add("embedder", Fail, fmt.Sprintf("a search takes %v and a hook may take %v", trial.fastest.Round(time.Millisecond), c.Settings.Deadline),
			"Raise deadline_ms in the config, or make the store faster.")
	case trial.degraded != "" && !c.StoreUsesModel():
		c.add("embedder", Warn, "keywords only: "+trial.degraded, serverFix)
	case trial.degraded != "":
		c.add("embedder", OK, "keywords only, without the model", "")
	default:
		c.add("embedder", OK, fmt.Sprintf("searches by meaning in %v", trial.fastest.Round(100*time.Microsecond)), "")
	}
}

func (c *checkup) floor(best []float64) {
	const name, fix = "UTEKE_MIN_SCORE", "Unset UTEKE_MIN_SCORE and recall.min_score: recall judges relevance without a fixed floor."
	switch floor := c.Settings.Recall.MinScore; {
	case floor == 0:
	case len(best) == 0 && floor >= improbableFloor:
		c.add(name, Warn, fmt.Sprintf("%.2f is more than most models give a prompt and its answer", floor), fix)
	case len(best) == 0:
		c.add(name, OK, fmt.Sprintf("%.2f, with no memory to try it on", floor), "")
	case best[len(best)/2] < floor:
		c.add(name, Fail, fmt.Sprintf("%.2f lets next to nothing pass: prompts made of a memory's own words reach only %.2f here", floor, best[len(best)/2]), fix)
	default:
		c.add(name, OK, fmt.Sprintf("%.2f, and prompts made of a memory's own words reach %.2f", floor, best[len(best)/2]), "")
	}
}
