package journal

import (
	"context"
	"database/sql"

	"tilik/internal/sqlitedb"
)

// NextNotice returns one of a server's current notices that has not been shown, or "", and marks it as shown.
// A notice that the server has stopped giving is new again if it comes back.
func (j *Journal) NextNotice(ctx context.Context, current []string) (notice string, err error) {
	err = j.db.Jot(ctx, func(tx *sql.Tx) error {
		list := jsonList(append([]string{}, current...))
		if _, err := tx.Exec(`DELETE FROM notices WHERE text NOT IN (SELECT value FROM json_each(?))`, list); err != nil {
			return err
		}
		fresh, err := sqlitedb.Collect(tx, sqlitedb.Column[string],
			`INSERT INTO notices SELECT value FROM json_each(?) WHERE value NOT IN notices LIMIT 1 RETURNING text`, list)
		if len(fresh) > 0 {
			notice = fresh[0]
		}
		return err
	})
	return notice, err
}
