//go:build dev

package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"tilik/config"
	"tilik/memory"
)

const (
	utekeRecall     = "uteke itself: default recall with a project tag"
	utekeDuplicates = "uteke itself: duplicate report"
	utekeImport     = "uteke itself: import 500"
)

// utekeFeatures are the same jobs done by uteke alone, with no process to start.
func utekeFeatures() []feature {
	onUteke := func(s *site) bool { return s.kind == config.Uteke && !s.unusual }
	return []feature{
		{name: utekeRecall, on: onUteke, careful: true, start: simply(func(s *site, n int) (float64, error) {
			return s.post("/recall", map[string]any{"query": s.question(n), "limit": 5, "tags": []string{memory.ProjectPrefix + s.project()}})
		})},
		{name: utekeDuplicates, on: onUteke, start: simply(func(s *site, _ int) (float64, error) {
			return s.post("/consolidate", map[string]any{"dry_run": true})
		})},
		{name: utekeImport, on: only(utekeUsual), start: simply(func(s *site, n int) (float64, error) {
			return s.post("/import", map[string]any{"content": s.newRows(n)})
		})},
	}
}

func (s *site) post(path string, body map[string]any) (float64, error) {
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.server+path, strings.NewReader(toJSON(body)))
	if err != nil {
		return 0, err
	}
	request.Close = true // uteke stalls on a reused connection
	return timed(func() error {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answered %s: %.200s", path, response.Status, reply)
		}
		return err
	})
}
