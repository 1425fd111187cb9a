//go:build dev

package main

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"
)

// relay stands between tilik and a server. It can put the server far away, and knows for how long the server was at work.
type relay struct {
	*httptest.Server

	mu      sync.Mutex
	waiting int // requests
	since   time.Time
	busy    time.Duration
}

type handshakeKey struct{}

// newRelay adds a round trip to each request, and one more to each connection.
func newRelay(server string, roundTrip time.Duration) (*relay, error) {
	target, err := url.Parse(server)
	if err != nil {
		return nil, err
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{DisableKeepAlives: true} // uteke stalls on a reused connection
	proxy.ErrorLog = log.New(io.Discard, "", 0)                // tilik drops the requests that it no longer needs
	r := &relay{}
	r.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		request.Context().Value(handshakeKey{}).(*sync.Once).Do(func() { time.Sleep(roundTrip) })
		time.Sleep(roundTrip)
		r.count(1)
		defer r.count(-1)
		proxy.ServeHTTP(w, request)
	}))
	r.Config.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, handshakeKey{}, new(sync.Once))
	}
	r.Start()
	return r, nil
}

// count notes requests starting or ending, and returns for how long any has been open.
func (r *relay) count(requests int) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting > 0 {
		r.busy += time.Since(r.since)
	}
	r.waiting, r.since = r.waiting+requests, time.Now()
	return r.busy
}
