package local

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"tilik/internal/sqlitedb"
	"tilik/internal/task"
	"tilik/local/minilm"
	"tilik/memory"
)

const defaultLimit = 20

// Candidates implements memory.Store. For each zone it returns the nearest memories and the best by BM25.
func (s *Store) Candidates(ctx context.Context, query memory.Query) (found memory.Candidates, err error) {
	if query.Limit <= 0 {
		query.Limit = defaultLimit
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	embed := task.Start(func() ([]float32, error) { return s.embedder.Embed(ctx, query.Text, 0) })

	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		found, err = (&search{tx: tx, query: &query}).run(embed)
		return err
	})
	return found, err
}

// search is one query on one snapshot.
type search struct {
	tx    *sql.Tx
	query *memory.Query

	deck    deck
	zones   []zone   // by seq
	lengths []uint16 // by seq, in keywords
	census  [zoneCount]census
	cosines map[int64]float32
}

type census struct{ memories, terms, vectors int }

func (c census) meanTerms() float64 { return float64(c.terms) / float64(max(c.memories, 1)) }

// run does all that it can before it waits for the query's vector.
func (s *search) run(embed func() ([]float32, error)) (memory.Candidates, error) {
	if err := s.survey(); err != nil {
		return memory.Candidates{}, err
	}
	matches, frequencies, err := s.byKeyword()
	if err != nil {
		return memory.Candidates{}, err
	}
	rows, err := rowsBySeq(s.tx, matches)
	if err != nil {
		return memory.Candidates{}, err
	}
	scope := s.census[inScope]
	found := memory.Candidates{Corpus: &memory.Corpus{Memories: scope.memories, MeanTerms: scope.meanTerms(), TermFrequency: frequencies}}

	vector, err := embed()
	switch {
	case errors.Is(err, memory.ErrNoModel):
		found.Degraded = keywordsOnly(err)
	case err != nil:
		return memory.Candidates{}, err
	case scope.memories > 0 && scope.vectors == 0:
		found.Degraded = keywordsOnly(errors.New("these memories have no vectors yet; `tilik search` or the app fills them in"))
	default:
		near, err := s.byMeaning(vector, matches)
		if err != nil {
			return memory.Candidates{}, err
		}
		found.Semantic, rows = true, append(rows, near...)
	}
	for i := range rows {
		cosine, known := s.cosines[rows[i].seq]
		candidate := memory.Candidate{Memory: rows[i].Memory, Cosine: float64(cosine), HasCosine: known}
		if s.zones[rows[i].seq] == inScope {
			found.Hits = append(found.Hits, candidate)
		} else {
			found.Elsewhere = append(found.Elsewhere, candidate)
		}
	}
	return found, nil
}

// survey puts each memory in its zone.
func (s *search) survey() error {
	zones, err := readZones(s.tx, s.query)
	if err != nil {
		return err
	}
	if s.deck, err = readDeck(s.tx); err != nil {
		return err
	}
	s.zones, s.lengths = make([]zone, s.deck.size()), make([]uint16, s.deck.size())
	for seq, card := range s.deck.live() {
		if int(card.scope()) >= len(zones) {
			continue
		}
		z := zones[card.scope()]
		s.zones[seq], s.lengths[seq] = z, uint16(min(card.terms(), math.MaxUint16))
		s.census[z].memories++
		s.census[z].terms += card.terms()
		if card.hasVector() {
			s.census[z].vectors++
		}
	}
	return nil
}

// byMeaning returns the nearest memories of each zone but those that are known already, and finds the cosines of both.
func (s *search) byMeaning(query []float32, known []int64) ([]row, error) {
	estimator, likely := newEstimator(query), s.shortlists()
	for seq, card := range s.deck.live() {
		if z := s.zones[seq]; z != excluded && card.hasVector() {
			likely[z].offer(seq, estimator.estimate(card.signs()))
		}
	}

	s.cosines = map[int64]float32{}
	nearest := newRankings(s.query.Limit, s.query.Elsewhere)
	vector := make([]float32, minilm.Dimensions)
	err := sqlitedb.Each(s.tx, func(rows *sql.Rows) error {
		var seq int64
		var stored blobColumn
		if err := rows.Scan(&seq, &stored); err != nil {
			return err
		}
		s.cosines[seq] = min(f32.DotProduct(query, decodeVector(vector, stored)), 1)
		nearest[s.zones[seq]].offer(seq, s.cosines[seq])
		return nil
	}, "SELECT seq, vector FROM vectors WHERE seq IN (SELECT value FROM json_each(?)) ORDER BY seq DESC", jsonList(append(likely.seqs(), known...)))
	if err != nil {
		return nil, err
	}
	slices.Sort(known)
	return rowsBySeq(s.tx, slices.DeleteFunc(nearest.seqs(), func(seq int64) bool {
		_, isKnown := slices.BinarySearch(known, seq)
		return isKnown
	}))
}

// rankings has the best memories of each zone.
type rankings [zoneCount]*best

func newRankings(inside, outside int) rankings {
	return rankings{excluded: newBest(0), inScope: newBest(inside), elsewhere: newBest(outside)}
}

// shortlists are for the best by signs, which are then compared exactly. Signs misjudge a cosine by about 0.04,
// so the more memories there are, the more can overtake a fair match. Elsewhere only a strong one counts.
func (s *search) shortlists() rankings {
	all := len(s.zones)
	return newRankings(4*min(s.query.Limit, all)+24+s.census[inScope].vectors/200, 4*min(s.query.Elsewhere, all)+8)
}

func (r rankings) seqs() []int64 { return append(r[inScope].seqs(), r[elsewhere].seqs()...) }
