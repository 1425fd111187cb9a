package search

import (
	"math"
	"slices"
	"strings"

	"tilik/memory"
	"tilik/memory/words"
)

// Keywords are the words of a query. They are safe for concurrent use.
type Keywords struct {
	Terms  []string // distinct
	Typed  []string // each term as it was written
	Prefix string   // a half-typed last word

	places map[string]int // of each term in Terms
	last   int            // the place of the half-typed word
}

// NewKeywords reads at most limit keywords. If typing, the last word also matches the words that it begins.
func NewKeywords(text string, typing bool, limit int) *Keywords {
	k := &Keywords{places: map[string]int{}}
	for _, word := range words.Query(text) {
		if len(k.Terms) < limit {
			k.add(word.Term, text[word.Start:word.End])
		}
	}
	if prefix := words.Unfinished(text); typing && prefix != "" {
		// "the" may become "theme", but after other words it is more likely just "the".
		term := words.Term(prefix)
		if term != "" || len(k.Terms) == 0 || len(prefix) > 2 {
			k.Prefix = prefix
			if term == "" {
				term = prefix
			}
			k.last = k.add(term, prefix)
		}
	}
	return k
}

func (k *Keywords) add(term, typed string) int {
	if _, known := k.places[term]; !known {
		k.places[term] = len(k.Terms)
		k.Terms, k.Typed = append(k.Terms, term), append(k.Typed, typed)
	}
	return k.places[term]
}

// storePrefix is the half-typed word as a store must look for it among stems:
// "migrati" is longer than the stem of "migration".
func (k *Keywords) storePrefix() string {
	const shortest = 3
	length := len(k.Prefix)
	for _, suffix := range [...]string{"ing", "ed", "ies", "ation", "ion", "ment", "ity", "ive", "able", "ency", "encies"} {
		for typed := range len(suffix) + 1 {
			if !strings.HasSuffix(k.Prefix, suffix[:typed]) {
				continue
			}
			stem := words.Term(k.Prefix + suffix[typed:])
			if len(stem) >= shortest && strings.HasPrefix(k.Prefix, stem) {
				length = min(length, len(stem))
			}
		}
	}
	return k.Prefix[:length]
}

// find returns the place in Terms of the keyword that a word of text matches.
func (k *Keywords) find(text string, word words.Word) (place int, found bool) {
	if place, found = k.places[word.Term]; found || k.Prefix == "" || word.Term[0] != k.Prefix[0] {
		return place, found
	}
	return k.last, strings.HasPrefix(words.Fold(text[word.Start:word.End]), k.Prefix)
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Spans returns the parts of a text to highlight, in order and without overlaps.
func (k *Keywords) Spans(text string) []Span {
	var spans []Span
	for word := range words.Scan(text) {
		if _, found := k.find(text, word); !found {
			continue
		}
		if last := len(spans) - 1; last >= 0 && word.Start <= spans[last].End {
			spans[last].End = max(spans[last].End, word.End)
		} else {
			spans = append(spans, Span{word.Start, word.End})
		}
	}
	return spans
}

// Tally is what a memory holds of some keywords.
type Tally struct {
	Found  []Occurrence // in order
	Length int          // all its keywords
}

// Occurrence is a keyword at one place in a memory.
type Occurrence struct {
	Term     int // its place in Terms
	Position int // among the memory's keywords
	InTag    bool
}

// Tally reads a memory's tags and at most maxBytes of its text.
func (k *Keywords) Tally(m *memory.Memory, maxBytes int) Tally {
	var t Tally
	read := func(text string, inTag bool) {
		for word := range words.Scan(text) {
			if place, found := k.find(text, word); found {
				t.Found = append(t.Found, Occurrence{Term: place, Position: t.Length, InTag: inTag})
			}
			t.Length++
		}
	}
	read(m.Content[:min(len(m.Content), maxBytes)], false)
	for _, tag := range m.Tags {
		if _, isProject := memory.TagValue(tag, memory.ProjectPrefix); !isProject && tag != memory.AutoSaveTag {
			read(tag, true)
		}
	}
	return t
}

// Counts returns how often the memory holds each of n terms.
func (t Tally) Counts(n int) []int {
	counts := make([]int, n)
	for _, o := range t.Found {
		counts[o.Term]++
	}
	return counts
}

// Matched returns the query's words that a memory holds, as they were typed.
func (k *Keywords) Matched(t Tally) []string {
	matched := []string{}
	for place, count := range t.Counts(len(k.Terms)) {
		if count > 0 && !slices.Contains(matched, k.Typed[place]) {
			matched = append(matched, k.Typed[place])
		}
	}
	return matched
}

// Survey returns the store's statistics, or for a store that has none, those of the memories at hand.
func (k *Keywords) Survey(known *memory.Corpus, tallies []Tally) memory.Corpus {
	seen := memory.Corpus{Memories: len(tallies), TermFrequency: make([]int, len(k.Terms))}
	for _, t := range tallies {
		seen.MeanTerms += float64(t.Length) / float64(len(tallies))
		for i, o := range t.Found {
			if !slices.ContainsFunc(t.Found[:i], func(earlier Occurrence) bool { return earlier.Term == o.Term }) {
				seen.TermFrequency[o.Term]++
			}
		}
	}
	if known == nil {
		return seen
	}
	for place, frequency := range known.TermFrequency {
		seen.TermFrequency[place] = max(seen.TermFrequency[place], frequency) // the store does not count a prefix
	}
	return memory.Corpus{Memories: max(known.Memories, len(tallies)), MeanTerms: known.MeanTerms, TermFrequency: seen.TermFrequency}
}

// Rarity is BM25's weight for a term that frequency of so many memories hold.
func Rarity(frequency, memories int) float64 {
	return math.Log(1 + (float64(memories-frequency)+0.5)/(float64(frequency)+0.5))
}

// Saturate is BM25's credit for count occurrences in a memory of a length. One in a memory of usual length gives 1.
func Saturate(count, length int, usual float64) float64 {
	const k1, b = 1.2, 0.75
	return float64(count) * (k1 + 1) / (float64(count) + k1*(1-b+b*float64(length)/max(usual, 1)))
}
