package recall

import (
	"cmp"
	"math"
	"slices"
	"time"

	"tilik/engine/likeness"
	"tilik/engine/recall/gate"
	"tilik/engine/search"
	"tilik/memory"
	"tilik/memory/words"
)

// Bar is the relevance from which a memory passes.
const Bar = 0.5

const (
	talliedBytes = 2000 // of each candidate
	openingWords = 5    // that say what a memory is about
	// usualScope is the number of memories for which the gate was fitted. In a smaller store,
	// words are no less rare. In a larger one, the best of the unrelated scores higher, by crowding for each factor of e.
	usualScope = 50
	crowding   = 0.25
)

// The rivals between these places stand for unrelated memories. With too few of them, the
// local model is known to give about localBackground, and no model is taken to give less.
const (
	backgroundFrom  = 3
	backgroundTo    = 19
	enoughRivals    = 9
	localBackground = 0.18
	usualRival      = 0.1 // how far the best of the unrelated leads them
)

// scale weighs the candidates for one prompt.
type scale struct {
	prompt     *prompt
	project    string
	texts      texts
	now        time.Time
	localModel bool
}

// weigh gives each candidate its signals and its relevance.
func (s *scale) weigh(found memory.Candidates) []*Candidate {
	all := make([]*Candidate, 0, len(found.Hits)+len(found.Elsewhere))
	for i, one := range slices.Concat(found.Hits, found.Elsewhere) {
		c := &Candidate{elsewhere: i >= len(found.Hits), tally: s.prompt.keywords.Tally(&one.Memory, talliedBytes)}
		c.Hit = search.Hit{Memory: one.Memory, Similarity: one.Cosine, ByMeaning: one.HasCosine, Matched: s.prompt.keywords.Matched(c.tally)}
		all = append(all, c)
	}
	// Other projects' memories must stand out among all; this project's only among its own.
	var amongAll []float64
	if len(found.Elsewhere) > 0 {
		amongAll = s.scores(all, nil)
	}
	own, answeredElsewhere := all[:len(found.Hits)], false
	for i, c := range all[len(own):] {
		c.Relevance = probability(amongAll[len(own)+i] - elsewhereCost(c))
		answeredElsewhere = answeredElsewhere || c.Relevance >= Bar
	}
	scores, crowd := s.scores(own, found.Corpus), 0.0
	// A chance match here must not hide a sure one there.
	for i := 0; answeredElsewhere && i < len(scores); i++ {
		scores[i] = min(scores[i], amongAll[i])
	}
	if found.Corpus != nil && found.Corpus.Memories > usualScope {
		crowd = crowding * math.Log(float64(found.Corpus.Memories)/usualScope)
	}
	for i, score := range scores {
		own[i].Relevance = probability(score - crowd)
	}
	return all
}

// elsewhereCost is the stricter bar for another project's memory, in log-odds. "How do we deploy?" fits another project's
// answer well and is not answered by it. What does carry over is a known error, whose words the prompt quotes.
func elsewhereCost(c *Candidate) float64 {
	const quotedPairs = 3
	switch {
	case c.Signals[gate.Pairs] >= math.Log1p(quotedPairs):
		return 3
	case c.weighedByMeaning:
		return 11
	}
	return 7
}

