//go:build dev

package minilm

// Pieces returns the model's input vector for each word piece that it knows. The recall gate is fitted on them.
func (m *Model) Pieces() (map[string][]float32, error) {
	loaded, err := m.load()
	if err != nil {
		return nil, err
	}
	table := loaded.weights.words
	values, pieces := make([]float32, table.rows*Dimensions), map[string][]float32{}
	for id := range table.rows {
		pieces[string(loaded.vocabulary.piece(int32(id)))] = values[id*Dimensions:][:Dimensions]
	}
	return pieces, loaded.weights.read(values, table, 0)
}
