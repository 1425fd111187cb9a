package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"tilik/internal/sqlitedb"
)

// The recall log keeps this many entries, for this long. It is trimmed once in trimEvery, to spare the prompt.
const (
	RecallsKept    = 10_000
	RecallsKeptFor = 90 * 24 * time.Hour
	trimEvery      = 16
)

// RecallKind says what an entry of the recall log records.
type RecallKind string

// The kinds of entry.
const (
	Recalled  RecallKind = "recall"     // a prompt, and what was injected for it, perhaps nothing
	Briefed   RecallKind = "boot"       // a briefing
	Prompted  RecallKind = "prompt"     // a prompt for which recall did not run
	Compacted RecallKind = "compaction" // the conversation lost what had been injected
)

// Recall is an entry of the recall log.
type Recall struct {
	ID           int64         `json:"id"`
	At           time.Time     `json:"at"`
	Kind         RecallKind    `json:"kind"`
	Agent        string        `json:"agent"`
	Conversation string        `json:"conversation"`
	Project      string        `json:"project"`
	Prompt       string        `json:"prompt"`
	Took         time.Duration `json:"took_ns"`
	Bytes        int           `json:"bytes"` // of the block
	Error        string        `json:"error,omitempty"`
	Injected     []Injection   `json:"injected"`
}

// Injection is a memory as an agent was given it.
type Injection struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// AddRecall appends to the log.
func (j *Journal) AddRecall(ctx context.Context, r Recall) error {
	return j.db.Jot(ctx, func(tx *sql.Tx) error {
		result, err := tx.Exec(`INSERT INTO recalls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			toMillis(r.At), r.Kind, r.Agent, r.Conversation, r.Project, r.Took.Microseconds(), r.Bytes, r.Error, r.Prompt)
		if err != nil {
			return err
		}
		id, _ := result.LastInsertId()
		position := 0
		err = execEach(tx, `INSERT INTO injections VALUES (?, ?, ?, ?)`, r.Injected, func(i Injection) []any {
			position++
			return []any{id, position, i.ID, i.Text}
		})
		if err != nil || id%trimEvery != 0 {
			return err
		}
		_, err = tx.Exec(`DELETE FROM recalls WHERE id < (SELECT id FROM recalls WHERE id > ?1 AND at >= ?2 ORDER BY id LIMIT 1);
			DELETE FROM injections WHERE recall < (SELECT min(id) FROM recalls)`, id-RecallsKept, toMillis(r.At.Add(-RecallsKeptFor)))
		return err
	})
}

// RecallQuery picks entries of the log, newest first. Its zero value picks all.
type RecallQuery struct {
	Kinds    []RecallKind
	Project  string
	MemoryID string // those that injected this memory
	Limit    int
}

// Recalls reads the log.
func (j *Journal) Recalls(ctx context.Context, query RecallQuery) ([]Recall, error) {
	if query.Limit == 0 {
		query.Limit = -1
	}
	return j.db.Select(ctx, scanRecall, `SELECT id, at, kind, agent, conversation, project, took, bytes, error, prompt,
			(SELECT json_group_array(json_object('id', memory_id, 'text', text)) FROM injections WHERE recall = recalls.id)
		FROM recalls WHERE (?1 = 'null' OR kind IN (SELECT value FROM json_each(?1)))
		AND (?2 = '' OR project = ?2 COLLATE NOCASE)
		AND (?3 = '' OR id IN (SELECT recall FROM injections WHERE memory_id = ?3))
		ORDER BY id DESC LIMIT ?4`, jsonList(query.Kinds), query.Project, query.MemoryID, query.Limit)
}

func scanRecall(rows *sql.Rows) (r Recall, err error) {
	var at, took int64
	var injected []byte
	if err = rows.Scan(&r.ID, &at, &r.Kind, &r.Agent, &r.Conversation, &r.Project, &took, &r.Bytes, &r.Error, &r.Prompt, &injected); err != nil {
		return r, err
	}
	r.At, r.Took = fromMillis(at), time.Duration(took)*time.Microsecond
	return r, json.Unmarshal(injected, &r.Injected)
}

// Conversation is what the log knows of one.
type Conversation struct {
	// Recalled and Briefed say whether that has succeeded since the last compaction, and Held is what it injected.
	Recalled, Briefed bool
	Held              []Injection
	// Earlier is what was injected before the last compaction.
	Earlier []Injection
}

// Conversation reads what was injected in a conversation. One without an id has no history.
func (j *Journal) Conversation(ctx context.Context, id string) (c Conversation, err error) {
	err = j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var kind RecallKind
			var memoryID, text sql.NullString
			if err := rows.Scan(&kind, &memoryID, &text); err != nil {
				return err
			}
			if kind == Compacted {
				c = Conversation{Earlier: append(c.Earlier, c.Held...)}
			}
			c.Recalled, c.Briefed = c.Recalled || kind == Recalled, c.Briefed || kind == Briefed
			if memoryID.Valid {
				c.Held = append(c.Held, Injection{ID: memoryID.String, Text: text.String})
			}
			return nil
		}, `SELECT kind, memory_id, text FROM recalls LEFT JOIN injections ON recall = id
			WHERE conversation = ?1 AND ?1 != '' AND error = '' ORDER BY id`, id)
	})
	return c, err
}

// LastPrompt returns a conversation's latest prompt, or "".
func (j *Journal) LastPrompt(ctx context.Context, conversation string) (string, error) {
	prompts, err := j.db.Select(ctx, sqlitedb.Column[string], `SELECT prompt FROM recalls
		WHERE conversation = ?1 AND ?1 != '' AND kind IN (?2, ?3) ORDER BY id DESC LIMIT 1`, conversation, Recalled, Prompted)
	if len(prompts) == 0 {
		return "", err
	}
	return prompts[0], nil
}

// UnansweredPrompt returns the prompt before a conversation's latest, if no turn was judged between the two, or "".
func (j *Journal) UnansweredPrompt(ctx context.Context, conversation string) (string, error) {
	prompts, err := j.db.Select(ctx, sqlitedb.Column[string], `WITH latest AS (
			SELECT id, at, prompt FROM recalls WHERE conversation = ?1 AND ?1 != '' AND kind IN (?2, ?3) ORDER BY id DESC LIMIT 2)
		SELECT earlier.prompt FROM latest earlier JOIN latest later ON later.id > earlier.id
		WHERE NOT EXISTS (SELECT 1 FROM captures WHERE state IN (?4, ?5, ?6, ?7) AND at >= earlier.at AND instr(capture, ?1))`,
		conversation, Recalled, Prompted, Queued, Stored, Held, Skipped)
	if len(prompts) == 0 {
		return "", err
	}
	return prompts[0], nil
}

// InjectionsPerDay counts the injected memories for each date (YYYY-MM-DD) in a time zone.
func (j *Journal) InjectionsPerDay(ctx context.Context, zone *time.Location) (map[string]int, error) {
	days := map[string]int{}
	err := j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var at int64
			var count int
			err := rows.Scan(&at, &count)
			days[fromMillis(at).In(zone).Format(time.DateOnly)] += count
			return err
		}, `SELECT at, count(*) FROM recalls JOIN injections ON recall = id GROUP BY id`)
	})
	return days, err
}
