package memory

import "context"

// The interfaces here are optional: the engine asks a store for them by type assertion.

// Batcher is a store that makes many changes faster together than one by one.
type Batcher interface {
	// Apply makes each change as the function Apply would, and returns one result for each.
	// An error means that the store failed as a whole; the results that it did reach come with it.
	Apply(ctx context.Context, changes []Change) ([]Result, error)
}

// Finder is a store that finds memories by the tail of their id without a full listing.
type Finder interface {
	// FindByTail includes the trash.
	FindByTail(ctx context.Context, tail string) ([]Memory, error)
}

// Watcher is a store that can say exactly what changed.
type Watcher interface {
	// Changes returns what was written after a revision. A negative one asks only for the current revision.
	Changes(ctx context.Context, since int64) (Delta, error)
}

// Delta is what changed between two revisions.
type Delta struct {
	Revision int64
	Written  []Memory // added, edited, counted, forgotten or restored
	Purged   []string
}

// Usage is a way in which an agent uses a memory.
type Usage string

// The two counted uses.
const (
	Injected Usage = "injected" // raises RecallCount
	Read     Usage = "read"     // raises AccessCount
)

// Counter is a store that keeps both use counts itself, cheaply enough for a prompt to wait on.
// For any other store they live in the journal.
type Counter interface {
	Count(ctx context.Context, usage Usage, ids []string) error
}

// Toucher is a server that retires memories that look unused, and so must hear of real injections.
type Toucher interface {
	// Touch raises the server's recall count of this memory, and no other's, by one.
	Touch(ctx context.Context, m Memory) error
}

// Purger is a store whose trash can be emptied for good.
type Purger interface {
	// Purge deletes forgotten memories. Live ones are left alone.
	Purge(ctx context.Context, ids []string) error
}

// VectorSource is a store that holds the vectors of the local Embedder.
type VectorSource interface {
	// Vectors visits each live memory that has one. The slice is reused between calls.
	Vectors(ctx context.Context, visit func(id string, vector []float32)) error
	// FillVectors embeds the memories that were saved while the model was missing.
	FillVectors(ctx context.Context, progress Progress) error
}

// RoomKeeper is a store with rooms. Its Update also writes a difference in Memory.Rooms.
type RoomKeeper interface {
	// Rooms maps each room to the ids of its memories, since a server's listing does not fill Memory.Rooms.
	Rooms(ctx context.Context) (map[string][]string, error)
}

// Linker is a store that keeps its own links between memories.
type Linker interface {
	Links(ctx context.Context, id string) ([]Link, error)
}

// Link leads from a memory to another.
type Link struct {
	ID   string `json:"id"`
	Kind string `json:"kind"` // as the store names it, such as similar_to or supersedes
}

// Reflector is a store that answers a question from its memories with a language model.
type Reflector interface {
	Reflect(ctx context.Context, query Query) (Reflection, error)
}

// Reflection is an answer and the memories that it rests on.
type Reflection struct {
	Answer  string   `json:"answer"`
	BasedOn []Memory `json:"based_on"`
}

// Progress hears how far a long job has come. A total of 0 means that it is not known yet.
type Progress func(done, total int)

// Report calls p unless it is nil.
func (p Progress) Report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Embedder turns text into unit vectors on this machine. It never downloads anything:
// while the model is missing or switched off, it fails with ErrNoModel.
type Embedder interface {
	// Embed embeds one text, of which it reads at most maxTokens (0 means the model's limit).
	Embed(ctx context.Context, text string, maxTokens int) ([]float32, error)
	// EmbedAll embeds many texts on every core.
	EmbedAll(ctx context.Context, texts []string, progress Progress) ([][]float32, error)
}
