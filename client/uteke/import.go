package uteke

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"tilik/client"
	"tilik/memory"
)

// The server embeds an import under its one lock, so a chunk is kept short enough for prompts to get a turn.
const (
	importChunk   = 32
	importTimeout = 2 * time.Minute
)

// Apply implements memory.Batcher.
func (s *Store) Apply(ctx context.Context, changes []memory.Change) ([]memory.Result, error) {
	return client.Apply(ctx, s, changes, s.addAll)
}

func (s *Store) addAll(ctx context.Context, memories []memory.Memory, results []*memory.Result) error {
	version, err := s.version(ctx)
	if err != nil {
		return err
	}
	return client.InChunks(memories, results, importChunk, func(memories []memory.Memory, results []*memory.Result) error {
		return s.addChunk(ctx, version, memories, results)
	})
}

// addChunk imports the backdated memories together. What the server then skips, and the rest, go one by one.
func (s *Store) addChunk(ctx context.Context, version int, memories []memory.Memory, results []*memory.Result) error {
	saves := make([]*save, len(memories))
	byNamespace := map[string][]*save{}
	for i := range memories {
		v := newSave(memories[i], memory.KeepTwin, version)
		if saves[i] = v; v.backdated() && canStage(version, v.Namespace) && v.Validate() == nil {
			byNamespace[v.Namespace] = append(byNamespace[v.Namespace], v)
		}
	}
	imported := map[string]row{}
	for namespace, group := range byNamespace {
		staging := stagingFor(namespace, memory.NewID())
		rows, err := s.importInto(ctx, staging, group)
		if err == nil && len(rows) > 0 {
			err = s.merge(ctx, staging)
		}
		if err != nil {
			return err
		}
		for id, r := range rows {
			r.Namespace = namespace
			imported[id] = r
		}
	}
	return client.Each(ctx, len(saves), func(i int) error {
		if r, ok := imported[saves[i].key]; ok {
			m, err := s.complete(ctx, saves[i], r)
			return client.Record(results[i], m, err)
		}
		m, err := s.Add(ctx, saves[i].Memory, memory.KeepTwin)
		return client.Record(results[i], m, err)
	})
}

// importInto uses the only route that takes a creation date, and returns the rows by the key of their save.
// The route names no ids and skips near-twins in silence, so the staging namespace is listed afterwards.
func (s *Store) importInto(ctx context.Context, staging string, saves []*save) (map[string]row, error) {
	var lines strings.Builder
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, v := range saves {
		if err := encoder.Encode(v.importLine()); err != nil {
			return nil, memory.Errorf(memory.ErrInvalid, "cannot write memory %s as JSON: %w", memory.ShortID(v.ID), err)
		}
	}
	var reply struct {
		Imported int `json:"imported"`
	}
	patient := Store{http: s.http.Patient(importTimeout)}
	err := patient.write(ctx, http.MethodPost, "/import", map[string]string{"content": lines.String(), "namespace": staging}, &reply)
	if embedderDown(err) {
		err = nil // a single save can do without a vector
	}
	if err != nil {
		return nil, err
	}
	rows, err := s.listing(ctx, staging, "").All()
	if err == nil && len(rows) < reply.Imported {
		// Another reader has finished the move for us.
		rows, err = s.listing(ctx, "", "").All()
	}
	wanted := make(map[string]bool, len(saves))
	for _, v := range saves {
		wanted[v.key] = true
	}
	found := map[string]row{}
	for i := range rows {
		if id := rows[i].sidecar().Save; wanted[id] {
			found[id] = rows[i]
		}
	}
	return found, err
}

func (v *save) importLine() any {
	side := v.sidecar()
	if nativeType(v.Type) != memory.DefaultType || v.Pinned || v.Importance != memory.DefaultImportance {
		side.Pending = pendingOf(&v.Memory)
	}
	r, o := rowOf(&v.Memory, side), v.nativeOrigin()
	return struct {
		Content   string          `json:"content"`
		Tags      []string        `json:"tags"`
		Metadata  memory.Metadata `json:"metadata"`
		CreatedAt time.Time       `json:"created_at"`
		Source    string          `json:"source,omitempty"`
		Author    string          `json:"author,omitempty"`
	}{r.Content, r.Tags, r.Metadata, r.CreatedAt.UTC(), o.Source, o.Author}
}
