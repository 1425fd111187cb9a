//go:build dev

package main

import (
	"cmp"
	"fmt"
	"strconv"
)

// target bounds a figure, or its ratio to another.
type target struct {
	what      string
	of, over  figure
	unit      unit // of the figures
	limit     float64
	isAtLeast bool
}

// figure is a percentile of one case; 0 means the median.
type figure struct {
	site, feature string
	percentile    int
}

func median(site, feature string) figure { return figure{site: site, feature: feature} }

func targets() []target {
	usual := func(feature string) figure { return median(embeddedUsual, feature) }
	large := func(feature string) figure { return median(embeddedLarge, feature) }
	uteke := func(feature string) figure { return median(utekeUsual, feature) }
	return []target{
		{what: "uteke's recall over the whole `search` process", of: uteke(utekeRecall), over: usual(commandSearch), limit: 3, isAtLeast: true},
		{what: "The same, by `tilik` and not `tilik-agent`", of: uteke(utekeRecall), over: usual(commandSearchInApp), limit: 3, isAtLeast: true},
		{what: "uteke's import over `import`", of: uteke(utekeImport), over: usual(commandImport), limit: 2, isAtLeast: true},
		{what: "uteke's duplicate report over `prune`", of: uteke(utekeDuplicates), over: usual(commandPrune), limit: 2, isAtLeast: true},
		{what: "`prune` at 100,000 over 10,000", of: large(commandPrune), over: usual(commandPrune), limit: 15},
		{what: "Retagging 5,000", of: usual(commandRetag), limit: 1000},
		{what: "Undoing that", of: usual(commandUndoRetag), limit: 1000},
		{what: "Forgetting 5,000", of: usual(commandForgetMany), limit: 1000},
		{what: "Undoing that", of: usual(commandUndoForget), limit: 1000},

		{what: "App at 100,000: first rows", of: large(uiFirstRows), limit: 100},
		{what: "App at 100,000: key to frame, p99", of: figure{embeddedLarge, uiKey, 99}, limit: 8},
		{what: "App at 100,000: search results", of: large(uiSearch), limit: 50},
		{what: "App at 100,000: peak memory", of: large(uiMemory), unit: mebibytes, limit: 250},
		{what: "App on uteke: first rows over all rows", of: uteke(uiFirstRows), over: uteke(uiAllRows), limit: 1},
		{what: "App on Hindsight: first rows over all rows", of: median(hindsightUsual, uiFirstRows), over: median(hindsightUsual, uiAllRows), limit: 1},

		{what: "Hook over embedding alone, a hit", of: usual(hookHit), over: usual(embedOnly), limit: 2},
		{what: "Hook over embedding alone, a miss", of: usual(hookMiss), over: usual(embedAside), limit: 2},
		{what: "Hook: peak memory", of: usual(hookMemory), unit: mebibytes, limit: 25},
		{what: "Hook: p95 over median", of: figure{embeddedUsual, hookHit, 95}, over: usual(hookHit), limit: 3},
		{what: "Hook at 100,000 over 10,000, a hit", of: large(hookHit), over: usual(hookHit), limit: 2},
		{what: "Hook at 100,000 over 10,000, a miss", of: large(hookMiss), over: usual(hookMiss), limit: 2},
		{what: "Hook on uteke over uteke's own recall, a hit", of: uteke(hookHit), over: uteke(utekeRecall), limit: 1},
		{what: "Hook on uteke over uteke's own recall, a miss", of: uteke(hookMiss), over: uteke(utekeRecall), limit: 1},
		{what: "Hook beyond Hindsight's own time", of: median(hindsightUsual, hookOwnTime), limit: 10},
		{what: "Session start over a recall", of: usual(hookBoot), over: usual(hookHit), limit: 2},
		{what: "A skipped turn over a recall", of: usual(hookSkip), over: usual(hookHit), limit: 1},
		{what: "A kept turn over a recall", of: usual(hookSave), over: usual(hookHit), limit: 5},
		{what: "The pi extension beyond the hook", of: usual(piOwnTime), limit: 10},

		{what: "`learn` on 1 GB: peak memory", of: usual(learnMemory), unit: mebibytes, limit: 150},
		{what: "`learn` apart from the model", of: usual(learnSpeed), unit: throughput, limit: 100, isAtLeast: true},
	}
}

func (f figure) in(results map[string]result) (value float64, measured bool) {
	r, measured := results[caseName(f.site, f.feature)]
	if !measured || r.err != nil {
		return 0, false
	}
	return r.percentile(cmp.Or(f.percentile, 50)), true
}

// judge returns the target's row, unless a figure that it needs was not measured.
func (t target) judge(results map[string]result) (cells []string, measured bool) {
	value, measured := t.of.in(results)
	shown, unit := t.unit.format(value), t.unit
	if t.over != (figure{}) {
		base, baseMeasured := t.over.in(results)
		value, measured, unit = value/base, measured && baseMeasured, times
		shown = fmt.Sprintf("%s (%s / %s)", times.format(value), shown, t.unit.format(base))
	}
	bound, met := "at most ", value <= t.limit
	if t.isAtLeast {
		bound, met = "at least ", value >= t.limit
	}
	bound += strconv.FormatFloat(t.limit, 'f', -1, 64) + string(cmp.Or(unit, " ms"))
	return []string{t.what, bound, shown, map[bool]string{true: "yes", false: "**no**"}[met]}, measured
}
