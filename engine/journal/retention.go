package journal

import (
	"context"
	"database/sql"
	"time"

	"tilik/internal/sqlitedb"
)

// TranscriptTurn is one finished turn, kept for a store that retains whole conversations.
type TranscriptTurn struct {
	ID                                      int64
	At                                      time.Time
	Conversation, Agent, Namespace, Project string
	Text                                    string // "" once it has expired
	Retained                                bool
}

// AddTranscriptTurn keeps a turn. It also drops the text of conversations that were retained and have been silent since expiry.
func (j *Journal) AddTranscriptTurn(ctx context.Context, t TranscriptTurn, expiry time.Time) error {
	return j.db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE transcript_turns AS old SET state = 'expired', text = '' WHERE state = 'retained' AND at < ?1
			AND NOT EXISTS (SELECT 1 FROM transcript_turns WHERE conversation = old.conversation AND at >= ?1)`, toMillis(expiry))
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO transcript_turns (conversation, at, agent, namespace, project, state, text) VALUES (?, ?, ?, ?, ?, 'waiting', ?)`,
			t.Conversation, toMillis(t.At), t.Agent, t.Namespace, t.Project, t.Text)
		return err
	})
}

// EndTranscript makes a conversation's waiting turns due, however few they are.
func (j *Journal) EndTranscript(ctx context.Context, conversation string) error {
	return j.db.Exec(ctx, `UPDATE transcript_turns SET state = 'due' WHERE conversation = ? AND state = 'waiting'`, conversation)
}

// DueTranscripts names the conversations that have ended, have this many turns waiting, or have been silent since idle.
func (j *Journal) DueTranscripts(ctx context.Context, turns int, idle time.Time) ([]string, error) {
	return j.db.Select(ctx, sqlitedb.Column[string], `SELECT conversation FROM transcript_turns WHERE state IN ('waiting', 'due')
		GROUP BY conversation HAVING max(state = 'due') OR count(*) >= ? OR max(at) < ? ORDER BY max(id) DESC`, turns, toMillis(idle))
}

// Transcript returns a conversation's turns in order.
func (j *Journal) Transcript(ctx context.Context, conversation string) ([]TranscriptTurn, error) {
	return j.db.Select(ctx, func(rows *sql.Rows) (TranscriptTurn, error) {
		t := TranscriptTurn{Conversation: conversation}
		var at int64
		err := rows.Scan(&t.ID, &at, &t.Agent, &t.Namespace, &t.Project, &t.Text, &t.Retained)
		t.At = fromMillis(at)
		return t, err
	}, `SELECT id, at, agent, namespace, project, text, state IN ('retained', 'expired') FROM transcript_turns WHERE conversation = ? ORDER BY id`, conversation)
}

// MarkRetained notes that the store has a conversation's turns up to this one.
func (j *Journal) MarkRetained(ctx context.Context, last *TranscriptTurn) error {
	return j.db.Exec(ctx, `UPDATE transcript_turns SET state = 'retained' WHERE conversation = ? AND id <= ? AND state IN ('waiting', 'due')`,
		last.Conversation, last.ID)
}
