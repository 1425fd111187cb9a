package local

import (
	"database/sql"
	"encoding/json"
	"hash/fnv"
	"time"

	"github.com/tidwall/gjson"

	"tilik/internal/sqlitedb"
	"tilik/memory"
)

// row is a memory and its number, by which the indexes know it.
type row struct {
	seq int64
	memory.Memory
}

const (
	// values and scanRow follow the order of fields.
	fields = `forgotten, pinned, namespace, type, importance, tags, rooms, author, author_type, source, source_type,
		created_at, updated_at, recall_count, access_count, last_accessed, forgotten_at, forget_reason, metadata, content`
	fieldMarks = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
	selectRows = "SELECT seq, id, " + fields + " FROM memories "
)

func (r *row) values() []any {
	var rooms any
	if len(r.Rooms) > 0 {
		rooms = jsonList(r.Rooms)
	}
	return []any{
		r.Forgotten, r.Pinned, r.Namespace, r.Type, r.Importance, jsonList(r.Tags), rooms,
		optional(r.Author), optional(r.AuthorType), optional(r.Source), optional(r.SourceType),
		timeValue(r.CreatedAt), timeValue(r.UpdatedAt), r.RecallCount, r.AccessCount, timeValue(r.LastAccessed),
		timeValue(r.ForgottenAt), optional(r.ForgetReason), optional(string(r.Metadata)), r.Content,
	}
}

func scanRow(rows *sql.Rows) (row, error) {
	var r row
	err := rows.Scan(&r.seq, &r.ID,
		&r.Forgotten, &r.Pinned, &r.Namespace, &r.Type, &r.Importance, (*listColumn)(&r.Tags), (*listColumn)(&r.Rooms),
		(*textColumn)(&r.Author), (*textColumn)(&r.AuthorType), (*textColumn)(&r.Source), (*textColumn)(&r.SourceType),
		(*timeColumn)(&r.CreatedAt), (*timeColumn)(&r.UpdatedAt), &r.RecallCount, &r.AccessCount, (*timeColumn)(&r.LastAccessed),
		(*timeColumn)(&r.ForgottenAt), (*textColumn)(&r.ForgetReason), (*textColumn)(&r.Metadata), &r.Content)
	return r, err
}

func scanMemory(rows *sql.Rows) (memory.Memory, error) {
	r, err := scanRow(rows)
	return r.Memory, err
}

func rowsBySeq(tx *sql.Tx, seqs []int64) ([]row, error) {
	return sqlitedb.Collect(tx, scanRow, selectRows+"WHERE seq IN (SELECT value FROM json_each(?))", jsonList(seqs))
}

func (r *row) born() int64 { return r.CreatedAt.UnixMicro() }

func (r *row) marked() bool {
	return !r.Forgotten && (r.Pinned || len(r.TagValues(memory.TriggerPrefix)) > 0 || r.Metadata.Get(memory.KeyExpiresAt).Exists())
}

func digest(content string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(content))
	return int64(hash.Sum64())
}

func jsonList[T string | int64](list []T) string {
	if len(list) == 0 {
		return "[]"
	}
	text, _ := json.Marshal(list) // cannot fail for these types
	return string(text)
}

func optional(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func timeValue(at time.Time) any {
	if at.IsZero() {
		return nil
	}
	return at.UTC().Format(time.RFC3339Nano)
}

// These scanners leave the zero value for NULL.
type (
	textColumn string
	listColumn []string
	timeColumn time.Time
)

func (c *textColumn) Scan(value any) error {
	text, _ := value.(string)
	*c = textColumn(text)
	return nil
}

func (c *listColumn) Scan(value any) error {
	if text, ok := value.(string); ok {
		*c = make([]string, 0, 4)
		gjson.Parse(text).ForEach(func(_, item gjson.Result) bool {
			*c = append(*c, item.Str)
			return true
		})
	}
	return nil
}

func (c *timeColumn) Scan(value any) error {
	if text, ok := value.(string); ok {
		// A year beyond 9999 does not parse, and must not make the whole listing fail.
		at, _ := time.Parse(time.RFC3339Nano, text)
		*c = timeColumn(at)
	}
	return nil
}
