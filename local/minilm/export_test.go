package minilm

// Tokenize shows tests the token ids of a model that is Ready.
func (m *Model) Tokenize(text string, limit int) []int32 {
	return m.loaded.vocabulary.tokenize(text, limit)
}
