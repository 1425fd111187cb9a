// Package hindsight is the store on a Hindsight server. A bank is a namespace.
//
// A memory that tilik saves is one document holding one fact, and goes by the document's id.
// A fact that another client wrote goes by its own id.
package hindsight

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

	"tilik/client"
	"tilik/memory"
)

// Options holds what is particular to Hindsight. All of it may be left out.
type Options struct {
	// Bank is where a memory that is asked for by id is looked for first.
	Bank string
	// Budget is how hard a recall searches: low, mid or high.
	Budget string
	// MaxTokens caps the text that a recall returns.
	MaxTokens int
	// Mission is set on a bank before the first save to it, and guides Reflect.
	Mission string
	// WholeBank puts all of a bank in the scope of every project.
	WholeBank bool
}

// Store is a memory.Store on one server.
type Store struct {
	http     *client.Client
	options  Options
	homes    sync.Map // the bank in which each id was last seen
	prepared sync.Map // the banks that are set up for saving
	merges   merges
}

var _ interface {
	memory.Store
	memory.Batcher
	memory.Purger
	memory.Reflector
	memory.Retainer
} = (*Store)(nil)

// New checks the options, and does no I/O.
func New(connection client.Options, options Options) (*Store, error) {
	c, err := client.New(client.Service{Name: "Hindsight", URLSetting: "HINDSIGHT_API_URL", TokenSetting: "HINDSIGHT_API_TOKEN"}, connection)
	if err != nil {
		return nil, err
	}
	return &Store{http: c, options: options}, nil
}

// Close implements memory.Store.
func (s *Store) Close() error {
	s.http.Close()
	return nil
}

// Info implements memory.Store.
func (s *Store) Info(ctx context.Context) (memory.Info, error) {
	info := memory.Info{Kind: "hindsight", Location: s.http.Location()}
	var version struct {
		API string `json:"api_version"`
	}
	var banks []bankSummary
	err := client.All(ctx,
		func() error { return s.http.Get(ctx, "/version", &version) },
		func() (err error) { banks, err = s.bankSummaries(ctx); return err })
	if err != nil {
		return info, err
	}
	if version.API == "" {
		return info, s.http.Nonsense("a version report that is not Hindsight's")
	}
	// A bank's own count includes observations, which are not memories here and come and go in the background.
	kinds := []string{"world", "experience"}
	var total atomic.Int64
	err = client.Each(ctx, len(banks)*len(kinds), func(i int) error {
		var facts struct{ Total int64 }
		err := s.read(ctx, banks[i/len(kinds)].ID, "/memories/list?limit=0&type="+kinds[i%len(kinds)], &facts)
		total.Add(facts.Total)
		return err
	})
	info.Version, info.Total = version.API, int(total.Load())
	return info, err
}

// call makes a request about one bank. path starts with a slash, and its ids have passed isID.
func (s *Store) call(ctx context.Context, via *client.Client, method, bank, path string, body, reply any) error {
	prefix, err := bankPath(bank)
	if err != nil {
		return err
	}
	return via.Do(ctx, method, prefix+path, body, reply)
}

// read leaves reply as it is if the bank, or the thing asked for, does not exist.
func (s *Store) read(ctx context.Context, bank, path string, reply any) error {
	if err := s.call(ctx, s.http, http.MethodGet, bank, path, nil, reply); !missing(err) {
		return err
	}
	return nil
}

// missing reports whether the server said that it lacks a bank, document or fact, as opposed to the route.
func missing(err error) bool {
	reason, ok := client.Refused(err, http.StatusNotFound)
	return ok && reason != "Not Found" && reason != "Not found"
}
