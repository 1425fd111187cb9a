package journal

import (
	"context"
	"encoding/json"
	"time"

	"tilik/internal/sqlitedb"
)

// Survey is what is known of a namespace that takes too long to list for every briefing.
type Survey struct {
	// Marked holds the ids of the pinned, triggered and expiring memories that belong to no project.
	Marked []string  `json:"marked"`
	Cursor string    `json:"cursor"`   // where the listing goes on
	Whole  bool      `json:"complete"` // it has reached the end at least once
	At     time.Time `json:"at"`
}

// Survey returns the last one of a namespace, with the memories that tilik may have marked since.
func (j *Journal) Survey(ctx context.Context, namespace string) (survey Survey, err error) {
	texts, err := j.db.Select(ctx, sqlitedb.Column[[]byte], `SELECT survey FROM surveys WHERE namespace = ?`, namespace)
	if len(texts) == 0 {
		return survey, err
	}
	if err := json.Unmarshal(texts[0], &survey); err != nil {
		return Survey{}, err
	}
	// An undo brings back the version from before.
	changed, err := j.db.Select(ctx, sqlitedb.Column[string], `SELECT memory_id FROM (
			SELECT memory_id, iif(state = 'undone', before, after) AS version FROM changes WHERE batch IN (SELECT id FROM batches WHERE touched_at >= ?))
		WHERE NOT instr(version, '"project:') AND (version ->> 'pinned' OR instr(version, '"trigger:') OR instr(version, '"expires_at"'))`, toMillis(survey.At))
	survey.Marked = append(survey.Marked, changed...)
	return survey, err
}

// SetSurvey replaces a namespace's survey.
func (j *Journal) SetSurvey(ctx context.Context, namespace string, survey Survey) error {
	text, err := json.Marshal(survey)
	if err != nil {
		return err
	}
	return j.db.Exec(ctx, `INSERT OR REPLACE INTO surveys VALUES (?, ?)`, namespace, string(text))
}
