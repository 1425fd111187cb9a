package likeness

import (
	"slices"
	"sync"
)

// Text is an analysed text. It never changes, so many goroutines may compare it.
type Text struct {
	source    string
	tokens    []token // the words that carry meaning, in order
	bag       []term  // their distinct keys, sorted
	finePrint finePrint
}

// key is equal for words that mean the same.
type key uint32

func keyOf(word string) key {
	hash := key(2166136261) // FNV-1a
	for i := range len(word) {
		hash = (hash ^ key(word[i])) * 16777619
	}
	return hash
}

// term is all that a text says with one key.
type term struct {
	key      key
	next     key // of the word after its first use, and that word's frame
	stance   stance
	specific bool // a name, a number or a label
}

type token struct {
	word     string // as written
	sense    *sense // nil if the thesaurus lacks it
	key      key
	frame    key   // the word before it and its article, if that carries no meaning itself
	unit     key   // of a number
	term     int32 // its place in the bag
	sentence int32
	clause   int32 // the place of its clause's first word
	kind     tokenKind
	negated  bool
	unsure   bool // a denial near it may or may not reach it
	listed   bool // it stands beside an "and", an "or" or a comma
	chore    bool // it is what an order is about: the "tests" of "run the tests first"
	subject  bool // it names what the statement is about, rather than what is said of it
	leading  bool // it is in the subject with which the text begins
}

func (t *token) follows(frames ...string) bool {
	return slices.ContainsFunc(frames, func(frame string) bool { return keyOf(frame) == t.frame })
}

// meaning returns a test for whether a token is a form or a synonym of one of the words. Stemming those is the slow part.
func meaning(words ...string) func(token) bool {
	var keys []key
	for _, word := range words {
		keys = append(keys, keyOf(word), keyOf(stem(word)))
	}
	return func(t token) bool { return slices.Contains(keys, t.key) }
}

var isWeightless = sync.OnceValue(func() func(token) bool {
	return meaning("like", "choose", "go", "move", "adopt", "forward", "new", "real", "need", "run",
		"user", "team", "project", "repo", "codebase", "monorepo", "app", "service", "stack")
})

// hasWeight is false for the words that may come with any rule: "the team has now decided".
func (t *token) hasWeight() bool { return !isWeightless()(*t) }

type tokenKind uint8

const (
	plain  tokenKind = iota
	name             // an identifier, a proper noun, or one of a closed set such as weekdays
	number           // with its unit
	label            // tells one thing from its siblings: staging, Windows, the 7 of "shard 7"
)

// Analyse prepares a text for comparing.
func Analyse(text string) *Text {
	pieces := split(text)
	r := reader{thesaurus: theThesaurus(), tokens: make([]token, 0, len(pieces)*2/3), inSubject: true, opening: true}
	for i := 0; i < len(pieces); i++ {
		i += r.read(pieces, i)
	}
	r.endClause()
	return &Text{source: text, tokens: r.tokens, bag: gather(r.tokens), finePrint: readFinePrint(text, pieces)}
}

// gather makes the bag, and tells each token its place there.
func gather(tokens []token) []term {
	order := make([]uint64, len(tokens))
	for i := range tokens {
		order[i] = uint64(tokens[i].key)<<32 | uint64(i)
	}
	slices.Sort(order)
	bag := make([]term, 0, min(len(tokens), 256))
	for _, keyAndPlace := range order {
		place := int(uint32(keyAndPlace))
		t := &tokens[place]
		if len(bag) == 0 || bag[len(bag)-1].key != t.key {
			next := &tokens[min(place+1, len(tokens)-1)]
			bag = append(bag, term{key: t.key, next: next.key + next.frame})
		}
		t.term = int32(len(bag) - 1)
		bag[t.term].stance |= t.stance()
		bag[t.term].specific = bag[t.term].specific || t.kind != plain
	}
	return bag
}
