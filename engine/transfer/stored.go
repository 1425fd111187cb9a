package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"tilik/engine"
	"tilik/memory"
)

// stored is what the store held before the import.
type stored struct {
	byID      map[string]*memory.Memory
	byText    map[textKey][]*memory.Memory
	currentID map[string]string
}

type textKey struct{ namespace, content string }

func readStored(ctx context.Context, e *engine.Engine) (*stored, error) {
	s := &stored{byID: map[string]*memory.Memory{}, byText: map[textKey][]*memory.Memory{}}
	index := func(page []memory.Memory) error {
		for i := range page {
			m := &page[i]
			key := textKey{m.Namespace, m.Content}
			s.byID[m.ID], s.byText[key] = m, append(s.byText[key], m)
		}
		return nil
	}
	if err := e.Walk(ctx, memory.PageRequest{}, index); err != nil {
		return nil, err
	}
	trash, err := e.Trash(ctx, func(id string) bool { return s.byID[id] != nil })
	if err != nil {
		return nil, err
	}
	_ = index(trash)
	s.currentID, err = e.Journal.FormerIDs(ctx)
	return s, err
}

// match finds the stored memory that a row stands for. isSame is false for one that only has the same text.
// Each stored memory answers for one row by text, so that a file with two twins imports both.
func (s *stored) match(m *memory.Memory) (known *memory.Memory, isSame bool) {
	if known = s.byID[cmp.Or(s.currentID[m.ID], m.ID)]; known != nil {
		s.take(known)
		// An import that was undone keeps the id in the trash. The row's other id must be the same on every run.
		if known.Forgotten && known.ForgetReason == engine.ReasonUndone && !known.Same(m) {
			m.ID = uuid.NewSHA1(uuid.NameSpaceOID, []byte(m.ID)).String()
			return s.match(m)
		}
		return known, true
	}
	twins := s.byText[textKey{m.Namespace, m.Content}]
	sameMoment := func(twin *memory.Memory) bool { return twin.CreatedAt.Unix() == m.CreatedAt.Unix() }
	for _, fits := range []func(*memory.Memory) bool{
		func(twin *memory.Memory) bool { return memory.SameSet(twin.Tags, m.Tags) },
		func(twin *memory.Memory) bool { return sameMoment(twin) && twin.Project() == m.Project() },
		func(twin *memory.Memory) bool {
			return !twin.Forgotten && (twin.Project() == "") == (m.Project() == "")
		},
	} {
		if i := slices.IndexFunc(twins, fits); i >= 0 {
			known = twins[i]
			s.take(known)
			return known, sameMoment(known) && known.Project() == m.Project()
		}
	}
	return nil, false
}

func (s *stored) take(known *memory.Memory) {
	key := textKey{known.Namespace, known.Content}
	s.byText[key] = slices.DeleteFunc(s.byText[key], func(twin *memory.Memory) bool { return twin == known })
}
