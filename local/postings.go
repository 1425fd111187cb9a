package local

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"tilik/memory"
	"tilik/memory/words"
)

// A row holds one keyword's postings for this many consecutive memories: few rows
// to read for a common word, and a short one to rewrite on a save.
const postingsPerBlock = 4096

type postingsKey struct {
	term  string
	block int64
}

// posting says how often a memory has a keyword or, while a write is under way, how much more often than before.
type posting struct{ seq, count int32 }

// appendPostings decodes a row: for each memory, its distance from the one before and its count.
func appendPostings(list []posting, block int64, data []byte) []posting {
	seq := int32(block * postingsPerBlock)
	for len(data) > 0 {
		gap, n := binary.Uvarint(data)
		count, m := binary.Uvarint(data[max(n, 0):])
		if n <= 0 || m <= 0 {
			break
		}
		seq += int32(gap)
		list, data = append(list, posting{seq, int32(count)}), data[n+m:]
	}
	return list
}

func encodePostings(block int64, list []posting) []byte {
	data := make([]byte, 0, 3*len(list))
	previous := int32(block * postingsPerBlock)
	for _, p := range list {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(p.seq-previous)), uint64(p.count))
		previous = p.seq
	}
	return data
}

// sumPostings sorts a list in place, adds up each memory's counts, and drops those that come to nothing.
func sumPostings(list []posting) []posting {
	slices.SortFunc(list, func(a, b posting) int { return cmp.Compare(a.seq, b.seq) })
	sums := list[:0]
	for _, p := range list {
		if last := len(sums) - 1; last >= 0 && sums[last].seq == p.seq {
			sums[last].count += p.count
		} else {
			sums = append(sums, p)
		}
	}
	return slices.DeleteFunc(sums, func(p posting) bool { return p.count <= 0 })
}

// repost notes how a memory's keywords changed, and returns how many more it has now.
// A forgotten memory keeps its postings: its card leaves it out of every search.
func (w *writer) repost(old, next *row) (growth int) {
	counts := map[string]int32{}
	tally := func(text string, step int32) {
		for word := range words.Scan(text) {
			counts[word.Term] += step
			growth += int(step)
		}
	}
	if old.Content != next.Content {
		tally(old.Content, -1)
		tally(next.Content, 1)
	}
	if !slices.Equal(old.Tags, next.Tags) {
		tally(plainTags(&old.Memory), -1)
		tally(plainTags(&next.Memory), 1)
	}
	for term, count := range counts {
		if count != 0 {
			key := postingsKey{term, next.seq / postingsPerBlock}
			w.postings[key] = append(w.postings[key], posting{int32(next.seq), count})
		}
	}
	return growth
}

// plainTags joins the tags that say what a memory is about, unlike project:shop or auto-save.
func plainTags(m *memory.Memory) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(m.Tags), func(tag string) bool {
		_, isProject := memory.TagValue(tag, memory.ProjectPrefix)
		_, isAlias := memory.TagValue(tag, memory.AliasPrefix)
		return isProject || isAlias || tag == memory.AutoSaveTag
	}), "\n")
}

func (w *writer) flushPostings() error {
	keys := slices.SortedFunc(maps.Keys(w.postings), func(a, b postingsKey) int {
		return cmp.Or(strings.Compare(a.term, b.term), cmp.Compare(a.block, b.block))
	})
	var list []posting
	for _, key := range keys {
		var stored blobColumn
		err := w.value(&stored, "SELECT postings FROM postings WHERE term = ? AND block = ?", key.term, key.block)
		if err != nil {
			return err
		}
		list = sumPostings(append(appendPostings(list[:0], key.block, stored), w.postings[key]...))
		if len(list) == 0 {
			err = w.exec("DELETE FROM postings WHERE term = ? AND block = ?", key.term, key.block)
		} else {
			err = w.exec("INSERT OR REPLACE INTO postings VALUES (?, ?, ?)", key.term, key.block, encodePostings(key.block, list))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
