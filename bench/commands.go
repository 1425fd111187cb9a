//go:build dev

package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"tilik/bench/corpus"
	"tilik/config"
	"tilik/internal/testenv/sandbox"
)

const (
	commandSearch      = "`search` in a project"
	commandSearchInApp = "that `search` by `tilik`, which links the app"
	commandPrune       = "`prune`"
	commandImport      = "`import` 500"
	commandRetag       = "`tag` 5,000"
	commandUndoRetag   = "`undo` of `tag` 5,000"
	commandForgetMany  = "`forget` 5,000"
	commandUndoForget  = "`undo` of `forget` 5,000"

	importedRows = 500
	batchSize    = 5000
)

// commandFeatures come last, and those that add many memories last of all.
func commandFeatures() []feature {
	var features []feature
	for _, args := range [][]string{{"boot"}, {"status"}, {"doctor"}, {"log"}, {"review"}, {"tags"}, {"projects"}, {"map"}, {"overview"}} {
		features = append(features, feature{name: "`" + args[0] + "`", start: fixed(args...)})
	}
	large := only(embeddedUsual, embeddedLarge)
	one := func(args ...string) arguments {
		return func(s *site, _ int) ([]string, error) {
			ids, err := s.newestIDs()
			return append(slices.Clone(args), ids[0]), err
		}
	}
	many := func(args ...string) arguments {
		return func(s *site, _ int) ([]string, error) {
			return append(slices.Clone(args), "--yes", "before:"+s.shape.Memory(batchSize).CreatedAt.Format("2006-01-02T15:04:05Z")), nil
		}
	}
	return append(features, []feature{
		{name: commandSearch, on: everywhere, careful: true, start: searchBy("tilik-agent")},
		{name: commandSearchInApp, careful: true, start: searchBy("tilik")},
		{name: "`recall`", start: simply(func(s *site, n int) (float64, error) { return s.time("", "recall", "--json", s.question(n)) })},
		{name: "`list`, the newest 50", on: everywhere, start: fixed("list", "--limit", "50")},
		{name: "`list --json`, all", on: everywhere, start: fixed("list", "--json")},
		{name: "`list`, one project", start: fixed("list", "--project", corpus.Project(0))},
		{name: "`export`", start: fixed("export")},
		{name: commandPrune, on: everywhere, careful: true, start: fixed("prune", "--json")},
		{name: "`show`", start: changing(one("show"), nothingToUndo)},
		{name: "`related`", start: changing(one("related"), nothingToUndo)},
		{name: "`history`", start: changing(one("history"), nothingToUndo)},
		{name: "`tag`", start: changing(one("tag", "--add", "marked"), timeChange)},
		{name: "`pin`", start: changing(one("pin"), timeChange)},
		{name: "`forget`", start: changing(one("forget"), timeChange)},
		{name: "`undo` of `forget`", start: changing(one("forget"), timeUndo)},
		{name: "`move`", start: changing(one("move", "--to-project", "elsewhere"), timeChange)},
		{name: "`merge`", start: changing(func(s *site, _ int) ([]string, error) {
			ids, err := s.newestIDs()
			return []string{"merge", ids[0], ids[1]}, err
		}, timeChange)},
		{name: "`connect claude`", on: only(embeddedUsual), start: simply(func(s *site, _ int) (float64, error) {
			took, err := s.time("", "connect", "claude", "--yes")
			_, undone := s.run("", "disconnect", "claude", "--yes")
			return took, cmp.Or(err, undone)
		})},
		{name: "`reflect`", on: only(hindsightReflecting), start: simply(func(s *site, n int) (float64, error) {
			return s.time("", "reflect", s.question(n))
		})},
		{name: "`edit`", on: everywhere, start: changing(func(s *site, n int) ([]string, error) {
			ids, err := s.newestIDs()
			return []string{"edit", ids[0], s.fresh(n)}, err
		}, timeChange)},
		{name: "`save`", on: everywhere, start: simply(func(s *site, n int) (float64, error) { return s.time(s.fresh(n), "save", "-") })},
		{name: "`tags rename`, on 1 in 150", start: changing(func(s *site, _ int) ([]string, error) {
			return []string{"tags", "rename", "--yes", s.shape.Memory(0).Tags[1], "renamed"}, nil
		}, timeChange)},
		{name: commandRetag, on: large, start: changing(many("tag", "--add", "marked"), timeChange)},
		{name: commandUndoRetag, on: large, start: changing(many("tag", "--add", "marked"), timeUndo)},
		{name: commandForgetMany, on: large, start: changing(many("forget"), timeChange)},
		{name: commandUndoForget, on: large, start: changing(many("forget"), timeUndo)},
		{name: "`empty-trash` of one", on: func(s *site) bool { return s.kind != config.Uteke && !s.unusual }, start: simply(emptying)},
		{name: "`copy` 100 to the embedded store", on: func(s *site) bool { return s.kind != config.Local && s.size == 100 }, start: copying},
		{name: commandImport, on: only(embeddedUsual, embeddedLarge, utekeUsual, hindsightUsual), start: simply(func(s *site, n int) (float64, error) {
			return s.time(s.newRows(n), "import", "-")
		})},
	}...)
}

func fixed(args ...string) func(*site) (series, error) {
	return simply(func(s *site, _ int) (float64, error) { return s.time("", args...) })
}

type arguments func(s *site, n int) ([]string, error)

// part says which part of a change and its undo is timed.
type part int

const (
	nothingToUndo part = iota
	timeChange
	timeUndo
)

// changing undoes each change, so that every run finds the same store.
func changing(command arguments, timing part) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) {
		args, err := command(s, n)
		if err != nil {
			return 0, err
		}
		change, err := s.time("", args...)
		if err != nil || timing == nothingToUndo {
			return change, err
		}
		undo, err := s.time("", "undo")
		if timing == timeUndo {
			return undo, err
		}
		return change, err
	})
}

func emptying(s *site, n int) (float64, error) {
	saved, err := s.run(s.fresh(n), "save", "--json", "-")
	id := gjson.Get(saved, "id").Str
	_, forgetErr := s.run("", "forget", id)
	took, emptyErr := s.time("", "empty-trash", "--yes", id)
	return took, cmp.Or(err, forgetErr, emptyErr)
}

// copying starts from an empty target each time.
func copying(s *site) (series, error) {
	return series{run: func(int) (float64, error) {
		fresh := *s
		fresh.home = s.home.With(fmt.Sprint("TILIK_HOME=", s.home.Data(), s.next()))
		return fresh.time("", "copy", s.kind, config.Local, "before:2025-02")
	}}, nil
}

func (s *site) newRows(n int) string { return s.rows(2_000_000+n*importedRows, importedRows) }

func searchBy(program string) func(*site) (series, error) {
	return simply(func(s *site, n int) (float64, error) {
		return timed(func() error {
			_, err := sandbox.Output(s.command(program, "search", "--json", "--limit", "5", "--project", s.project(), s.question(n)), "")
			return err
		})
	})
}
