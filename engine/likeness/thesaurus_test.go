package likeness

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A word whose stem is another's, or is not its start, would silently never count.
func TestEveryWordOfTheThesaurusIsFound(t *testing.T) {
	book := theThesaurus()
	for _, e := range book.entries[1:] {
		first, second, _ := strings.Cut(e.word, "_")
		found := book.word(new(newPiece(first, false)))
		if e.phrase {
			found = book.phrase(new(newPiece(first, false)), new(newPiece(second, false)))
		}
		assert.Same(t, e.sense, found.sense, "%s is taken for %s", e.word, found.word)
	}
}
