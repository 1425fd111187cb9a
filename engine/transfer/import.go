package transfer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
)

// Options shape an import.
type Options struct {
	Label     string // of the batch; "import {}" if empty
	Namespace string // overrides every row's
	Project   string // for rows that have none
	DryRun    bool
	Progress  memory.Progress
}

// Report says what became of each row.
type Report struct {
	Batch    int64       `json:"batch,omitempty"`
	Imported int         `json:"imported"`
	Merged   int         `json:"merged"`   // the text was there, and took the row's tags
	Existing int         `json:"existing"` // already there, perhaps edited since
	Trashed  int         `json:"trashed"`  // left out because the user forgot them, here or where they came from
	Masked   int         `json:"masked"`   // imported with a secret masked
	Rejected []Rejection `json:"rejected"`
	// Elsewhere counts those imported to a namespace that recall does not read.
	Elsewhere int `json:"elsewhere"`

	// Changes holds what was written, as it reads back.
	Changes []memory.Change `json:"-"`
}

// Import adds rows to the store as one batch. Running it again adds only what is still missing.
func Import(ctx context.Context, e *engine.Engine, rows []Row, options Options) (Report, error) {
	stored, err := readStored(ctx, e)
	if err != nil {
		return Report{}, err
	}
	p := plan{engine: e, options: options, stored: stored, planned: map[string]*Row{}, report: Report{Rejected: []Rejection{}}}
	for i := range rows {
		p.consider(&rows[i])
	}
	if options.DryRun {
		p.count(p.changes)
		return p.report, nil
	}
	outcome, err := e.Commit(ctx, engine.Batch{Label: cmp.Or(options.Label, "import {}"), Changes: p.changes, Progress: options.Progress})
	p.report.Batch, p.report.Changes = outcome.Batch, outcome.Changes
	p.count(outcome.Changes)
	for _, failure := range outcome.Failed {
		p.reject(p.planned[failure.ID], failure.Err)
	}
	if outcome.Left == 0 && len(outcome.Failed) > 0 {
		err = nil // the report names each
	}
	return p.report, errors.Join(err, p.keepCounts(ctx, outcome.Changes), e.MendLinks(context.WithoutCancel(ctx), outcome))
}

type plan struct {
	engine  *engine.Engine
	options Options
	stored  *stored
	changes []memory.Change
	planned map[string]*Row // by the id in its change
	report  Report
}

func (p *plan) consider(row *Row) {
	m, err := p.settle(row.Memory)
	if err != nil {
		p.reject(row, err)
		return
	}
	if earlier := p.planned[m.ID]; earlier != nil {
		if earlier.Memory.Content == row.Memory.Content {
			p.report.Existing++
		} else {
			p.reject(row, errors.New("an earlier row has this id with another text"))
		}
		return
	}
	known, isSame := p.stored.match(&m)
	switch {
	case row.Memory.Forgotten || known != nil && known.Forgotten && known.ForgetReason != engine.ReasonUndone:
		p.report.Trashed++
	case known == nil:
		p.add(row, memory.Change{After: m})
		if m.Content != row.Memory.Content {
			p.report.Masked++
		}
	case known.Forgotten && known.Same(&m):
		p.add(row, engine.Changed(*known, func(k *memory.Memory) { k.Forgotten = false }))
	case known.Forgotten:
		p.add(row, memory.Change{After: m})
	default:
		merge := engine.Changed(*known, func(k *memory.Memory) { fillIn(k, &m) })
		if isSame || merge.After.Same(known) {
			p.report.Existing++
		} else {
			p.add(row, merge)
		}
	}
}

// fillIn gives a stored memory what a row with its text has and it lacks.
func fillIn(stored, row *memory.Memory) {
	stored.AddTags(row.Tags...)
	stored.Pinned = stored.Pinned || row.Pinned
	if stored.Type == memory.DefaultType {
		stored.Type = row.Type
	}
	if stored.Importance == memory.DefaultImportance {
		stored.Importance = row.Importance
	}
	for key, value := range gjson.Parse(string(row.Metadata)).Map() {
		// What makes a row lapse must not end the stored memory.
		if !stored.Metadata.Get(key).Exists() && key != memory.KeyExpiresAt && key != memory.KeySupersededBy {
			stored.Metadata = stored.Metadata.With(key, json.RawMessage(value.Raw))
		}
	}
}

// settle returns the row as it would be stored. A row without an id gets one made from
// what it says, so that a second run knows it even after it has been edited.
func (p *plan) settle(m memory.Memory) (memory.Memory, error) {
	// Hindsight has no default bank, and recall would never read one of that name.
	if m.Namespace == memory.DefaultNamespace && p.engine.Settings.Store.Kind == config.Hindsight {
		m.Namespace = ""
	}
	m.Namespace = cmp.Or(p.options.Namespace, m.Namespace, p.engine.Namespace())
	if m.Project() == "" && p.options.Project != "" {
		m.SetProject(p.options.Project)
	}
	// Other clients may have put anything in a name, and the memory matters more.
	m.Namespace, m.Tags = oneLine(m.Namespace), slices.Clone(m.Tags)
	for i, tag := range m.Tags {
		m.Tags[i] = oneLine(tag)
	}
	m.Tags = slices.DeleteFunc(m.Tags, func(tag string) bool { return strings.TrimSpace(tag) == "" })
	given := m.ID
	prepared, err := p.engine.Prepare([]memory.Change{{After: m}})
	if err != nil {
		return m, err
	}
	m = prepared[0].After
	if given == "" {
		identity := []string{m.Namespace, m.Content, m.CreatedAt.Format(time.RFC3339Nano), string(m.Metadata)}
		m.ID = uuid.NewSHA1(uuid.NameSpaceOID, []byte(strings.Join(append(identity, m.Tags...), "\x00"))).String()
	} else if id, err := uuid.Parse(given); err == nil {
		m.ID = id.String()
	}
	return m, memory.ValidateName("id", m.ID)
}

func oneLine(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return safe.Line(name)
	}
	return name
}

func (p *plan) add(row *Row, change memory.Change) {
	p.changes = append(p.changes, change)
	p.planned[change.After.ID] = row
}

func (p *plan) reject(row *Row, err error) {
	p.report.Rejected = append(p.report.Rejected, Rejection{Line: row.Line, ID: row.Memory.ID, Reason: err.Error()})
}

func (p *plan) count(changes []memory.Change) {
	for i := range changes {
		if changes[i].Op() == memory.OpUpdate {
			p.report.Merged++
			continue
		}
		p.report.Imported++
		if m := &changes[i].After; m.Namespace != p.engine.Settings.NamespaceOf(m.Project()) && p.engine.Settings.ProjectOf(m.Namespace) == "" {
			p.report.Elsewhere++
		}
	}
}

// keepCounts puts imported use counts in the journal, for a store that cannot take them.
func (p *plan) keepCounts(ctx context.Context, made []memory.Change) error {
	if _, ok := p.engine.Store.(memory.Counter); ok || len(made) == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	current, err := p.engine.Journal.FormerIDs(ctx)
	if err != nil {
		return err
	}
	written := map[string]bool{}
	for i := range made {
		written[made[i].After.ID] = made[i].Before == nil
	}
	var uses []journal.Use
	for asked, row := range p.planned {
		if id, m := cmp.Or(current[asked], asked), &row.Memory; written[id] && m.Use() > 0 {
			uses = append(uses, journal.Use{ID: id, Injected: m.RecallCount, Read: m.AccessCount, At: m.LastAccessed})
		}
	}
	return p.engine.Journal.AddUses(ctx, uses)
}
