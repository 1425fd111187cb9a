package sqlitedb

import (
	"context"
	"database/sql"
)

// Each calls visit on every row of a query.
func Each(tx *sql.Tx, visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Collect returns what scan makes of every row of a query.
func Collect[T any](tx *sql.Tx, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := Each(tx, func(rows *sql.Rows) error {
		one, err := scan(rows)
		all = append(all, one)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Select is Collect in a Read of its own.
func (db *DB) Select[T any](ctx context.Context, scan func(*sql.Rows) (T, error), query string, args ...any) (all []T, err error) {
	err = db.Read(ctx, func(tx *sql.Tx) error {
		all, err = Collect(tx, scan, query, args...)
		return err
	})
	return all, err
}

// Column scans a row of one column.
func Column[T any](rows *sql.Rows) (T, error) {
	var value T
	err := rows.Scan(&value)
	return value, err
}
