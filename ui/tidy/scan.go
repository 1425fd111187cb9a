package tidy

import (
	"context"
	"errors"
	"slices"
	"time"

	"tilik/engine/prune"
	"tilik/memory"
	"tilik/ui/shell"
)

const (
	// A run of keys that each accept a suggestion causes one scan, after the last.
	rescanPause = 700 * time.Millisecond
	// Out of view, only a store that scans in a moment is scanned, for the number on the tab.
	mostUnasked   = 20_000
	restPerMemory = 6 * time.Millisecond
)

type scanState int

const (
	unscanned scanState = iota
	scanning
	scanned
	stopped // by the user or by an error, so it does not start again by itself
)

type scanner struct {
	state     scanState
	found     []row
	notice    string
	failure   error
	scannedAt time.Time
	rescans   shell.Latest
}

// Refresh drops what has been dealt with at once, and scans for the rest.
func (p *Screen) Refresh() {
	p.dropOutdated()
	switch {
	case !p.s.State.Complete:
	case p.state == unscanned:
		p.scanAloud()
	case p.state == scanned:
		p.scanAfter(rescanPause)
	}
}

// Recount keeps the number on the tab right, and the less promptly the more a scan costs.
func (p *Screen) Recount() {
	p.dropOutdated()
	s := p.s
	cheap := s.State.Complete && s.State.Live <= mostUnasked && (!s.Remote() || p.state == scanned)
	if cheap && (p.state == unscanned || p.state == scanned) {
		due := p.scannedAt.Add(time.Duration(s.State.Live) * restPerMemory)
		p.scanAfter(max(rescanPause, due.Sub(s.Now())))
	}
}

// dropOutdated lets a conflict or a set of duplicates outlast a change that leaves its texts alone, such as winning another conflict.
func (p *Screen) dropOutdated() {
	rows, changed := make([]row, 0, len(p.found)), false
	for _, r := range p.found {
		holds := true
		for i, m := range r.Memories {
			now := p.s.Catalog.Get(m.ID)
			if now == m || now != nil && now.Forgotten == m.Forgotten && now.Same(m) {
				continue
			}
			changed = true
			if holds = holds && len(r.IDs) > 1 && now != nil && !now.Forgotten && now.Content == m.Content && now.Project() == m.Project(); holds {
				r.Memories = slices.Clone(r.Memories)
				r.Memories[i] = now
			}
		}
		if holds {
			rows = append(rows, r)
		}
	}
	if changed {
		p.show(rows)
	}
}

func (p *Screen) drop(gone func(row) bool) {
	if slices.ContainsFunc(p.found, gone) {
		p.show(slices.DeleteFunc(slices.Clone(p.found), gone))
	}
}

// scanAloud scans as a job, which shows progress and can be stopped.
func (p *Screen) scanAloud() {
	p.rescans.Drop()
	p.state = scanning
	start := func() {
		var report prune.Report
		p.s.Start(shell.Job{
			Title: "Scanning",
			Run: func(ctx context.Context, progress memory.Progress) (_ string, err error) {
				report, err = p.scan(ctx, progress)
				return "", err
			},
			Then: func(err error) { p.scanEnded(report, err) },
		})
	}
	// The embedded store fetches the model for itself, and works without it meanwhile.
	if p.s.App.StoreUsesModel() {
		start()
	} else {
		p.s.FetchModel(start)
	}
}

func (p *Screen) scanAfter(pause time.Duration) {
	p.s.AskAfter(&p.rescans, pause, func(ctx context.Context) (prune.Report, error) { return p.scan(ctx, nil) }, p.scanEnded)
}

func (p *Screen) scan(ctx context.Context, progress memory.Progress) (prune.Report, error) {
	flags := p.s.App.Settings.Flags
	filter := memory.Filter{Namespace: flags.Namespace, Project: flags.Project}
	live := p.s.Catalog.Matching(filter)
	filter.Trash = true
	return prune.Scan(ctx, p.s.App.Engine, append(live, p.s.Catalog.Matching(filter)...), progress)
}

func (p *Screen) scanEnded(report prune.Report, err error) {
	p.scannedAt, p.failure = p.s.Now(), nil
	if err != nil {
		if p.state = stopped; !errors.Is(err, context.Canceled) {
			p.failure = err
		}
		return
	}
	p.state, p.notice = scanned, report.Notice
	rows := make([]row, len(report.Suggestions))
	for i, suggestion := range report.Suggestions {
		rows[i] = newRow(suggestion)
	}
	p.show(rows)
	p.dropOutdated()
}
