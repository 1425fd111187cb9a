package inspect

import (
	"context"
	"math"
	"slices"
	"time"

	"tilik/engine"
	"tilik/memory"
)

const mostInjectedShown = 20

// Overview is how a store is growing and being used.
type Overview struct {
	Memories  int `json:"memories"`
	AutoSaved int `json:"auto_saved"`
	Pinned    int `json:"pinned"`
	NeverUsed int `json:"never_used"`
	// Days ends with today. Saves are of the memories that are still there; injections are this machine's.
	Days         []Day            `json:"days"`
	Types        map[string]int   `json:"types"`
	MostInjected []*memory.Memory `json:"most_injected"`
}

// Day counts one day's events.
type Day struct {
	Date       string `json:"date"`
	Saves      int    `json:"saves"`
	Injections int    `json:"injections"`
}

// Summarise looks at live memories, and at so many days up to now, in now's time zone.
func Summarise(ctx context.Context, e *engine.Engine, memories []*memory.Memory, now time.Time, days int) (Overview, error) {
	injections, err := e.Journal.InjectionsPerDay(ctx, now.Location())
	o := Overview{Memories: len(memories), Days: make([]Day, days), Types: map[string]int{}, MostInjected: []*memory.Memory{}}
	start := midnight(now).AddDate(0, 0, 1-days)
	for i := range o.Days {
		date := start.AddDate(0, 0, i).Format(time.DateOnly)
		o.Days[i] = Day{Date: date, Injections: injections[date]}
	}
	for _, m := range memories {
		o.count(m)
		// Rounding absorbs the hour that a change of clocks adds or takes.
		if day := int(math.Round(midnight(m.CreatedAt.In(now.Location())).Sub(start).Hours() / 24)); day >= 0 && day < days {
			o.Days[day].Saves++
		}
	}
	slices.SortStableFunc(o.MostInjected, func(a, b *memory.Memory) int { return b.RecallCount - a.RecallCount })
	o.MostInjected = o.MostInjected[:min(len(o.MostInjected), mostInjectedShown)]
	return o, err
}

func (o *Overview) count(m *memory.Memory) {
	o.Types[m.Type]++
	if m.AutoSaved() {
		o.AutoSaved++
	}
	if m.Pinned {
		o.Pinned++
	}
	if m.Use() == 0 {
		o.NeverUsed++
	}
	if m.RecallCount > 0 {
		o.MostInjected = append(o.MostInjected, m)
	}
}

func midnight(at time.Time) time.Time {
	year, month, day := at.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, at.Location())
}

// NeverUsedPercent is the share of memories that no agent has been given or has read.
func (o *Overview) NeverUsedPercent() int {
	return int(math.Round(100 * float64(o.NeverUsed) / float64(max(1, o.Memories))))
}

// Sum adds up days. Its date is the first one's.
func Sum(days []Day) Day {
	var sum Day
	for _, day := range slices.Backward(days) {
		sum = Day{Date: day.Date, Saves: sum.Saves + day.Saves, Injections: sum.Injections + day.Injections}
	}
	return sum
}
