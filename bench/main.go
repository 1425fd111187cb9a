//go:build dev

// Command bench times every feature through every interface on each store, with real uteke beside it,
// and prints the figures and the speed targets as Markdown. docs/benchmarks.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"

	"tilik/internal/testenv/sandbox"
	"tilik/local/minilm"
)

func main() {
	pattern := flag.String("run", "", "measure only the cases whose `STORE: FEATURE` matches this regular expression")
	list := flag.Bool("list", false, "name the cases, and measure nothing")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *pattern, *list)
	stop()
	if err != nil {
		sayf("bench: %v", err)
		os.Exit(1)
	}
}

func sayf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// bench is what all sites share.
type bench struct {
	ctx     context.Context
	dir     string // of the programs and the homes
	model   *remembered
	results map[string]result // by caseName
}

func caseName(site, feature string) string { return site + ": " + feature }

func run(ctx context.Context, pattern string, list bool) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	sites, features := allSites(), slices.Concat(uiFeatures(), hookFeatures(), hostFeatures(), learnFeatures(), utekeFeatures(), commandFeatures())
	chosen := func(s *site) []feature {
		return slices.DeleteFunc(slices.Clone(features), func(f feature) bool {
			return !f.runsOn(s) || !wanted.MatchString(caseName(s.name, f.name))
		})
	}
	if sites = slices.DeleteFunc(sites, func(s *site) bool { return len(chosen(s)) == 0 }); len(sites) == 0 {
		return errors.New("no case matches; -list names them")
	}
	if list {
		for _, s := range sites {
			for _, f := range chosen(s) {
				fmt.Println(caseName(s.name, f.name))
			}
		}
		return nil
	}

	dir, err := os.MkdirTemp("", "tilik-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{ctx: ctx, dir: dir, results: map[string]result{}}
	if err := b.prepare(); err != nil {
		return err
	}
	var failures []error
	for _, s := range sites {
		failures = append(failures, b.visit(s, chosen(s)))
		if ctx.Err() != nil {
			break
		}
	}
	b.printTargets()
	b.printFigures(sites, features)
	return errors.Join(failures...)
}

func (b *bench) prepare() error {
	sayf("building")
	err := sandbox.Build(b.dir, "tilik", "tilik/cmd/tilik-agent",
		"tilik/bench/embedonly", "tilik/bench/frametime", "tilik/bench/peak")
	if err != nil {
		return err
	}
	if err := minilm.Fetch(b.ctx, minilm.CacheDir(), nil); err != nil {
		return err
	}
	b.model, err = loadRemembered(minilm.New(minilm.CacheDir()), cached("vectors.gob"))
	return err
}

// cached returns the path of a fixture that is too slow to make on every run.
func cached(name string) string { return filepath.Join(filepath.Dir(minilm.CacheDir()), "bench", name) }

// visit sets one site up, measures its features, and takes it down, so that no other server competes with it.
func (b *bench) visit(s *site, features []feature) error {
	sayf("%s: filling", s.name)
	defer s.close()
	if err := s.open(b); err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	var failures []error
	for i := 0; i < len(features) && b.ctx.Err() == nil; i++ {
		f := &features[i]
		name, r := caseName(s.name, f.name), measure(b.ctx, f, s)
		b.results[name] = r
		if r.err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, r.err))
		}
		sayf("%s: %s (%d runs)", name, r.format(f.unit), len(r.figures))
	}
	return errors.Join(failures...)
}
