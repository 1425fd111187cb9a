package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"tilik/memory"
)

// Role says how deliberate a change was.
type Role string

// The three roles.
const (
	Person    Role = "person" // in the UI or on the command line
	Agent     Role = "agent"  // through a tool
	Automatic Role = "auto"   // auto-save
)

// Actor is who makes changes.
type Actor struct {
	Name         string `json:"name"` // the host, such as "pi"; empty for the user
	Role         Role   `json:"role"`
	Conversation string `json:"conversation,omitempty"`
}

// State is how far a batch, or one change in it, has come.
type State string

// The states. A change is only ever Pending, Done, Failed or Undone.
const (
	Pending State = "pending" // running, or its process was killed: the store may or may not have it
	Done    State = "done"
	Partial State = "partial" // some changes were made
	Failed  State = "failed"  // none was confirmed
	Undone  State = "undone"
	Refused State = "refused" // an undo had to leave some changes in place
	Final   State = "final"   // it has no undo: a secret was masked, or memories were deleted for good
)

// Batch is one step that can be undone.
type Batch struct {
	ID    int64     `json:"id"`
	At    time.Time `json:"at"`
	Label string    `json:"label"`
	Actor Actor     `json:"actor"`
	Size  int       `json:"size"`
	State State     `json:"state"`
	// TouchedAt is when it last changed the store, by an undo too.
	TouchedAt time.Time `json:"-"`
}

// BatchQuery picks batches, newest first. Its zero value picks all.
type BatchQuery struct {
	ID     int64
	Roles  []Role
	States []State
	Op     memory.Op // has made a change of this kind
	Limit  int
}

// Begin records a batch and all its changes as pending, before the store is asked.
func (j *Journal) Begin(ctx context.Context, batch Batch, changes []memory.Change) (id int64, err error) {
	rows := make([][]any, len(changes))
	for position, change := range changes {
		if rows[position], err = changeColumns(position, change); err != nil {
			return 0, err
		}
	}
	err = j.db.Write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRow(`INSERT INTO batches (at, label, actor, role, conversation, size, state, touched_at)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?1) RETURNING id`,
			toMillis(batch.At), batch.Label, batch.Actor.Name, batch.Actor.Role, batch.Actor.Conversation, len(changes), Pending).Scan(&id)
		if err != nil {
			return err
		}
		return execEach(tx, insertChange, rows, func(row []any) []any { return append(row, id) })
	})
	return id, err
}

// End records how a batch, or its undo, came out.
func (j *Journal) End(ctx context.Context, id int64, state State, now time.Time) error {
	return j.db.Exec(ctx, `UPDATE batches SET state = ?, touched_at = ? WHERE id = ?`, state, toMillis(now), id)
}

// Discard removes a batch of which the store certainly has nothing.
func (j *Journal) Discard(ctx context.Context, id int64) error {
	return j.db.Exec(ctx, `DELETE FROM changes WHERE batch = ?1; DELETE FROM batches WHERE id = ?1`, id)
}

// Batches lists batches, newest first.
func (j *Journal) Batches(ctx context.Context, query BatchQuery) ([]Batch, error) {
	if query.Limit == 0 {
		query.Limit = -1
	}
	return j.db.Select(ctx, scanBatch, `SELECT `+batchColumns+` FROM batches b
		WHERE (?1 = 0 OR id = ?1)
		AND (?2 = 'null' OR role IN (SELECT value FROM json_each(?2)))
		AND (?3 = 'null' OR state IN (SELECT value FROM json_each(?3)))
		AND (?4 = '' OR EXISTS (SELECT 1 FROM changes WHERE batch = b.id AND op = ?4 AND state != 'pending' AND state != 'failed'))
		ORDER BY id DESC LIMIT ?5`, query.ID, jsonList(query.Roles), jsonList(query.States), query.Op, query.Limit)
}

// LastUndone returns the batch of these roles that was undone last, unless one of them has taken a new step since.
func (j *Journal) LastUndone(ctx context.Context, roles []Role) (batch Batch, found bool, err error) {
	const ofRoles = `role IN (SELECT value FROM json_each(?1))`
	batches, err := j.db.Select(ctx, scanBatch, `SELECT `+batchColumns+` FROM batches b WHERE state = 'undone' AND `+ofRoles+`
		AND NOT EXISTS (SELECT 1 FROM batches WHERE id > b.id AND at >= b.touched_at AND state != 'undone' AND `+ofRoles+`)
		ORDER BY touched_at DESC, id LIMIT 1`, jsonList(roles))
	if len(batches) == 0 {
		return Batch{}, false, err
	}
	return batches[0], true, nil
}

const batchColumns = `b.id, b.at, b.label, b.actor, b.role, b.conversation, b.size, b.state, b.touched_at`

func scanBatch(rows *sql.Rows) (Batch, error) { return scanBatchAnd(rows) }

func scanBatchAnd(rows *sql.Rows, more ...any) (Batch, error) {
	var b Batch
	var at, touched int64
	err := rows.Scan(append([]any{&b.ID, &at, &b.Label, &b.Actor.Name, &b.Actor.Role, &b.Actor.Conversation, &b.Size, &b.State, &touched}, more...)...)
	b.At, b.TouchedAt = fromMillis(at), fromMillis(touched)
	return b, err
}

// jsonList passes a list to json_each.
func jsonList[T ~string](values []T) string {
	text, _ := json.Marshal(values)
	return string(text)
}
