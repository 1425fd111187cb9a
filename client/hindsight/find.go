package hindsight

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"tilik/client"
	"tilik/memory"
)

// A record is a fact and the memory that it stands for.
type record struct {
	fact   fact
	memory memory.Memory
}

func (r *record) ours() bool { return r.memory.ID != r.fact.ID }

// record also notes where the memory is, since an id does not name its bank.
func (s *Store) record(bank string, f *fact) *record {
	r := &record{fact: *f, memory: f.memory(bank)}
	s.homes.Store(r.memory.ID, bank)
	return r
}

func (s *Store) facts(ctx context.Context, bank string, filter url.Values, offset, limit int) ([]fact, error) {
	var page struct{ Items []fact }
	err := s.read(ctx, bank, "/memories/list?offset="+strconv.Itoa(offset)+"&limit="+strconv.Itoa(limit)+"&"+filter.Encode(), &page)
	return page.Items, err
}

// factsOf lists a document's facts in one state.
func (s *Store) factsOf(ctx context.Context, bank, document, state string) ([]fact, error) {
	if document == "" {
		return nil, nil // as a filter it would match everything
	}
	facts, err := s.facts(ctx, bank, url.Values{"document_id": {document}, "state": {state}}, 0, maxItems)
	return slices.DeleteFunc(facts, func(f fact) bool { return f.Document != document || f.kind() == observation }), err
}

// readFact leaves reply as it is if there is no such fact.
func (s *Store) readFact(ctx context.Context, bank, id string, reply any) error {
	if !isID(id) {
		return nil
	}
	return s.read(ctx, bank, "/memories/"+id, reply)
}

// findIn returns nil if the bank has no such memory. The likeliest place is asked first.
func (s *Store) findIn(ctx context.Context, bank, id string) (*record, error) {
	for _, state := range []string{live, trashed} {
		facts, err := s.factsOf(ctx, bank, id, state)
		if err != nil {
			return nil, err
		}
		if len(facts) > 0 {
			if r := s.record(bank, &facts[0]); r.ours() {
				return r, nil
			}
		}
	}
	var f fact
	if err := s.readFact(ctx, bank, id, &f); err != nil || f.ID != id || f.State == trashed && f.Reason == adopted {
		return nil, err
	}
	return s.record(bank, &f), nil
}

// find looks in the bank where the memory should be, and then in all others. likely may be "".
func (s *Store) find(ctx context.Context, likely, id string) (*record, error) {
	if !isID(id) {
		return nil, client.NotFound(id)
	}
	if home, ok := s.homes.Load(id); likely == "" && ok {
		likely, _ = home.(string)
	} else if likely == "" {
		likely = s.options.Bank
	}
	if likely != "" {
		if r, err := s.findIn(ctx, likely, id); r != nil || err != nil {
			return r, err
		}
	}
	banks, err := s.banks(ctx, "")
	if err != nil {
		return nil, err
	}
	banks = slices.DeleteFunc(banks, func(bank string) bool { return bank == likely })
	found := make([]*record, len(banks))
	err = client.Each(ctx, len(banks), func(i int) (err error) {
		found[i], err = s.findIn(ctx, banks[i], id)
		return err
	})
	if i := slices.IndexFunc(found, func(r *record) bool { return r != nil }); i >= 0 {
		return found[i], nil
	}
	if err == nil {
		err = client.NotFound(id)
	}
	return nil, err
}

// Get implements memory.Store.
func (s *Store) Get(ctx context.Context, id string) (memory.Memory, error) {
	return result(s.find(ctx, "", id))
}

func result(r *record, err error) (memory.Memory, error) {
	if err != nil {
		return memory.Memory{}, err
	}
	return r.memory, nil
}