func probability(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

func (s *scale) scores(candidates []*Candidate, known *memory.Corpus) []float64 {
	if len(candidates) == 0 {
		return nil
	}
	s.measureWords(candidates, known)
	measured := slices.DeleteFunc(slices.Clone(candidates), func(c *Candidate) bool { return !c.ByMeaning })
	byCosine := s.race(measured, func(c *Candidate) float64 { return c.Similarity })
	background, usable := s.background(byCosine)
	var byWords race
	if !usable || s.localModel && len(measured) < len(candidates) {
		byWords = s.race(candidates, func(c *Candidate) float64 { return math.Log1p(c.wordScore) })
	}
	scores := make([]float64, len(candidates))
	for i, c := range candidates {
		// A server gives no cosine for what is far; the embedded store, for what it has not embedded yet.
		if c.weighedByMeaning = usable && (c.ByMeaning || !s.localModel); c.weighedByMeaning {
			cosine, room := background, max(1-background, 0.01)
			if c.ByMeaning {
				cosine = c.Similarity
			}
			rival := byCosine.rivalOf(c)
			if len(byCosine.rest) < enoughRivals {
				rival = max(rival, background+usualRival*room)
			}
			c.Signals[gate.Lead], c.Signals[gate.Ahead] = (cosine-background)/room, (cosine-rival)/room
			c.Signals[gate.Overlap] = min(c.Signals[gate.Lead], c.Signals[gate.Words])
		} else {
			c.Signals[gate.Lead], c.Signals[gate.Ahead] = 0, math.Log1p(c.wordScore)-byWords.rivalOf(c)
		}
		scores[i] = gate.Score(&c.Signals, c.weighedByMeaning)
	}
	return scores
}

// background returns the cosine of an unrelated memory. An unknown model with hardly any memories gives none.
func (s *scale) background(r race) (cosine float64, usable bool) {
	switch {
	case len(r.rest) >= enoughRivals:
		unrelated := r.rest[backgroundFrom:min(len(r.rest), backgroundTo)]
		for _, one := range unrelated {
			cosine += one / float64(len(unrelated))
		}
		return cosine, true
	case s.localModel:
		return localBackground, len(r.leaders) > 0
	case len(r.rest) == 0:
		return 0, false
	}
	return max(r.rest[len(r.rest)-1], localBackground), true
}

// race is the best candidate and those that are no rivals to it, and the strengths of the rest, highest first.
type race struct {
	leaders []*Candidate
	best    float64
	rest    []float64
}

// race lets neither a copy nor an outdated version of a memory take away its lead.
func (s *scale) race(candidates []*Candidate, strength func(*Candidate) float64) (r race) {
	var winner *Candidate
	for _, c := range slices.SortedStableFunc(slices.Values(candidates), func(a, b *Candidate) int { return cmp.Compare(strength(b), strength(a)) }) {
		switch {
		case len(r.rest) > 0:
			r.rest = append(r.rest, strength(c))
		case c.Memory.Expired(s.now) || c.Memory.SupersededBy() != "":
			r.leaders = append(r.leaders, c)
		case winner == nil:
			winner, r.best, r.leaders = c, strength(c), append(r.leaders, c)
		case s.texts.compare(winner.Memory.Content, c.Memory.Content).Kind != likeness.Distinct:
			r.leaders = append(r.leaders, c)
		default:
			r.rest = append(r.rest, strength(c))
		}
	}
	return r
}

func (r race) rivalOf(c *Candidate) float64 {
	switch {
	case !slices.Contains(r.leaders, c):
		return r.best
	case len(r.rest) > 0:
		return r.rest[0]
	}
	return 0
}

// measureWords sets every signal that needs no cosine.
func (s *scale) measureWords(candidates []*Candidate, known *memory.Corpus) {
	tallies, inProjects := make([]search.Tally, len(candidates)), 0.0
	for i, c := range candidates {
		if tallies[i] = c.tally; c.Memory.Project() != "" {
			inProjects += 1 / float64(len(candidates))
		}
	}
	corpus := s.prompt.keywords.Survey(known, tallies)
	size, name := max(corpus.Memories, usualScope), words.Term(s.project)
	rarities, possible := make([]float64, len(corpus.TermFrequency)), 0.0
	for term, frequency := range corpus.TermFrequency {
		// Every memory of a project is about it, though few say its name.
		if s.prompt.keywords.Terms[term] == name {
			frequency = max(frequency, size/2)
		}
		rarities[term] = search.Rarity(max(frequency, 1), size) / search.Rarity(1, size)
		possible += rarities[term]
	}
	for _, c := range candidates {
		held, everyday := 0.0, 0.0
		c.wordScore = 0
		for term, count := range c.tally.Counts(len(rarities)) {
			if count == 0 {
				continue
			}
			credit := rarities[term] * search.Saturate(count, c.tally.Length, corpus.MeanTerms)
			if gate.IsEveryday(s.prompt.keywords.Terms[term]) {
				everyday += credit
			}
			c.wordScore += credit
			held++
		}
		c.Signals = gate.Signals{
			gate.Base:     1,
			gate.Words:    c.wordScore / math.Sqrt(possible+1),
			gate.Everyday: everyday / math.Sqrt(possible+1),
			gate.Count:    math.Log1p(held),
			gate.Pairs:    math.Log1p(float64(s.sharedPairs(c.tally))),
			gate.Brevity:  1 / float64(len(rarities)),
			gate.Intent:   s.prompt.intent,
		}
		for _, found := range c.tally.Found {
			if found.InTag || found.Position < openingWords {
				c.Signals[gate.Topic] = max(c.Signals[gate.Topic], rarities[found.Term])
			}
		}
		if c.Memory.Project() == "" {
			c.Signals[gate.General] = inProjects
		}
		if !c.ByMeaning {
			c.Similarity = min(c.wordScore/possible, 1)
		}
	}
}

// sharedPairs counts the distinct pairs of keywords that are neighbours in both a memory and the prompt.
func (s *scale) sharedPairs(t search.Tally) int {
	var shared [][2]int
	for i := 1; i < len(t.Found); i++ {
		first, second := t.Found[i-1], t.Found[i]
		pair := [2]int{first.Term, second.Term}
		if second.Position == first.Position+1 && !second.InTag && s.prompt.pairs[pair] && !slices.Contains(shared, pair) {
			shared = append(shared, pair)
		}
	}
	return len(shared)
}
