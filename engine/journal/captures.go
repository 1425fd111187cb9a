package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// CaptureState is where a capture is. Keeping or rejecting one is recorded apart, so that an undo needs no change here.
type CaptureState string

// The four states.
const (
	Queued  CaptureState = "queued" // in the outbox
	Stored  CaptureState = "stored"
	Held    CaptureState = "held"
	Skipped CaptureState = "skipped"
)

// How long captures are kept.
const (
	HeldFor     = 30 * 24 * time.Hour
	SkippedFor  = 7 * 24 * time.Hour
	MostSkipped = 500
)

// Capture is a memory that may yet reach the store, and why it has or has not.
type Capture struct {
	ID       int64        `json:"-"`
	At       time.Time    `json:"-"`
	State    CaptureState `json:"-"`
	Attempts int          `json:"-"`
	Error    string       `json:"-"` // of the last attempt

	Memory  memory.Memory `json:"memory"`
	Actor   Actor         `json:"actor"`
	Reason  string        `json:"reason,omitempty"`
	Repeats string        `json:"repeats,omitempty"` // the id of the memory that it was folded into

	// Turn is where the memory came from, as JSON, and Fingerprint identifies it. Lists leave both out.
	Turn        []byte `json:"-"`
	Fingerprint int64  `json:"-"`
}

// Conditions on a capture c.
const (
	isKept = `(EXISTS (SELECT 1 FROM changes WHERE memory_id = c.memory_id AND op = 'add' AND state = 'done')
		OR EXISTS (SELECT 1 FROM changes WHERE former_id = c.memory_id AND op = 'add' AND state = 'done'))`
	isRejected = `EXISTS (SELECT 1 FROM batches WHERE id = c.rejected_by AND state != 'undone')`
	isOpen     = `NOT ` + isRejected + ` AND NOT ` + isKept
	// storedID follows a capture's memory to the id that a server gave it.
	storedID = `coalesce((SELECT memory_id FROM changes WHERE former_id = c.memory_id), c.memory_id)`
)

// AddCapture records a capture and sets its id. Skipped ones that are too many or too old go.
func (j *Journal) AddCapture(ctx context.Context, c *Capture) error {
	write := j.db.Write
	if c.State == Skipped {
		write = j.db.Jot
	}
	return write(ctx, func(tx *sql.Tx) error {
		if err := insertCapture(tx, c); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM captures AS c WHERE state = 'skipped' AND at <= max(?1,
			coalesce((SELECT at FROM captures WHERE state = 'skipped' ORDER BY at DESC LIMIT 1 OFFSET ?2), 0)) AND id < ?3 AND `+isOpen,
			toMillis(c.At.Add(-SkippedFor)), MostSkipped, c.ID)
		if err != nil || c.State == Skipped {
			return err
		}
		return lapse(tx, c.At)
	})
}

// lapse deletes held captures that nobody looked at, and the turns behind old ones that were rejected.
func lapse(tx *sql.Tx, now time.Time) error {
	_, err := tx.Exec(`UPDATE captures AS c SET state = 'stored' WHERE state IN ('held', 'skipped') AND at < ?1 AND `+isKept+`;
		DELETE FROM captures AS c WHERE state = 'held' AND at < ?1 AND NOT `+isRejected+`;
		UPDATE captures SET turn = NULL WHERE state = 'held' AND at < ?1 AND turn IS NOT NULL`, toMillis(now.Add(-HeldFor)))
	return err
}

func insertCapture(tx *sql.Tx, c *Capture) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if c.Fingerprint != 0 {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO judged_turns VALUES (?)`, c.Fingerprint); err != nil {
			return err
		}
	}
	return tx.QueryRow(`INSERT INTO captures (at, state, memory_id, projects, signature, capture, turn)
		VALUES (?, ?, ?, ?, ?, ?, nullif(?, '')) RETURNING id`,
		toMillis(c.At), c.State, c.Memory.ID, projectKeys(&c.Memory), []byte(Sign(c.Memory.Content)), string(text), string(c.Turn)).Scan(&c.ID)
}

