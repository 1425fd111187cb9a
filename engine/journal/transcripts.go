package journal

import (
	"context"
	"database/sql"

	"tilik/internal/sqlitedb"
)

// Bookmarks maps each transcript that has been read to how far, in the reader's own terms.
func (j *Journal) Bookmarks(ctx context.Context) (map[string]string, error) {
	bookmarks := map[string]string{}
	return bookmarks, j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var path, bookmark string
			err := rows.Scan(&path, &bookmark)
			bookmarks[path] = bookmark
			return err
		}, `SELECT path, bookmark FROM transcripts`)
	})
}

// JudgedTurns returns the fingerprint of every turn that was ever saved or held.
func (j *Journal) JudgedTurns(ctx context.Context) ([]int64, error) {
	return j.db.Select(ctx, sqlitedb.Column[int64], `SELECT fingerprint FROM judged_turns`)
}

// Learn records captures together with the bookmarks that they were read up to, so that a kill loses and repeats nothing.
func (j *Journal) Learn(ctx context.Context, captures []Capture, bookmarks map[string]string) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		for i := range captures {
			if err := insertCapture(tx, &captures[i]); err != nil {
				return err
			}
		}
		for path, bookmark := range bookmarks {
			if _, err := tx.Exec(`INSERT OR REPLACE INTO transcripts VALUES (?, ?)`, path, bookmark); err != nil {
				return err
			}
		}
		return nil
	})
}
