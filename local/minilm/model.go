// Package minilm runs all-MiniLM-L6-v2, or another BERT encoder of its width, in pure Go.
// It reads the stock files as it goes, so a process that embeds one text stays small and starts at once.
package minilm

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"tilik/internal/task"
	"tilik/memory"
)

const (
	// Dimensions is the length of a vector.
	Dimensions = 384
	// MaxTokens is how much of a text the model was made to read.
	MaxTokens = 256

	// A batch shares one reading of the weights, and its activations still fit a core's cache.
	batchTokens = 384

	weightsName    = "model.safetensors"
	vocabularyName = "vocab.txt"
)

// Model is a memory.Embedder. It is safe for concurrent use.
type Model struct {
	dir string

	mu     sync.Mutex
	loaded *files
}

type files struct {
	weights    *weights
	vocabulary *vocabulary
}

// New returns the model in a folder, or one that is switched off for "". It reads nothing yet,
// and looks again on each use for as long as the files are missing.
func New(dir string) *Model { return &Model{dir: dir} }

// Present reports whether a folder holds a whole model.
func Present(dir string) bool {
	loaded, err := open(dir)
	return err == nil && loaded.weights.file.Close() == nil
}

// Ready returns nil if the model can be used, and otherwise the ErrNoModel that Embed would.
func (m *Model) Ready() error {
	_, err := m.load()
	return err
}

// Embed implements memory.Embedder.
func (m *Model) Embed(ctx context.Context, text string, maxTokens int) ([]float32, error) {
	loaded, err := m.load()
	if err != nil {
		return nil, err
	}
	if maxTokens <= 0 || maxTokens > MaxTokens {
		maxTokens = MaxTokens
	}
	tokens := loaded.vocabulary.tokenize(text, maxTokens)
	vectors := make([][]float32, 1)
	encoder := newEncoder(loaded.weights, len(tokens))
	encoder.helper = newEncoder(loaded.weights, 0)
	if err := encoder.encode(ctx, vectors, [][]int32{tokens}); err != nil {
		return nil, m.explain(ctx, err)
	}
	return vectors[0], nil
}

// EmbedAll implements memory.Embedder. Progress is called from one goroutine at a time.
func (m *Model) EmbedAll(ctx context.Context, texts []string, progress memory.Progress) ([][]float32, error) {
	loaded, err := m.load()
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	work := &queue{vocabulary: loaded.vocabulary, texts: texts, progress: progress}
	group, running := task.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), len(texts)) {
		group.Go(func() error {
			encoder := newEncoder(loaded.weights, batchTokens)
			if len(texts) == 1 {
				encoder.helper = newEncoder(loaded.weights, 0)
			}
			for first, batch := work.take(); len(batch) > 0; first, batch = work.take() {
				if err := encoder.encode(running, vectors[first:], batch); err != nil {
					return err
				}
				work.finish(len(batch))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, m.explain(ctx, err)
	}
	return vectors, nil
}

// queue deals consecutive texts out to the cores.
type queue struct {
	vocabulary *vocabulary
	texts      []string
	progress   memory.Progress

	mu         sync.Mutex
	next, done int
}

func (q *queue) take() (first int, batch [][]int32) {
	q.mu.Lock()
	defer q.mu.Unlock()
	first = q.next
	for room := batchTokens; q.next < len(q.texts); q.next++ {
		tokens := q.vocabulary.tokenize(q.texts[q.next], MaxTokens)
		if room -= len(tokens); room < 0 {
			break
		}
		batch = append(batch, tokens)
	}
	return first, batch
}

func (q *queue) finish(texts int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.done += texts
	q.progress.Report(q.done, len(q.texts))
}

func (m *Model) load() (*files, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.loaded == nil {
		loaded, err := open(m.dir)
		if err != nil {
			return nil, err
		}
		m.loaded = loaded
	}
	return m.loaded, nil
}

func (m *Model) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unusable(m.dir, err)
}

func open(dir string) (*files, error) {
	if dir == "" {
		return nil, memory.Errorf(memory.ErrNoModel, "the embedding model is switched off (TILIK_MODEL=off)")
	}
	list, err := os.ReadFile(filepath.Join(dir, vocabularyName))
	if err != nil {
		return nil, unusable(dir, err)
	}
	weights, err := openWeights(filepath.Join(dir, weightsName))
	if err != nil {
		return nil, unusable(dir, err)
	}
	vocabulary, err := parseVocabulary(list, weights.words.rows)
	if err != nil {
		_ = weights.file.Close()
		return nil, unusable(dir, err)
	}
	return &files{weights: weights, vocabulary: vocabulary}, nil
}

func unusable(dir string, cause error) error {
	missing := errors.Is(cause, fs.ErrNotExist)
	switch {
	case dir == CacheDir() && missing:
		return memory.Errorf(memory.ErrNoModel, "the embedding model has not been downloaded yet; `tilik search` or the app fetches it")
	case dir == CacheDir():
		return memory.Errorf(memory.ErrNoModel, "the embedding model in %s is damaged (%w); delete that folder, and tilik downloads it again", dir, cause)
	case missing:
		return memory.Errorf(memory.ErrNoModel, "there is no embedding model in %s; put %s and %s there, or unset TILIK_MODEL", dir, weightsName, vocabularyName)
	default:
		return memory.Errorf(memory.ErrNoModel, "the embedding model in %s is damaged (%w); copy it there again, or unset TILIK_MODEL", dir, cause)
	}
}
