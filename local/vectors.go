package local

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"unsafe"

	"github.com/tphakala/simd/f32"

	"tilik/internal/sqlitedb"
	"tilik/local/minilm"
	"tilik/memory"
)

// A unit vector is stored in 16-bit steps, which moves a cosine by about 0.00001.
const (
	vectorSteps = math.MaxInt16
	vectorBytes = 2 * minilm.Dimensions

	// FillVectors commits this many at a time, so that stopping it loses little.
	vectorsPerTransaction = 256
)

// steps views a stored vector. Every platform that tilik builds for is little-endian.
func steps(stored []byte) []int16 {
	return unsafe.Slice((*int16)(unsafe.Pointer(unsafe.SliceData(stored))), len(stored)/2)
}

func decodeVector(into []float32, stored []byte) []float32 {
	f32.Int16ToFloat32Scale(into, steps(stored), 1.0/vectorSteps)
	return into
}

// setVector drops the memory's vector for nil.
func (w *writer) setVector(seq int64, vector []float32) error {
	card, err := w.card(seq)
	if err != nil {
		return err
	}
	card.setVector(vector)
	if vector == nil {
		return w.exec("DELETE FROM vectors WHERE seq = ?", seq)
	}
	stored := make([]byte, vectorBytes)
	f32.Float32ToInt16Scale(steps(stored), vector, vectorSteps)
	return w.exec("INSERT OR REPLACE INTO vectors VALUES (?, ?)", seq, stored)
}

// Vectors implements memory.VectorSource.
func (s *Store) Vectors(ctx context.Context, visit func(id string, vector []float32)) error {
	vector := make([]float32, minilm.Dimensions)
	return s.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var id string
			var stored blobColumn
			if err := rows.Scan(&id, &stored); err != nil {
				return err
			}
			visit(id, decodeVector(vector, stored))
			return nil
		}, "SELECT id, vector FROM vectors CROSS JOIN memories USING (seq) WHERE NOT forgotten")
	})
}

// FillVectors implements memory.VectorSource. It reports nothing if there is nothing to do.
func (s *Store) FillVectors(ctx context.Context, progress memory.Progress) error {
	var waiting []int64
	err := s.db.Read(ctx, func(tx *sql.Tx) error {
		deck, err := readDeck(tx)
		_, waiting = deck.census()
		return err
	})
	if err != nil {
		return err
	}
	done := 0
	for part := range slices.Chunk(waiting, vectorsPerTransaction) {
		err := s.fill(ctx, part, func(more, _ int) { progress.Report(done+more, len(waiting)) })
		if err != nil {
			return err
		}
		done += len(part)
	}
	return nil
}

func (s *Store) fill(ctx context.Context, seqs []int64, progress memory.Progress) error {
	var rows []row
	err := s.db.Read(ctx, func(tx *sql.Tx) (err error) {
		rows, err = rowsBySeq(tx, seqs)
		return err
	})
	if err != nil {
		return err
	}
	texts := make([]string, len(rows))
	for i := range rows {
		texts[i] = rows[i].Content
	}
	vectors, err := s.embedder.EmbedAll(ctx, texts, progress)
	if err != nil {
		return err
	}
	return s.write(ctx, func(w *writer) error {
		for i, r := range rows {
			unchanged := false
			err := w.value(&unchanged, "SELECT content = ? FROM memories WHERE seq = ?", r.Content, r.seq)
			if err == nil && unchanged {
				err = w.setVector(r.seq, vectors[i])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
