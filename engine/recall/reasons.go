package recall

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tilik/engine/recall/gate"
	"tilik/engine/safe"
)

// nearMiss is the relevance from which a dropped memory is worth a second look.
const nearMiss = Bar / 2

const wordsNamed = 4

// The leads from which a candidate is said to stand out.
const somewhatCloser, farCloser = 0.15, 0.3

func whyRelevant(c *Candidate) string {
	switch {
	case c.trigger != "":
		return fmt.Sprintf("the prompt holds its trigger %q", safe.Line(c.trigger))
	case c.elsewhere:
		return fmt.Sprintf("nothing in this project passes, and this from %s is a strong match: %s", safe.Line(c.Memory.Project()), evidence(c))
	}
	return "relevant: " + evidence(c)
}

func whyNotRelevant(c *Candidate) string {
	switch {
	case c.elsewhere:
		return fmt.Sprintf("belongs to %s, and is not a strong enough match to cross projects: %s", safe.Line(c.Memory.Project()), evidence(c))
	case c.Relevance >= nearMiss:
		return "a near miss: " + shortfall(c)
	}
	return "not relevant: " + shortfall(c)
}

// shortfall names what weighs most against a candidate that stands out in meaning, whose evidence alone would read as a pass.
func shortfall(c *Candidate) string {
	if !c.weighedByMeaning || c.Signals[gate.Lead] < somewhatCloser {
		return evidence(c)
	}
	objections := map[int]string{
		gate.Ahead:   "another memory fits better",
		gate.Brevity: "the prompt is too short to be sure",
		gate.General: "it belongs to no project",
		gate.Intent:  "the prompt sounds routine",
	}
	if signal, weighs := gate.Heaviest(&c.Signals, slices.Sorted(maps.Keys(objections))); weighs {
		return "on the topic, but " + objections[signal] + "; " + sharedWords(c)
	}
	return "on the topic, but not close enough; " + sharedWords(c)
}

func sharedWords(c *Candidate) string {
	shared := "shares no word"
	if len(c.Matched) > 0 {
		shared = "shares " + strings.Join(c.Matched[:min(len(c.Matched), wordsNamed)], ", ")
	}
	if more := len(c.Matched) - wordsNamed; more > 0 {
		shared += fmt.Sprintf(" and %d more", more)
	}
	return shared
}

// evidence words what speaks for a candidate.
func evidence(c *Candidate) string {
	switch shared := sharedWords(c); {
	case !c.weighedByMeaning:
		return shared
	case c.Signals[gate.Lead] >= farCloser:
		return "far closer in meaning than the rest; " + shared
	case c.Signals[gate.Lead] >= somewhatCloser:
		return "somewhat closer in meaning than the rest; " + shared
	default:
		return "no closer in meaning than the rest; " + shared
	}
}
