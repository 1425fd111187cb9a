package likeness

import (
	_ "embed" // the thesaurus
	"slices"
	"strings"
	"sync"
)

//go:embed thesaurus.txt
var thesaurusFile string

// sense is what the thesaurus knows of a word and its synonyms.
type sense struct {
	key  key
	kind tokenKind
	// Rivals exclude each other. Peers do so only for one purpose: a project may use Go and Python, but its backend is written in one.
	rivals, peers families
}

// families holds the numbers of the file's lines on which a word has alternatives, and then zeros.
type families [3]uint16

func (f *families) add(line int) { f[slices.Index(f[:], 0)] = uint16(line) }

func (f *families) meet(other *families) bool {
	return slices.ContainsFunc(f[:], func(line uint16) bool { return line != 0 && slices.Contains(other[:], line) })
}

type entry struct {
	word string // or phrase
	*sense
	next    uint16 // the place of the entry before it with the same first letters, or 0
	denies  bool
	anyForm bool
	phrase  bool
}

// thesaurus chains its entries by their first two letters, and stems one only when a word may match it.
// Stemming them all into a map would cost every hook a millisecond.
type thesaurus struct {
	entries []entry
	chains  [1 << 10]uint16
}

func (t *thesaurus) chain(word string) *uint16 {
	if len(word) < 2 {
		return &t.chains[0]
	}
	return &t.chains[int(word[0]&31)<<5|int(word[1]&31)] // of either case
}

var theThesaurus = sync.OnceValue(func() *thesaurus {
	t := &thesaurus{entries: make([]entry, 1, len(thesaurusFile)/6)}
	section, number := "", 0
	for line := range strings.Lines(thesaurusFile) {
		switch number++; line[0] {
		case '#':
		case '[':
			section = strings.Trim(line, "[]\r\n")
		default:
			for group := range strings.FieldsSeq(line) {
				t.add(section, number, group)
			}
		}
	}
	return t
})

func (t *thesaurus) add(section string, line int, group string) {
	kind := name
	switch section {
	case "synonyms", "opposites":
		kind = plain
	case "settings":
		kind = label
	}
	var shared *sense
	for word := range strings.SplitSeq(group, "=") {
		var e entry
		word, e.denies = strings.CutPrefix(word, "!")
		word, quoted := strings.CutPrefix(word, "'")
		e.word, e.anyForm, e.phrase = word, kind == plain && !quoted, strings.IndexByte(word, '_') > 0
		if shared == nil {
			if shared = t.find(e.word, func(known *entry) bool { return known.word == e.word }).sense; shared != nil {
				continue
			}
			shared = &sense{key: keyOf(strings.ToLower(e.word)), kind: kind}
		}
		chain := t.chain(e.word)
		e.sense, e.next, *chain = shared, *chain, uint16(len(t.entries))
		t.entries = append(t.entries, e)
	}
	switch section {
	case "opposites", "rivals":
		shared.rivals.add(line)
	case "peers":
		shared.peers.add(line)
	}
}

// find returns the earliest entry that begins as word does and matches, or an empty one.
func (t *thesaurus) find(word string, matches func(*entry) bool) *entry {
	found := &t.entries[0]
	for place := *t.chain(word); place != 0; place = t.entries[place].next {
		if matches(&t.entries[place]) {
			found = &t.entries[place]
		}
	}
	return found
}

func (t *thesaurus) word(p *piece) *entry {
	if found := t.find(p.word, func(e *entry) bool { return !e.anyForm && (e.word == p.folded || e.word == p.word) }); found.sense != nil || p.code {
		return found // `make check` is not `make verify`
	}
	return t.find(p.word, func(e *entry) bool { return e.anyForm && !e.phrase && isFormOf(e.word, p) })
}

// phrase finds the entry of two words together.
func (t *thesaurus) phrase(first, second *piece) *entry {
	return t.find(first.word, func(e *entry) bool {
		if !e.phrase {
			return false
		}
		x, y, _ := strings.Cut(e.word, "_")
		return isFormOf(x, first) && isFormOf(y, second)
	})
}

// isFormOf relies on a stem being the start of its word, but for the last letter.
func isFormOf(word string, p *piece) bool {
	return p.stem != "" && strings.HasPrefix(word, p.stem[:len(p.stem)-1]) && stem(word) == p.stem
}

// areRivals reports whether two words exclude each other, by the thesaurus or as "safe" and "unsafe" do.
func areRivals(x, y *token) bool {
	if x.sense != nil && y.sense != nil && x.sense.rivals.meet(&y.sense.rivals) {
		return true
	}
	short, long := x.word, y.word
	if len(short) > len(long) {
		short, long = long, short
	}
	if prefix := len(long) - len(short); len(short) > 3 && strings.EqualFold(long[prefix:], short) {
		return slices.Contains([]string{"un", "non", "in", "im", "dis", "de", "a"}, strings.ToLower(long[:prefix]))
	}
	return false
}

func arePeers(x, y *token) bool {
	return x.sense != nil && y.sense != nil && x.sense.peers.meet(&y.sense.peers)
}
