package local

import (
	"database/sql"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"tilik/internal/sqlitedb"
)

// card is all that a scan needs to know of a memory:
//
//	bytes 0-3  its scope, or 0 unless it is live
//	bytes 4-7  how many keywords it has
//	byte  8    1 if it has a vector
//	the rest   the sign of each of that vector's values
//
// Cards are stored by seq, a block of them to a row.
type card []byte

const (
	signsAt       = 9
	cardBytes     = signsAt + signBytes
	cardsPerBlock = 256
	blockBytes    = cardsPerBlock * cardBytes
)

func (c card) scope() uint32         { return binary.LittleEndian.Uint32(c) }
func (c card) setScope(scope uint32) { binary.LittleEndian.PutUint32(c, scope) }
func (c card) terms() int            { return int(binary.LittleEndian.Uint32(c[4:])) }
func (c card) setTerms(terms int)    { binary.LittleEndian.PutUint32(c[4:], uint32(max(terms, 0))) }
func (c card) hasVector() bool       { return c[8] != 0 }
func (c card) signs() *signs         { return (*signs)(c[signsAt:]) }

func (c card) setVector(vector []float32) {
	clear(c[8:])
	if vector != nil {
		c[8] = 1
		c.signs().set(vector)
	}
}

func cardIn(block []byte, seq int64) card {
	return block[seq%cardsPerBlock*cardBytes:][:cardBytes]
}

// deck is every block of cards.
type deck [][]byte

func readDeck(tx *sql.Tx) (deck, error) {
	var all deck
	err := sqlitedb.Each(tx, func(rows *sql.Rows) error {
		var number int
		var block blobColumn
		if err := rows.Scan(&number, &block); err != nil {
			return err
		}
		if number != len(all) || len(block) != blockBytes {
			return sqlitedb.ErrCorrupt
		}
		all = append(all, block)
		return nil
	}, "SELECT block, cards FROM cards ORDER BY block")
	return all, err
}

// blobColumn keeps the slice that the driver made for it, which a []byte would copy once more.
type blobColumn []byte

func (c *blobColumn) Scan(value any) error {
	*c, _ = value.([]byte)
	return nil
}

func (d deck) size() int64 { return int64(len(d)) * cardsPerBlock }

func (d deck) card(seq int64) card { return cardIn(d[seq/cardsPerBlock], seq) }

// live yields the cards of live memories, newest first.
func (d deck) live() iter.Seq2[int64, card] {
	return func(yield func(int64, card) bool) {
		for seq := d.size() - 1; seq >= 0; seq-- {
			if c := d.card(seq); c.scope() != 0 && !yield(seq, c) {
				return
			}
		}
	}
}

// census counts the live memories, and lists those of them that wait for a vector.
func (d deck) census() (total int, waiting []int64) {
	for seq, card := range d.live() {
		total++
		if !card.hasVector() {
			waiting = append(waiting, seq)
		}
	}
	return total, waiting
}

// card returns a memory's card, to be changed in place.
func (w *writer) card(seq int64) (card, error) {
	number := seq / cardsPerBlock
	block, loaded := w.cards[number]
	if !loaded {
		if err := w.value((*blobColumn)(&block), "SELECT cards FROM cards WHERE block = ?", number); err != nil {
			return nil, err
		}
		if block == nil {
			block = make([]byte, blockBytes)
		}
		if len(block) != blockBytes {
			return nil, sqlitedb.ErrCorrupt
		}
		w.cards[number] = block
	}
	return cardIn(block, seq), nil
}

func (w *writer) flushCards() error {
	for _, number := range slices.Sorted(maps.Keys(w.cards)) {
		err := w.exec("INSERT INTO cards VALUES (?, ?) ON CONFLICT DO UPDATE SET cards = excluded.cards", number, w.cards[number])
		if err != nil {
			return err
		}
	}
	return nil
}
