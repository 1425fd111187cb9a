package transfer

import (
	"cmp"
	"context"

	"tilik/engine"
	"tilik/memory"
)

// CopyReport says what became of each memory that was picked.
type CopyReport struct {
	Report
	Picked   int `json:"picked"`
	Verified int `json:"verified"` // read back the same in every field
	// Differences lists the memories that read back otherwise: the target could not hold something, or they were edited there.
	Differences []Difference `json:"differences"`
}

// Difference names the fields in which a memory and its copy differ.
type Difference struct {
	ID     string   `json:"id"`
	Fields []string `json:"fields"`
}

// Copy imports one store's memories into another, and reads them back. It never changes the source.
// The source's own namespace goes to the target's own, so that recall finds the same memories there.
// So does each project's own bank, whose memories then carry the project's tag.
func Copy(ctx context.Context, from, to *engine.Engine, filter memory.Filter, options Options) (CopyReport, error) {
	if from.Journal.Path() == to.Journal.Path() {
		return CopyReport{}, memory.Errorf(memory.ErrInvalid, "%s and %s are the same store; name another to copy to", from.Settings.Store.Name, to.Settings.Store.Name)
	}
	memories, err := Export(ctx, from, filter)
	if err != nil {
		return CopyReport{}, err
	}
	rows := make([]Row, len(memories))
	for i := range rows {
		rows[i].Memory = memories[i]
		m := &rows[i].Memory
		owner := from.Settings.ProjectOf(m.Namespace)
		if owner != "" && m.Project() == "" {
			m.SetProject(owner)
		}
		if owner != "" || m.Namespace == from.Namespace() {
			m.Namespace = to.Namespace()
		}
	}
	report := CopyReport{Picked: len(rows), Differences: []Difference{}}
	options.Label = "copy {} from " + from.Settings.Store.Name
	if report.Report, err = Import(ctx, to, rows, options); err != nil || options.DryRun {
		return report, err
	}
	err = report.verify(ctx, &plan{engine: to, options: options}, rows)
	return report, err
}

func (r *CopyReport) verify(ctx context.Context, p *plan, rows []Row) error {
	held, err := readStored(ctx, p.engine)
	if err != nil {
		return err
	}
	rooms, err := p.engine.Rooms(ctx)
	if err != nil {
		return err
	}
	rejected := map[string]bool{}
	for _, rejection := range r.Rejected {
		rejected[rejection.ID] = true
	}
	for i := range rows {
		id := rows[i].Memory.ID
		want, err := p.settle(rows[i].Memory)
		if err != nil || rejected[id] {
			continue
		}
		found, _ := held.match(&want)
		if found == nil {
			r.Rejected = append(r.Rejected, Rejection{ID: id, Reason: "the target took it, but does not list it"})
			continue
		}
		if found.Forgotten {
			continue
		}
		got := []memory.Memory{*found}
		rooms.Fill(got)
		want.Metadata = engine.WithCurrentLinks(want.Metadata, held.currentID)
		if fields := differences(&want, &got[0]); fields != nil {
			r.Differences = append(r.Differences, Difference{ID: id, Fields: fields})
		} else {
			r.Verified++
		}
	}
	return nil
}

func differences(want, got *memory.Memory) (fields []string) {
	check := func(field string, same bool) {
		if !same {
			fields = append(fields, field)
		}
	}
	check("text", want.Content == got.Content)
	check("tags", memory.SameSet(want.Tags, got.Tags))
	check("metadata", want.Metadata.Equal(got.Metadata))
	check("namespace", want.Namespace == got.Namespace)
	check("type", want.Type == got.Type)
	check("importance", float32(want.Importance) == float32(got.Importance))
	check("pin", want.Pinned == got.Pinned)
	check("creation date", want.CreatedAt.IsZero() || want.CreatedAt.Unix() == got.CreatedAt.Unix())
	check("author", want.Author == got.Author && cmp.Or(want.AuthorType, got.AuthorType) == got.AuthorType)
	check("source", cmp.Or(want.Source, got.Source) == got.Source)
	check("rooms", memory.SameSet(want.Rooms, got.Rooms))
	return fields
}
