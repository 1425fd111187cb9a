package minilm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strconv"
	"unsafe"

	"github.com/tidwall/gjson"
)

const (
	heads       = 12
	headWidth   = Dimensions / heads
	hiddenWidth = 4 * Dimensions

	floatBytes     = 4
	maxHeaderBytes = 1 << 20
)

// tensor is a matrix of float32 in the file.
type tensor struct {
	offset        int64
	rows, columns int
}

// affine is a linear layer, or the scale and shift of a layer norm.
type affine struct{ weight, bias tensor }

type layer struct {
	query, key, value, mix, mixNorm affine
	expand, contract, contractNorm  affine
}

// weights says where each tensor of a safetensors file lies.
type weights struct {
	file                       *os.File
	words, positions, segments tensor
	inputNorm                  affine
	layers                     []layer
}

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	header, err := readHeader(file)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	w := &weights{
		file:      file,
		words:     header.matrix("embeddings.word_embeddings.weight", 1, Dimensions),
		positions: header.matrix("embeddings.position_embeddings.weight", MaxTokens, Dimensions),
		segments:  header.matrix("embeddings.token_type_embeddings.weight", 1, Dimensions),
		inputNorm: header.norm("embeddings.LayerNorm"),
	}
	for n := 0; n == 0 || header.has(layerPrefix(n)+"output.dense.weight"); n++ {
		w.layers = append(w.layers, header.layer(layerPrefix(n)))
	}
	if header.problem != nil {
		_ = file.Close()
		return nil, header.problem
	}
	return w, nil
}

// read fills into with a tensor's values from the start of a row on.
// Every platform that tilik builds for is little-endian, as the file is.
func (w *weights) read(into []float32, t tensor, row int) error {
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(into))), len(into)*floatBytes)
	_, err := w.file.ReadAt(raw, t.offset+int64(row*t.columns*floatBytes))
	return err
}

// header looks tensors up by name, and keeps the first problem that it meets.
type header struct {
	entries    map[string]gjson.Result
	start, end int64 // of the data
	problem    error
}

var errCutShort = errors.New(weightsName + " is cut short, or is not a safetensors file")

func readHeader(file *os.File) (*header, error) {
	stat, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var length uint64
	if binary.Read(file, binary.LittleEndian, &length) != nil || length > maxHeaderBytes {
		return nil, errCutShort
	}
	text := make([]byte, length)
	if _, err := file.ReadAt(text, 8); err != nil {
		return nil, errCutShort
	}
	h := &header{entries: gjson.ParseBytes(text).Map(), start: 8 + int64(length), end: stat.Size()}
	for _, entry := range h.entries {
		if entry.Get("data_offsets.1").Int() > h.end-h.start {
			return nil, errCutShort
		}
	}
	return h, nil
}

func layerPrefix(n int) string { return "encoder.layer." + strconv.Itoa(n) + "." }

func (h *header) has(name string) bool { return h.entries[name].Exists() }

// matrix finds a tensor of at least so many rows.
func (h *header) matrix(name string, rows, columns int) tensor {
	entry := h.entries[name]
	from, to := entry.Get("data_offsets.0").Int(), entry.Get("data_offsets.1").Int()
	found := tensor{offset: h.start + from, rows: int(to-from) / floatBytes / columns, columns: columns}
	if h.problem == nil && (entry.Get("dtype").Str != "F32" || from < 0 || found.rows < rows) {
		h.problem = fmt.Errorf("%s is not a float32 BERT model %d wide: see %s", weightsName, Dimensions, name)
	}
	return found
}

func (h *header) linear(name string, outputs, inputs int) affine {
	weight := h.matrix(name+".weight", outputs, inputs)
	if h.problem == nil && weight.rows != outputs {
		h.problem = fmt.Errorf("%s is wider than %d: see %s", weightsName, Dimensions, name)
	}
	return affine{weight: weight, bias: h.matrix(name+".bias", 1, outputs)}
}

func (h *header) norm(name string) affine {
	return affine{weight: h.matrix(name+".weight", 1, Dimensions), bias: h.matrix(name+".bias", 1, Dimensions)}
}

func (h *header) layer(prefix string) layer {
	return layer{
		query:        h.linear(prefix+"attention.self.query", Dimensions, Dimensions),
		key:          h.linear(prefix+"attention.self.key", Dimensions, Dimensions),
		value:        h.linear(prefix+"attention.self.value", Dimensions, Dimensions),
		mix:          h.linear(prefix+"attention.output.dense", Dimensions, Dimensions),
		mixNorm:      h.norm(prefix + "attention.output.LayerNorm"),
		expand:       h.linear(prefix+"intermediate.dense", hiddenWidth, Dimensions),
		contract:     h.linear(prefix+"output.dense", Dimensions, hiddenWidth),
		contractNorm: h.norm(prefix + "output.LayerNorm"),
	}
}
