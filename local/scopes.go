package local

import (
	"database/sql"
	"maps"
	"slices"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// scope is a namespace and a set of projects, as sorted JSON. Cards refer to one by its number.
type scope struct{ namespace, projects string }

// scopeOf returns 0 for a forgotten memory.
func (w *writer) scopeOf(m *memory.Memory) (uint32, error) {
	if m.Forgotten {
		return 0, nil
	}
	projects := m.Projects()
	for i, project := range projects {
		projects[i] = memory.ProjectKey(project)
	}
	slices.Sort(projects)
	key := scope{m.Namespace, jsonList(projects)}
	number := w.scopes[key]
	if number != 0 {
		return number, nil
	}
	err := w.value(&number, "SELECT scope FROM scopes WHERE namespace = ? AND projects = ?", key.namespace, key.projects)
	if err == nil && number == 0 {
		err = w.value(&number, "INSERT INTO scopes (namespace, projects) VALUES (?, ?) RETURNING scope", key.namespace, key.projects)
	}
	w.scopes[key] = number
	return number, err
}

// dropUnusedScopes forgets the names of projects and namespaces that no live memory has.
func (w *writer) dropUnusedScopes() error {
	deck, err := readDeck(w.tx)
	if err != nil {
		return err
	}
	used := map[int64]bool{}
	for _, card := range deck.live() {
		used[int64(card.scope())] = true
	}
	return w.exec("DELETE FROM scopes WHERE scope NOT IN (SELECT value FROM json_each(?))", jsonList(slices.Collect(maps.Keys(used))))
}

// zone is where a memory stands for one query.
type zone uint8

const (
	excluded zone = iota
	inScope
	elsewhere
	zoneCount
)

// readZones returns the zone of each scope, by its number.
func readZones(tx *sql.Tx, query *memory.Query) ([]zone, error) {
	var zones []zone
	project := memory.ProjectKey(query.Project)
	err := sqlitedb.Each(tx, func(rows *sql.Rows) error {
		var number int
		var projects listColumn
		if err := rows.Scan(&number, &projects); err != nil {
			return err
		}
		if zones == nil {
			zones = make([]zone, number+1)
		}
		if !query.Scoped || len(projects) == 0 || slices.Contains(projects, project) {
			zones[number] = inScope
		} else if query.Elsewhere > 0 {
			zones[number] = elsewhere
		}
		return nil
	}, "SELECT scope, projects FROM scopes WHERE ? IN ('', namespace) ORDER BY scope DESC", query.Namespace)
	return zones, err
}
