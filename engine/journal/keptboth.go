package journal

import (
	"context"

	"tilik/internal/sqlitedb"
)

// KeptBoth reports whether prune showed two memories as a conflict, and the user chose to keep both.
func (j *Journal) KeptBoth(ctx context.Context, a, b string) (bool, error) {
	batches, err := j.db.Select(ctx, sqlitedb.Column[int64], `
		SELECT batch FROM dismissals JOIN batches ON id = batch
		WHERE kind = 'conflict' AND memory_id IN (?, ?) AND state != 'undone'
		GROUP BY batch, suggestion HAVING count(DISTINCT memory_id) = 2`, a, b)
	return len(batches) > 0, err
}
