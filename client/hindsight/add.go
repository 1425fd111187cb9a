package hindsight

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"tilik/client"
	"tilik/memory"
)

// A batch is retained in one request, which takes the server some seconds.
const (
	batchSize    = 50
	batchTimeout = 2 * time.Minute
)

// complete checks a new memory, and gives it an id that can name a document and a date.
func complete(m *memory.Memory) error {
	if m.ID == "" {
		m.ID = memory.NewID()
	} else if !isID(m.ID) {
		m.ID = uuid.NewSHA1(uuid.Nil, []byte(m.ID)).String()
	}
	if m.CreatedAt.IsZero() {
		m.CreatedAt = time.Now().UTC()
	}
	if err := m.Validate(); err != nil {
		return err
	}
	_, err := bankPath(m.Namespace)
	return err
}

// Add implements memory.Store. The document is named by the memory's id, so a repeat never doubles it.
func (s *Store) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	if err := complete(&m); err != nil {
		return memory.Memory{}, err
	}
	var stored, twin *record
	findTwin := func() (err error) {
		if twins == memory.RefuseTwin {
			twin, err = s.firstWithText(ctx, m.Namespace, m.Content)
		}
		return err
	}
	err := client.All(ctx, findTwin,
		func() error { return s.prepare(ctx, m.Namespace) },
		func() (err error) { stored, err = s.alreadyAdded(ctx, &m); return err })
	switch {
	case err != nil || stored != nil:
		return result(stored, err)
	case twin != nil:
		return memory.Memory{}, &memory.TwinError{Twin: twin.memory}
	}
	if err := s.retain(ctx, s.http, m.Namespace, m); err != nil {
		return memory.Memory{}, err
	}
	// The server keeps equal texts, so of agents that save one at the same moment all but the first withdraw.
	err = client.All(ctx, findTwin, func() (err error) { stored, err = s.confirmNew(ctx, &m); return err })
	if err != nil || twin == nil || twin.memory.ID == m.ID {
		return result(stored, err)
	}
	if err := s.deleteDocument(ctx, m.Namespace, m.ID); err != nil {
		return memory.Memory{}, err
	}
	return memory.Memory{}, &memory.TwinError{Twin: twin.memory}
}

// alreadyAdded returns the memory that has m's id, if there is one.
func (s *Store) alreadyAdded(ctx context.Context, m *memory.Memory) (*record, error) {
	if _, seen := s.homes.Load(m.ID); seen {
		if r, err := s.find(ctx, "", m.ID); !errors.Is(err, memory.ErrNotFound) {
			return r, err
		}
		return nil, nil
	}
	var document struct{ ID string }
	if err := s.read(ctx, m.Namespace, "/documents/"+m.ID, &document); err != nil || document.ID == "" {
		return nil, err
	}
	return s.findIn(ctx, m.Namespace, m.ID)
}

// firstWithText returns the live memory that was the first to be stored with exactly this text.
func (s *Store) firstWithText(ctx context.Context, bank, content string) (*record, error) {
	// Short enough for a proxy's limit on URLs.
	head := fmt.Sprintf("%.400s", factText(content))
	pattern := strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(head)
	var first *record
	for offset := 0; ; offset += maxItems {
		facts, err := s.facts(ctx, bank, url.Values{"q": {pattern}, "time_field": {"created_at"}}, offset, maxItems)
		for i := range facts {
			if !facts[i].hidden() && facts[i].memory(bank).Content == content {
				first = s.record(bank, &facts[i])
			}
		}
		if err != nil || len(facts) < maxItems {
			return first, err
		}
	}
}

// retain writes each memory as its document, replacing what was there.
func (s *Store) retain(ctx context.Context, via *client.Client, bank string, memories ...memory.Memory) error {
	items := make([]item, len(memories))
	for i := range memories {
		var err error
		if items[i], err = itemOf(&memories[i]); err != nil {
			return err
		}
	}
	return s.call(ctx, via, http.MethodPost, bank, "/memories", map[string]any{"items": items}, nil)
}

var errRewritten = errors.New("rewritten")

// confirm reads a retained memory back. A server that does not know our strategy says nothing, and rewrites the text.
func (s *Store) confirm(ctx context.Context, m *memory.Memory) (*record, error) {
	facts, err := s.factsOf(ctx, m.Namespace, m.ID, live)
	if err != nil {
		return nil, err
	}
	if len(facts) == 1 {
		r := s.record(m.Namespace, &facts[0])
		if r.fact.Text == factText(m.Content) {
			return r, nil
		}
		// One fact can be put right. It also differs where another client has edited it.
		if err := s.patchFact(ctx, r, map[string]string{"text": factText(m.Content)}); err != nil {
			return nil, err
		}
		return s.find(ctx, m.Namespace, m.ID)
	}
	s.prepared.Delete(m.Namespace)
	return nil, memory.Errorf(errors.Join(memory.ErrUnavailable, errRewritten),
		"Hindsight made %d facts of one memory, so bank %q is not using the retain strategy %q yet; try again in 30 s, and if that fails allow changes to the bank's config",
		len(facts), m.Namespace, strategy)
}

// confirmNew leaves nothing behind if the server rewrote the memory.
func (s *Store) confirmNew(ctx context.Context, m *memory.Memory) (*record, error) {
	r, err := s.confirm(ctx, m)
	if errors.Is(err, errRewritten) {
		err = errors.Join(err, s.deleteDocument(ctx, m.Namespace, m.ID))
	}
	return r, err
}

// Apply implements memory.Batcher.
func (s *Store) Apply(ctx context.Context, changes []memory.Change) ([]memory.Result, error) {
	return client.Apply(ctx, s, changes, func(ctx context.Context, memories []memory.Memory, results []*memory.Result) error {
		return client.InChunks(memories, results, batchSize, func(memories []memory.Memory, results []*memory.Result) error {
			return s.addChunk(ctx, memories, results)
		})
	})
}

func (s *Store) addChunk(ctx context.Context, memories []memory.Memory, results []*memory.Result) error {
	isNew := make([]bool, len(memories))
	err := client.Each(ctx, len(memories), func(i int) error {
		var stored *record
		err := complete(&memories[i])
		if err == nil {
			stored, err = s.alreadyAdded(ctx, &memories[i])
		}
		if isNew[i] = stored == nil && err == nil; isNew[i] {
			return nil
		}
		m, err := result(stored, err)
		return client.Record(results[i], m, err)
	})
	byBank := map[string][]memory.Memory{}
	for i, m := range memories {
		if isNew[i] {
			byBank[m.Namespace] = append(byBank[m.Namespace], m)
		}
	}
	var refused []string
	for bank, group := range byBank {
		if err == nil {
			err = s.prepare(ctx, bank)
		}
		if err == nil {
			err = s.retain(ctx, s.http.Patient(batchTimeout), bank, group...)
		}
		if errors.Is(err, memory.ErrInvalid) {
			refused, err = append(refused, bank), nil
		}
	}
	if err != nil {
		return err
	}
	return client.Each(ctx, len(memories), func(i int) error {
		if !isNew[i] {
			return nil
		}
		// One bad memory fails its whole request, so those go again one by one.
		if slices.Contains(refused, memories[i].Namespace) {
			m, err := s.Add(ctx, memories[i], memory.KeepTwin)
			return client.Record(results[i], m, err)
		}
		m, err := result(s.confirmNew(ctx, &memories[i]))
		return client.Record(results[i], m, err)
	})
}
