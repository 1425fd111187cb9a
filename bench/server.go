//go:build dev

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tilik/app"
	"tilik/config"
	"tilik/engine/prune"
	"tilik/internal/testenv/sandbox"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

func (s *site) openServer() error {
	start := s.startUteke
	if s.kind == config.Hindsight {
		start = s.startHindsight
	}
	if err := start(s.rows(0, s.size)); err != nil {
		return err
	}
	address := s.server
	if s.roundTrip > 0 {
		far, err := s.relay(s.roundTrip)
		if err != nil {
			return err
		}
		address = far.URL
	}
	s.home = s.homeFor(address)
	return s.scanOnce(address)
}

// scanOnce fills prune's cache of vectors from the benchmark's own, as a user's first scan would from the model.
func (s *site) scanOnce(address string) error {
	settings := config.Defaults(config.PathsIn(s.home.Data()))
	settings.Store = config.Store{Name: s.kind, Kind: s.kind, URL: address, Namespace: memory.DefaultNamespace, Timeout: time.Minute}
	a, err := app.New(settings)
	if err != nil {
		return err
	}
	defer a.Close()
	a.Embedder = s.model
	memories := make([]*memory.Memory, 0, s.size)
	err = a.Walk(s.ctx, memory.PageRequest{}, func(page []memory.Memory) error {
		for i := range page {
			memories = append(memories, &page[i])
		}
		return nil
	})
	if err == nil {
		_, err = prune.Scan(s.ctx, a.Engine, memories, nil)
	}
	return err
}

func (s *site) startHindsight(rows string) error {
	server, err := servers.StartHindsight(servers.HindsightOptions{Embedder: s.model, MockLLM: s.name == hindsightReflecting})
	if err != nil {
		return err
	}
	s.server, s.closers = server.URL, append(s.closers, server.Stop)
	return s.load(server.URL, rows)
}

// startUteke runs a server on a copy of its cached data, since uteke takes minutes to fill.
func (s *site) startUteke(rows string) error {
	filled, data := cached(fmt.Sprintf("uteke-%.6x", sha256.Sum256([]byte(rows)))), filepath.Join(s.home.Dir, "uteke")
	if _, err := os.Stat(filled); err != nil {
		if err := s.fillUteke(filled, rows); err != nil {
			return err
		}
	}
	if err := os.CopyFS(data, os.DirFS(filled)); err != nil {
		return err
	}
	server, err := servers.StartUteke(data, servers.UtekeOptions{Embedder: s.model})
	if err == nil {
		s.server, s.closers = server.URL, append(s.closers, server.Stop)
	}
	return err
}

func (s *site) fillUteke(filled, rows string) error {
	sayf("filling uteke with %d memories, once for all runs", s.size)
	data, err := os.MkdirTemp(filepath.Dir(filled), "filling")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	server, err := servers.StartUteke(data, servers.UtekeOptions{Embedder: s.model})
	if err != nil {
		return err
	}
	err = s.load(server.URL, rows)
	if server.Stop(); err != nil {
		return err
	}
	return os.Rename(data, filled)
}

// load imports as another user, so that this one's journal starts empty on every store.
func (s *site) load(server, rows string) error {
	other := s.homeFor(server).With("TILIK_HOME=" + filepath.Join(s.home.Dir, "loader"))
	_, err := sandbox.Output(other.Command("tilik-agent", "import", "-"), rows)
	return err
}

func (s *site) homeFor(server string) sandbox.Home {
	if s.kind == config.Hindsight {
		return s.home.With("HINDSIGHT_API_URL="+server, "HINDSIGHT_BANK_ID="+memory.DefaultNamespace)
	}
	return s.home.With("UTEKE_BASE_URL=" + server)
}

func (s *site) relay(roundTrip time.Duration) (*relay, error) {
	r, err := newRelay(s.server, roundTrip)
	if err == nil {
		s.closers = append(s.closers, r.Close)
	}
	return r, err
}
