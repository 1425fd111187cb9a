//go:build dev

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// feature is one thing to measure.
type feature struct {
	name string
	unit unit
	on   func(*site) bool // nil means on every site of the usual kind
	// start prepares a series of runs.
	start func(*site) (series, error)
	// careful asks for more runs, for a feature that a target rests on.
	careful bool
}

func (f *feature) runsOn(s *site) bool {
	if f.on == nil {
		return !s.unusual
	}
	return f.on(s)
}

func everywhere(s *site) bool { return s.name != hindsightReflecting }

// series gives one figure for each run, and is ended after the last.
type series struct {
	run func(n int) (float64, error)
	end func() error
	// most bounds the runs, if there are fewer to be had than usual.
	most int
}

// errOtherCase drops a run that was not of the kind to be measured, such as a miss among hits.
var errOtherCase = errors.New("no run was of the kind to be measured")

// simply is for a feature that needs no preparing.
func simply(run func(s *site, n int) (float64, error)) func(*site) (series, error) {
	return func(s *site) (series, error) {
		return series{run: func(int) (float64, error) { return run(s, s.next()) }}, nil
	}
}

// result holds the sorted figures of a series.
type result struct {
	figures []float64
	err     error
}

func (r result) percentile(p int) float64 {
	return r.figures[min(len(r.figures)*p/100, len(r.figures)-1)]
}
func (r result) median() float64 { return r.percentile(50) }

func (r result) format(u unit) string {
	if r.err != nil {
		return "failed"
	}
	return u.format(r.median())
}

const (
	usualBudget   = 400 * time.Millisecond
	carefulBudget = 2500 * time.Millisecond
	mostRuns      = 200
	mostMisfits   = 10
)

// measure repeats a feature until its time is used. The first run only warms caches, unless it uses all of that time.
func measure(ctx context.Context, f *feature, s *site) (r result) {
	runs, err := f.start(s)
	if err != nil {
		return result{err: err}
	}
	if runs.end != nil {
		defer func() { r.err = errors.Join(r.err, runs.end()) }()
	}
	budget := usualBudget
	if f.careful && only(embeddedUsual, embeddedLarge, utekeUsual, hindsightUsual)(s) {
		budget = carefulBudget
	}
	for n, began := 0, time.Now(); len(r.figures) == 0 || n < cmp.Or(runs.most, mostRuns) && time.Since(began) < budget; n++ {
		figure, err := runs.run(n)
		switch {
		case ctx.Err() != nil:
			return result{err: ctx.Err()}
		case errors.Is(err, errOtherCase) && (len(r.figures) > 0 || n < mostMisfits):
		case err != nil:
			return result{err: err}
		case n > 0 || time.Since(began) > budget:
			r.figures = append(r.figures, figure)
		}
	}
	slices.Sort(r.figures)
	return r
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

func timed(work func() error) (float64, error) {
	start := time.Now()
	err := work()
	return millisecondsSince(start), err
}

// unit says what a figure counts.
type unit string

const (
	milliseconds unit = ""
	mebibytes    unit = " MiB"
	throughput   unit = " MB/s"
	times        unit = "×"
)

func (u unit) format(figure float64) string {
	switch {
	case u == milliseconds && figure >= 1000:
		return fmt.Sprintf("%.1f s", figure/1000)
	case u == milliseconds:
		return unit(" ms").format(figure)
	case u == times && figure < 10:
		return fmt.Sprintf("%.2f%s", figure, u)
	case figure < 30:
		return fmt.Sprintf("%.1f%s", figure, u)
	default:
		return fmt.Sprintf("%.0f%s", figure, u)
	}
}
