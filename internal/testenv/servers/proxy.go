package servers

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
)

// Call is a request on its way through a Proxy. Body may be replaced.
type Call struct {
	*http.Request
	Body []byte
	next http.Handler
}

// Route is the call's method and path, such as "POST /remember".
func (c *Call) Route() string { return c.Method + " " + c.URL.Path }

// Forward has the real server answer.
func (c *Call) Forward(w http.ResponseWriter) {
	request := c.Clone(c.Context())
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(c.Body)), int64(len(c.Body))
	c.next.ServeHTTP(w, request)
}

// Proxy stands before a real server, so that a test can watch, alter or cut what passes. It returns its own URL.
func Proxy(t testing.TB, target string, handle func(w http.ResponseWriter, call *Call)) string {
	t.Helper()
	address, err := url.Parse(target)
	check(t, err)
	next := httputil.NewSingleHostReverseProxy(address)
	next.Transport, next.ErrorLog = &http.Transport{DisableKeepAlives: true}, log.New(io.Discard, "", 0)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		handle(w, &Call{Request: r, Body: body, next: next})
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}
