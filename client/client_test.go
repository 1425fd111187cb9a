package client_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/memory"
)

var service = client.Service{Name: "store", URLSetting: "STORE_URL", TokenSetting: "STORE_TOKEN"}

func connect(t *testing.T, options client.Options, handler http.HandlerFunc) *client.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	options.URL = strings.Replace(server.URL, "//", "//ann:url-password@", 1) + "/base/"
	c, err := client.New(service, options)
	require.NoError(t, err)
	return c
}

func TestSendsTokenAndHeaders(t *testing.T) {
	var log strings.Builder
	options := client.Options{Token: " the-token\n", Headers: map[string]string{"CF-Access-Client-Id": "the-id"}, Debug: &log}
	c := connect(t, options, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `[%q,%q,%q]`, r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("Cf-Access-Client-Id"))
	})
	var seen []string
	require.NoError(t, c.Get(t.Context(), "/list?q=private", &seen))
	assert.Equal(t, []string{"/base/list", "Bearer the-token", "the-id"}, seen)
	assert.NotContains(t, c.Location(), "ann")
	assert.Contains(t, log.String(), "GET /base/list: 200 OK")
	assert.NotContains(t, log.String(), "private")
}

func TestExplainsFailuresWithoutCredentials(t *testing.T) {
	const echo = `{"error":"the-token url-password the-header \u001b[2J"}`
	for name, c := range map[string]struct {
		status int
		body   string
		kind   error
		says   string
	}{
		"bad input":      {400, echo, memory.ErrInvalid, "[hidden]"},
		"invalid field":  {422, `{"detail":[{"msg":"too short"}]}`, memory.ErrInvalid, "too short"},
		"wrong token":    {401, echo, memory.ErrUnauthorized, "STORE_TOKEN"},
		"denied":         {403, "<html>", memory.ErrUnauthorized, "headers"},
		"wrong address":  {404, "<html>", memory.ErrUnavailable, "STORE_URL"},
		"proxy's 400":    {400, "<html>", memory.ErrUnavailable, "STORE_URL"},
		"overloaded":     {429, "", memory.ErrUnavailable, "try again"},
		"broken":         {500, echo, memory.ErrUnavailable, "log"},
		"login page":     {200, "<html>", memory.ErrUnavailable, "not the JSON"},
		"half a reply":   {200, `{"id":`, memory.ErrUnavailable, "not the JSON"},
		"endless answer": {200, `"` + strings.Repeat("x", 2<<20) + `"`, memory.ErrUnavailable, "over 1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			api := connect(t, client.Options{Token: "the-token", Headers: map[string]string{"X-Key": "the-header"}}, func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			})
			api.LimitReplies(1 << 20)
			err := api.Post(t.Context(), "/save", struct{}{}, nil)
			require.ErrorIs(t, err, c.kind)
			assert.ErrorContains(t, err, c.says)
			assert.NotRegexp(t, "the-token|url-password|the-header|\x1b", err.Error())
		})
	}
}

func TestFollowsNoRedirect(t *testing.T) {
	c := connect(t, client.Options{}, func(w http.ResponseWriter, r *http.Request) {
		assert.NotEqual(t, "/everything", r.URL.Path)
		http.Redirect(w, r, "/everything?ticket=private", http.StatusTemporaryRedirect)
	})
	err := c.Do(t.Context(), http.MethodDelete, "/one", nil, nil)
	assert.ErrorIs(t, err, memory.ErrUnavailable)
	assert.ErrorContains(t, err, "redirects")
	assert.NotContains(t, err.Error(), "private")
}

func TestTellsATimeoutFromACancel(t *testing.T) {
	c := connect(t, client.Options{Timeout: 20 * time.Millisecond}, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	err := c.Get(t.Context(), "/", nil)
	assert.ErrorIs(t, err, memory.ErrUnavailable)
	assert.ErrorContains(t, err, "within 20ms")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	err = c.Get(cancelled, "/", nil)
	assert.ErrorIs(t, err, context.Canceled)
	assert.NotErrorIs(t, err, memory.ErrUnavailable)
}

func TestChecksOptionsWithoutQuotingThem(t *testing.T) {
	for _, options := range []client.Options{
		{URL: ""}, {URL: "ftp://a:private@host.test"}, {URL: "http://host.test?key=private"}, {URL: "http://a:private%zz@host.test"},
		{URL: "http://a:1/private@host.test"}, {URL: "host.test", Token: "private\nX: y"}, {URL: "host.test", Headers: map[string]string{"X-Key: private": ""}},
	} {
		_, err := client.New(service, options)
		require.ErrorIs(t, err, memory.ErrInvalid, options.URL)
		assert.NotContains(t, err.Error(), "private")
	}
	c, err := client.New(service, client.Options{URL: " host.test:8767/ "})
	require.NoError(t, err)
	assert.Equal(t, "http://host.test:8767", c.Location())
}