// UpdateCapture writes a capture's state, reason, attempts and memory, whose text must be as it was.
func (j *Journal) UpdateCapture(ctx context.Context, c *Capture) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return j.db.Exec(ctx, `UPDATE captures SET state = ?, attempts = ?, error = ?, memory_id = ?, capture = ? WHERE id = ?`,
		c.State, c.Attempts, c.Error, c.Memory.ID, string(text), c.ID)
}

// DropCapture deletes a capture.
func (j *Journal) DropCapture(ctx context.Context, id int64) error {
	return j.db.Exec(ctx, `DELETE FROM captures WHERE id = ?`, id)
}

// Captures lists those in a state since a moment that were neither kept nor rejected, oldest first. A limit of -1 means all.
func (j *Journal) Captures(ctx context.Context, state CaptureState, since time.Time, limit int) ([]Capture, error) {
	return j.selectCaptures(ctx, `state = ? AND at >= ? AND (state = 'queued' OR `+isOpen+`) ORDER BY at, id LIMIT ?`, state, toMillis(since), limit)
}

// CaptureByID returns a capture, if it is still there.
func (j *Journal) CaptureByID(ctx context.Context, id int64) (Capture, bool, error) {
	found, err := j.selectCaptures(ctx, `id = ?`, id)
	if len(found) == 0 {
		return Capture{}, false, err
	}
	return found[0], true, nil
}

// CapturesOf returns the captures that stored memories came from. Each has its memory's id in the store.
func (j *Journal) CapturesOf(ctx context.Context, ids []string) ([]Capture, error) {
	return j.selectCaptures(ctx, `memory_id IN (SELECT value FROM json_each(?1)
		UNION ALL SELECT former_id FROM changes WHERE memory_id IN (SELECT value FROM json_each(?1)))`, jsonList(ids))
}

func (j *Journal) selectCaptures(ctx context.Context, where string, args ...any) ([]Capture, error) {
	renames, err := j.renames(ctx)
	if err != nil {
		return nil, err
	}
	return j.db.Select(ctx, func(rows *sql.Rows) (c Capture, err error) {
		var at int64
		var id string
		var text []byte
		if err = rows.Scan(&c.ID, &at, &c.State, &c.Attempts, &c.Error, &id, &text); err == nil {
			err = json.Unmarshal(text, &c)
		}
		c.At, c.Memory.ID = fromMillis(at), id
		c.follow(renames)
		return c, err
	}, `SELECT id, at, state, attempts, error, `+storedID+`, capture FROM captures c WHERE `+where, args...)
}

// CaptureTurn returns the turn behind a capture, or nothing if it is gone.
func (j *Journal) CaptureTurn(ctx context.Context, id int64) ([]byte, error) {
	turns, err := j.db.Select(ctx, sqlitedb.Column[[]byte], `SELECT turn FROM captures WHERE id = ?`, id)
	if len(turns) == 0 {
		return nil, err
	}
	return turns[0], nil
}

// WasStored reports whether the journal shows that a queued memory reached the store: as its own
// addition or, if the process died before noting that, as the starting point of a later change.
func (j *Journal) WasStored(ctx context.Context, c *Capture) (bool, error) {
	found, err := j.db.Select(ctx, sqlitedb.Column[int], `SELECT 1 FROM changes
		WHERE batch IN (SELECT id FROM batches WHERE touched_at >= ?1) AND state IN ('done', 'undone')
		AND (memory_id = ?2 OR former_id = ?2 OR before ->> 'content' = ?3 AND before -> 'tags' = ?4) LIMIT 1`,
		toMillis(c.At), c.Memory.ID, c.Memory.Content, jsonList(c.Memory.Tags))
	return len(found) > 0, err
}

// Outbox describes the saves that wait for the store.
type Outbox struct {
	Waiting   int       `json:"waiting"`
	Oldest    time.Time `json:"oldest,omitzero"`
	LastError string    `json:"last_error,omitempty"`
}

// Outbox counts the queued captures.
func (j *Journal) Outbox(ctx context.Context) (outbox Outbox, err error) {
	var oldest int64
	err = j.db.Read(ctx, func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT count(*), coalesce(min(at), 0), coalesce(max(error), '') FROM captures WHERE state = 'queued'`).
			Scan(&outbox.Waiting, &oldest, &outbox.LastError)
	})
	outbox.Oldest = fromMillis(oldest)
	return outbox, err
}
