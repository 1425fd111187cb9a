package journal

import (
	"cmp"
	"database/sql"
	"strings"

	"tilik/internal/sqlitedb"
)

// A memory's text also lies in the prompts and turns that it came from, or that repeated it.

// quotes holds the sentences of some texts by their first bytes, so that one pass over a text finds them all.
type quotes map[string][]string

const (
	quoteKey = 8
	// shortestQuote leaves alone the sentences that any text may have.
	shortestQuote = 20
	deletedQuote  = "[deleted]"
)

func (q quotes) add(text string) {
	if text = strings.TrimSpace(text); len(text) >= quoteKey && len(text) < shortestQuote {
		q[text[:quoteKey]] = append(q[text[:quoteKey]], text)
	}
	for line := range strings.Lines(strings.NewReplacer(". ", "\n", "。", "\n").Replace(text)) {
		if line = strings.TrimRight(strings.TrimPrefix(strings.TrimSpace(line), "Asked: "), ".…"); len(line) >= shortestQuote {
			q[line[:quoteKey]] = append(q[line[:quoteKey]], line)
		}
	}
}

// erase returns text without the quotes in it.
func (q quotes) erase(text string) string {
	var kept strings.Builder
	from := 0
	for at := 0; at+quoteKey <= len(text); at++ {
		for _, quote := range q[text[at:at+quoteKey]] {
			if strings.HasPrefix(text[at:], quote) {
				kept.WriteString(text[from:at] + deletedQuote)
				from = at + len(quote)
				at = from - 1
				break
			}
		}
	}
	return kept.String() + text[from:]
}

// purgeQuotes erases every version of the memories from the logged prompts. It drops the skipped captures that quote
// one, and the turn behind any other.
func purgeQuotes(tx *sql.Tx, ids []string) error {
	q := quotes{}
	err := eachText(tx, func(_ int64, text string) { q.add(text) }, `WITH gone AS (SELECT value FROM json_each(?))
		SELECT 0, memory ->> 'content' FROM trash WHERE memory_id IN gone
		UNION SELECT 0, after ->> 'content' FROM changes WHERE memory_id IN gone
		UNION SELECT 0, before ->> 'content' FROM changes WHERE memory_id IN gone`, jsonList(ids))
	if err != nil {
		return err
	}
	var prompts, captures [][]any
	err = cmp.Or(eachText(tx, func(id int64, prompt string) {
		if erased := q.erase(prompt); erased != prompt {
			prompts = append(prompts, []any{erased, id})
		}
	}, `SELECT id, prompt FROM recalls`), eachText(tx, func(id int64, text string) {
		if q.erase(text) != text {
			captures = append(captures, []any{id})
		}
	}, `SELECT id, concat_ws(char(10), capture ->> '$.memory.content', turn ->> '$.user.text', turn ->> '$.assistant.text') FROM captures`))
	if err != nil {
		return err
	}
	same := func(row []any) []any { return row }
	return cmp.Or(
		execEach(tx, `UPDATE recalls SET prompt = ? WHERE id = ?`, prompts, same),
		execEach(tx, `DELETE FROM captures AS c WHERE id = ? AND state = 'skipped' AND `+isOpen, captures, same),
		execEach(tx, `UPDATE captures SET turn = NULL WHERE id = ?`, captures, same),
	)
}

func eachText(tx *sql.Tx, visit func(id int64, text string), query string, args ...any) error {
	return sqlitedb.Each(tx, func(rows *sql.Rows) error {
		var id int64
		var text sql.NullString
		err := rows.Scan(&id, &text)
		visit(id, text.String)
		return err
	}, query, args...)
}
