package local

import (
	"database/sql"
	"math"
	"slices"
)

// BM25's usual constants.
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// A short prefix starts thousands of keywords, and says little. Only so many rows of them are read.
const prefixRows = 1500

// byKeyword returns the best memories of each zone by BM25, and how many in scope have each term.
func (s *search) byKeyword() (picks []int64, frequencies []int, err error) {
	frequencies = make([]int, len(s.query.Terms))
	if len(s.query.Terms) == 0 && s.query.Prefix == "" {
		return nil, frequencies, nil
	}
	statement, err := s.tx.Prepare("SELECT block, postings FROM postings WHERE term BETWEEN ? AND ? LIMIT +?")
	if err != nil {
		return nil, nil, err
	}
	scores := make([]float32, len(s.zones))
	var list []posting
	for i, term := range s.query.Terms {
		if list, err = readPostings(list[:0], statement, term, term, -1); err != nil {
			return nil, nil, err
		}
		frequencies[i] = s.score(scores, list)
	}
	if prefix := s.query.Prefix; prefix != "" {
		if list, err = readPostings(list[:0], statement, prefix, afterAll(prefix), prefixRows); err != nil {
			return nil, nil, err
		}
		s.score(scores, sumPostings(list))
	}
	top := newRankings(s.query.Limit, s.query.Elsewhere)
	for seq, score := range slices.Backward(scores) {
		if score > 0 {
			top[s.zones[seq]].offer(int64(seq), score)
		}
	}
	return top.seqs(), frequencies, nil
}

func readPostings(list []posting, statement *sql.Stmt, from, to string, limit int) ([]posting, error) {
	rows, err := statement.Query(from, to, limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var block int64
		var data blobColumn
		if err := rows.Scan(&block, &data); err != nil {
			return nil, err
		}
		list = appendPostings(list, block, data)
	}
	return list, rows.Err()
}

// score adds one term's share to scores, and returns how many memories in scope have it.
func (s *search) score(scores []float32, list []posting) int {
	var frequency [zoneCount]int
	for _, p := range list {
		frequency[s.zoneOf(p)]++
	}
	var rarity, meanTerms [zoneCount]float32
	for z, census := range s.census {
		rarity[z] = float32(math.Log(1 + (float64(census.memories-frequency[z])+0.5)/(float64(frequency[z])+0.5)))
		meanTerms[z] = float32(max(census.meanTerms(), 1))
	}
	for _, p := range list {
		if z := s.zoneOf(p); z != excluded {
			count, length := float32(p.count), float32(s.lengths[p.seq])/meanTerms[z]
			scores[p.seq] += rarity[z] * count / (count + saturation*(1-lengthWeight+lengthWeight*length))
		}
	}
	return frequency[inScope]
}

func (s *search) zoneOf(p posting) zone {
	if uint(p.seq) >= uint(len(s.zones)) {
		return excluded
	}
	return s.zones[p.seq]
}
