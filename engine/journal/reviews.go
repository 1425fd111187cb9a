package journal

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// ClaimCaptures notes the id under which each capture's memory is about to be added. A capture counts
// as kept while the journal has that addition as done. It fails if one is no longer waiting.
func (j *Journal) ClaimCaptures(ctx context.Context, memoryIDs map[int64]string) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		for id, memoryID := range memoryIDs {
			err := tx.QueryRow(`UPDATE captures AS c SET memory_id = ? WHERE id = ? AND `+isOpen+` RETURNING id`, memoryID, id).Scan(&id)
			if errors.Is(err, sql.ErrNoRows) {
				return memory.Errorf(memory.ErrChanged, "one of these has been reviewed meanwhile; list them again")
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// RecordReview notes the captures that a batch rejected and the agents' changes that it settled.
// Both hold until that batch is undone.
func (j *Journal) RecordReview(ctx context.Context, batch int64, rejected []int64, settled []Entry) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		err := execEach(tx, `UPDATE captures SET rejected_by = ? WHERE id = ?`, rejected, func(id int64) []any { return []any{batch, id} })
		if err != nil {
			return err
		}
		return execEach(tx, `INSERT OR REPLACE INTO reviewed_changes VALUES (?, ?, ?)`, settled,
			func(entry Entry) []any { return []any{entry.Batch.ID, entry.Position, batch} })
	})
}

// UnreviewedChanges returns agents' edits and deletions since a moment that nobody has looked at, newest first.
func (j *Journal) UnreviewedChanges(ctx context.Context, since time.Time) ([]Entry, error) {
	return j.selectEntries(ctx, `b.id IN (SELECT id FROM batches WHERE touched_at >= ? AND role = 'agent')
		AND c.state = 'done' AND c.op IN ('update', 'forget')
		AND NOT EXISTS (SELECT 1 FROM reviewed_changes r JOIN batches review ON review.id = r.reviewed_by
			WHERE r.batch = c.batch AND r.position = c.position AND review.state != 'undone')
		ORDER BY c.batch DESC`, toMillis(since))
}

// Rejections counts the auto-saves that were forgotten and the held ones that were rejected.
func (j *Journal) Rejections(ctx context.Context) (int, error) {
	counts, err := j.db.Select(ctx, sqlitedb.Column[int], `SELECT (SELECT count(*) FROM tombstones WHERE auto_saved) +
		(SELECT count(*) FROM captures c WHERE state = 'held' AND `+isRejected+`)`)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}
