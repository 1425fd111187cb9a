package minilm

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"math"
)

const vocabularySlots = 1 << 16

// vocabulary finds a word piece's id. It is a hash table over the file's own bytes,
// since filling a Go map would add a fifth to the time of a short-lived process.
type vocabulary struct {
	list   []byte
	starts []uint32 // of each line, and then the end
	slots  []uint16 // id + 1
	seed   maphash.Seed

	unknown, first, last int32
}

func parseVocabulary(list []byte, size int) (*vocabulary, error) {
	list = bytes.TrimPrefix(list, []byte("\ufeff"))
	list = append(bytes.TrimRight(list, "\r\n"), '\n')
	if lines := bytes.Count(list, []byte{'\n'}); lines != size || size >= math.MaxUint16 {
		return nil, fmt.Errorf("%s has %d lines and the model has %d words", vocabularyName, lines, size)
	}
	v := &vocabulary{list: list, starts: make([]uint32, size+1), slots: make([]uint16, vocabularySlots), seed: maphash.MakeSeed()}
	clear(v.slots) // fresh memory that is read before it is written faults twice
	for id := range size {
		start := v.starts[id]
		v.starts[id+1] = start + uint32(bytes.IndexByte(list[start:], '\n')) + 1
		slot := uint16(maphash.Bytes(v.seed, v.piece(int32(id))))
		for v.slots[slot] != 0 {
			slot++
		}
		v.slots[slot] = uint16(id + 1)
	}
	v.unknown, v.first, v.last = v.find([]byte("[UNK]")), v.find([]byte("[CLS]")), v.find([]byte("[SEP]"))
	if min(v.unknown, v.first, v.last) < 0 {
		return nil, fmt.Errorf("%s is not a BERT vocabulary", vocabularyName)
	}
	return v, nil
}

func (v *vocabulary) piece(id int32) []byte {
	line := v.list[v.starts[id] : v.starts[id+1]-1]
	if last := len(line) - 1; last >= 0 && line[last] == '\r' {
		return line[:last]
	}
	return line
}

// find returns -1 for a piece that the model lacks.
func (v *vocabulary) find(piece []byte) int32 {
	for slot := uint16(maphash.Bytes(v.seed, piece)); v.slots[slot] != 0; slot++ {
		if id := int32(v.slots[slot]) - 1; bytes.Equal(v.piece(id), piece) {
			return id
		}
	}
	return -1
}
