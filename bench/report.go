//go:build dev

package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

func printRow(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func printHead(title string, cells ...string) {
	fmt.Printf("\n## %s\n\n", title)
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func (b *bench) printTargets() {
	fmt.Printf("Measured on %s/%s with %d cores and %s.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	printHead("Targets", "What", "Target", "Measured", "Met")
	for _, t := range targets() {
		if cells, measured := t.judge(b.results); measured {
			printRow(cells...)
		}
	}
}

func (b *bench) printFigures(sites []*site, features []feature) {
	b.printTable("Every feature", slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return s.unusual }), features)
	b.printTable("Unusual stores", slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return !s.unusual }), features)
}

func (b *bench) printTable(title string, sites []*site, features []feature) {
	if len(sites) == 0 {
		return
	}
	head := []string{"Median"}
	for _, s := range sites {
		head = append(head, s.name)
	}
	printHead(title, head...)
	for _, f := range features {
		cells := make([]string, len(sites))
		for i, s := range sites {
			if r, measured := b.results[caseName(s.name, f.name)]; measured {
				cells[i] = r.format(f.unit)
			}
		}
		if slices.Max(cells) != "" {
			printRow(append([]string{f.name}, cells...)...)
		}
	}
}
