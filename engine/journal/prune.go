package journal

import (
	"context"
	"database/sql"
	"encoding/json"
)

// Dismissal says that a memory was part of a prune suggestion that the user turned down.
type Dismissal struct {
	Batch      int64 // whose undo brings the suggestion back
	Suggestion int   // within the batch
	Kind       string
	MemoryID   string
}

// Dismiss records dismissals.
func (j *Journal) Dismiss(ctx context.Context, dismissals []Dismissal) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		return execEach(tx, `INSERT INTO dismissals (batch, suggestion, kind, memory_id) VALUES (?, ?, ?, ?)`, dismissals,
			func(d Dismissal) []any { return []any{d.Batch, d.Suggestion, d.Kind, d.MemoryID} })
	})
}

// Dismissals returns those that have not been undone.
func (j *Journal) Dismissals(ctx context.Context) ([]Dismissal, error) {
	return j.db.Select(ctx, func(rows *sql.Rows) (d Dismissal, err error) {
		err = rows.Scan(&d.Batch, &d.Suggestion, &d.Kind, &d.MemoryID)
		return d, err
	}, `SELECT batch, suggestion, kind, memory_id FROM dismissals JOIN batches ON id = batch WHERE state != 'undone'`)
}

// CachedVector is a text's quantised vector.
type CachedVector struct {
	TextHash int64
	Scale    float32
	Values   []byte
}

// CacheVectors stores vectors.
func (j *Journal) CacheVectors(ctx context.Context, vectors []CachedVector) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		return execEach(tx, `INSERT OR REPLACE INTO vectors (text_hash, scale, vector) VALUES (?, ?, ?)`, vectors,
			func(v CachedVector) []any { return []any{v.TextHash, v.Scale, v.Values} })
	})
}

// CachedVectors returns the vectors that it has of these texts.
func (j *Journal) CachedVectors(ctx context.Context, textHashes []int64) ([]CachedVector, error) {
	wanted, err := json.Marshal(textHashes)
	if err != nil {
		return nil, err
	}
	return j.db.Select(ctx, func(rows *sql.Rows) (v CachedVector, err error) {
		err = rows.Scan(&v.TextHash, &v.Scale, &v.Values)
		return v, err
	}, `SELECT text_hash, scale, vector FROM vectors WHERE text_hash IN (SELECT value FROM json_each(?))`, string(wanted))
}
