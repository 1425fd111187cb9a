package prune_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"tilik/engine/prune"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
)

func TestAcceptingAllThatIsCertainKeepsWhatIsTrue(t *testing.T) {
	used := func(m *memory.Memory) { m.RecallCount = 40 }
	human := func(m *memory.Memory) { m.AuthorType = memory.Human }
	expired := func(m *memory.Memory) { m.Metadata = m.Metadata.With(memory.KeyExpiresAt, time.Now().Add(-time.Hour)) }
	for name, plant := range map[string]func(*store) (left []string){
		"an old copy of a memory in use": func(s *store) []string {
			s.plant("old", "Invoices are rounded half-even.", old, human)
			s.plant("used", "Invoices are rounded half-even", used)
			return []string{"old"}
		},
		"an exception that has expired": func(s *store) []string {
			s.plant("lasting", "The API rate limit is 100 requests per minute.")
			s.plant("passing", "The API rate limit is 500 requests per minute.", expired)
			return []string{"lasting"}
		},
		"a value that changed back": func(s *store) []string {
			s.plant("first", "The dev database runs on port 5432.", used)
			s.plant("between", "The dev database runs on port 5433.")
			s.plant("back", "The dev database runs on port 5432.")
			return []string{"back"}
		},
		"a project's exception": func(s *store) []string {
			s.plant("everywhere", "Indent with 4 spaces in Python files.", tagged())
			s.plant("here", "Indent with 2 spaces in Python files.")
			return []string{"everywhere", "here"}
		},
		"two limits": func(s *store) []string {
			s.plant("least", "Passwords must be at least 12 characters long.")
			s.plant("most", "Passwords must be at most 64 characters long.")
			return []string{"least", "most"}
		},
		"a pinned rule and a fuller one": func(s *store) []string {
			s.plant("short", "Never log email addresses.", pinned)
			s.plant("fuller", "Never log email addresses or phone numbers.")
			return []string{"fuller"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := &store{T: t, Engine: enginetest.New(t)}
			left := plant(s)
			s.commit(prune.Accept(prune.Certain(s.scan())))
			live, _ := s.everything()
			assert.ElementsMatch(t, left, names(live))
		})
	}
}

func TestMergingKeepsASentenceWhoseWordsAreAllKnown(t *testing.T) {
	for kept, other := range map[string]string{
		"Deploy on Fridays with the release script.": "Do not deploy with the release script.",
		"Staging:\nport: 5432\nssl: on":              "Production:\nport: 6432\nssl: on",
		"Use pnpm, e.g. for installs.":               "Avoid sudo, e.g. for installs.",
	} {
		both := prune.Suggest(prune.Duplicate, "", &memory.Memory{ID: "a", Content: kept}, &memory.Memory{ID: "b", Content: other})
		assert.Equal(t, kept+"\n\n"+other, prune.Merge([]prune.Suggestion{both}).Changes[0].After.Content)
	}
}
