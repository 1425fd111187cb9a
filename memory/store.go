package memory

import "context"

// Store keeps memories. It is safe for concurrent use, and its constructor does no network I/O.
// No method raises a use counter, except where Info.CountsSearches admits it.
// Every store passes the suite in package storetest.
type Store interface {
	// Info asks the store how it is. It fails with ErrUnavailable or ErrUnauthorized as any call would.
	Info(ctx context.Context) (Info, error)
	// Page lists memories, newest first.
	Page(ctx context.Context, request PageRequest) (Page, error)
	// Tags returns the tags that start with prefix in any letter case, in a namespace or ("") in all.
	// A server may include other namespaces' tags and those of forgotten memories, and may name
	// only one of the spellings that its Page lists together.
	Tags(ctx context.Context, namespace, prefix string) ([]string, error)

	// Get finds a memory by its full id, in the trash too.
	Get(ctx context.Context, id string) (Memory, error)
	// Candidates returns the live memories that might answer a query. Ranking them is the engine's job.
	Candidates(ctx context.Context, query Query) (Candidates, error)

	// Add stores m as a new memory and returns it as it reads back. Text, tags, metadata, namespace,
	// type, importance, pin, authorship and CreatedAt (zero means now) are kept, and a Counter keeps
	// counts and the other times too. So is the id, where the store lets clients choose one:
	// adding that id again then returns the first memory and changes nothing.
	// Text that is merely similar to another memory's is always stored.
	Add(ctx context.Context, m Memory, twins Twins) (Memory, error)
	// Update writes the fields in which after differs from before, and returns the result.
	// It fails with ErrChanged if the stored memory is not the Same as before, or is in the trash.
	Update(ctx context.Context, before, after Memory) (Memory, error)
	// Forget moves m to the trash, with m.ForgetReason where the store can keep one. Some servers
	// delete it for good. It fails with ErrChanged if the stored memory is not the Same as m.
	// Forget and Restore are safe to repeat.
	Forget(ctx context.Context, m Memory) error
	// Restore takes a memory out of the trash. It fails with ErrNotFound if the store no longer has it.
	Restore(ctx context.Context, id string) (Memory, error)

	Close() error
}

// Twins says what Add does when a live memory in the namespace has exactly the same text.
type Twins bool

// The two ways to treat a twin.
const (
	RefuseTwin Twins = false // store nothing and return a *TwinError
	KeepTwin   Twins = true  // store a second memory
)

// Info describes a store.
type Info struct {
	Kind     string `json:"kind"` // local, uteke or hindsight
	Version  string `json:"version,omitempty"`
	Location string `json:"location"` // a path, or a URL without credentials
	Total    int    `json:"total"`    // live memories in all namespaces
	ReadOnly bool   `json:"read_only"`
	// CountsSearches is true where Candidates raises the server's counters, so browsing must not call it.
	CountsSearches bool `json:"counts_searches"`
	// Notices are things to tell the user, such as memories that still lack a vector.
	Notices []string `json:"notices,omitempty"`
}

// PageRequest narrows a listing by what every store can filter on.
type PageRequest struct {
	Namespace string // "" means all
	Tag       string // "" means any; a server may add the memories that have it in another letter case
	Trash     bool   // forgotten memories instead of live ones; a server's list may be capped
	Limit     int    // a store may return fewer; 0 means its largest page
	Cursor    string // Page.Next of the page before
}

// Page is one part of a listing. Under concurrent writes a memory may appear on two pages.
type Page struct {
	Memories []Memory
	Next     string // "" on the last page
}
