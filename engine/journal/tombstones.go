package journal

import (
	"context"
	"database/sql"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"tilik/internal/sqlitedb"
	"tilik/memory"
	"tilik/memory/words"
)

// Signature is the sorted 16-bit hashes of a text's keywords. It tells how many words two
// texts share, but keeps neither their order nor, since many words hash alike, the words.
type Signature []byte

// Sign returns the signature of a text's start.
func Sign(text string) Signature {
	const longest = 2000
	var hashes []uint16
	for word := range words.Scan(text[:min(len(text), longest)]) {
		hashes = append(hashes, uint16(crc32.ChecksumIEEE([]byte(word.Term))))
	}
	slices.Sort(hashes)
	signature := Signature{}
	for _, hash := range slices.Compact(hashes) {
		signature = binary.BigEndian.AppendUint16(signature, hash)
	}
	return signature
}

// Words returns how many distinct keywords the text has.
func (s Signature) Words() int { return len(s) / 2 }

// Hash returns the hash of one of them, in rising order.
func (s Signature) Hash(i int) uint16 { return binary.BigEndian.Uint16(s[2*i:]) }

// Overlap is the share of their keywords that two texts have in common, from 0 to 1.
func (s Signature) Overlap(o Signature) float64 {
	shared := 0
	for i, k := 0, 0; i < s.Words() && k < o.Words(); {
		a, b := s.Hash(i), o.Hash(k)
		if a == b {
			shared++
		}
		if a <= b {
			i++
		}
		if b <= a {
			k++
		}
	}
	return 2 * float64(shared) / float64(max(1, s.Words()+o.Words()))
}

// projectKeys lists a memory's projects between line breaks, or is empty if it has none.
func projectKeys(m *memory.Memory) string {
	if m.Project() == "" {
		return ""
	}
	return "\n" + memory.ProjectKey(strings.Join(m.Projects(), "\n")) + "\n"
}

// updateTombstones marks forgotten memories, and clears the marks of those that are back.
func updateTombstones(tx *sql.Tx, forgotten []memory.Memory, live []string) error {
	if len(live) > 0 {
		if _, err := tx.Exec(`DELETE FROM tombstones WHERE memory_id IN (SELECT value FROM json_each(?))`, jsonList(live)); err != nil {
			return err
		}
	}
	// Taking back one's own save or import passes no judgement on its text.
	unwanted := slices.DeleteFunc(slices.Clone(forgotten), func(m memory.Memory) bool {
		return m.ForgetReason == "undone" && (!m.AutoSaved() || m.Metadata.Get(memory.KeyReviewedAt).Exists())
	})
	return execEach(tx, `INSERT OR REPLACE INTO tombstones VALUES (?, ?, ?, ?)`, unwanted, func(m memory.Memory) []any {
		return []any{m.ID, m.AutoSaved(), projectKeys(&m), []byte(Sign(m.Content))}
	})
}

// A Trace stands for a text that is not in the store, and that a new takeaway should not repeat.
type Trace struct {
	Kind      TraceKind
	MemoryID  string
	Signature Signature
}

// TraceKind says why the text is not in the store.
type TraceKind string

// The three kinds of trace.
const (
	Forgotten TraceKind = "forgotten"
	Rejected  TraceKind = "rejected"
	Waiting   TraceKind = "waiting" // it is held
)

// Traces visits the traces that belong to a project or to none.
func (j *Journal) Traces(ctx context.Context, project string, now time.Time, visit func(Trace)) error {
	const inScope = `(projects = '' OR EXISTS (SELECT 1 FROM json_each(?1) WHERE instr(projects, char(10) || value || char(10))))`
	renames, err := j.renames(ctx)
	if err != nil {
		return err
	}
	return j.db.Read(ctx, func(tx *sql.Tx) error {
		return sqlitedb.Each(tx, func(rows *sql.Rows) error {
			var trace Trace
			err := rows.Scan(&trace.Kind, &trace.MemoryID, (*[]byte)(&trace.Signature))
			visit(trace)
			return err
		}, `SELECT 'forgotten', memory_id, signature FROM tombstones WHERE `+inScope+`
			UNION ALL SELECT iif(`+isRejected+`, 'rejected', 'waiting'), memory_id, signature FROM captures c
			WHERE state = 'held' AND `+inScope+` AND (`+isRejected+` OR at >= ?2 AND NOT `+isKept+`)`,
			jsonList(everyName(project, renames)), toMillis(now.Add(-HeldFor)))
	})
}

// TraceText returns the text behind a trace, or "" if it was deleted for good.
func (j *Journal) TraceText(ctx context.Context, memoryID string) (string, error) {
	texts, err := j.db.Select(ctx, sqlitedb.Column[string], `SELECT memory ->> 'content' FROM trash WHERE memory_id = ?1
		UNION ALL SELECT capture ->> '$.memory.content' FROM captures WHERE memory_id = ?1`, memoryID)
	if len(texts) == 0 {
		return "", err
	}
	return texts[0], nil
}
