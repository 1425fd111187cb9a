// Package client is the HTTP plumbing that the stores on servers share.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tilik/memory"
)

const (
	// DefaultTimeout bounds one request where Options names no limit.
	DefaultTimeout = 8 * time.Second
	// maxReplyBytes is above a full page of the largest memories.
	maxReplyBytes = 256 << 20
	// presizedBytes is as much memory as a reply gets on the server's word alone.
	presizedBytes = 4 << 20
)

// Options says how to reach a server.
type Options struct {
	URL     string
	Token   string
	Headers map[string]string
	Timeout time.Duration // for each request
	// Table, if set, is the config's table for a store that no variable speaks for. Messages then name its keys.
	Table string
	// Debug, if set, gets a line for each request. Bodies and credentials are never written.
	Debug io.Writer
}

// Service describes a kind of server, so that a message can name the setting to change.
type Service struct {
	Name           string
	URLSetting     string
	TokenSetting   string
	FreshConnEvery bool // for a server that is slow on a reused connection
}

// Client sends JSON to one server. It never follows a redirect.
type Client struct {
	service  Service
	base     string
	header   http.Header
	secrets  []string
	timeout  time.Duration
	debug    io.Writer
	http     *http.Client
	maxReply int64
}

// TokenSetting names where the user sets the token.
func (c *Client) TokenSetting() string { return c.service.TokenSetting }

// New checks the options, and does no I/O.
func New(service Service, options Options) (*Client, error) {
	if options.Table != "" {
		service.URLSetting, service.TokenSetting = options.Table+".url in the config", options.Table+".token in the config"
	}
	base, err := parseURL(service, options.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{
		service:  service,
		timeout:  cmp.Or(options.Timeout, DefaultTimeout),
		debug:    options.Debug,
		maxReply: maxReplyBytes,
		http: &http.Client{
			Transport: &http.Transport{
				Proxy:               http.ProxyFromEnvironment,
				DisableKeepAlives:   service.FreshConnEvery,
				DisableCompression:  isLoopback(base.Hostname()),
				MaxIdleConnsPerHost: Parallel,
				// Shorter than servers' own limit, so that a write never meets a closing connection.
				IdleConnTimeout: 4 * time.Second,
			},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	if err := c.setHeaders(base.User, options); err != nil {
		return nil, err
	}
	base.User = nil
	c.base = strings.TrimRight(base.String(), "/")
	return c, nil
}

// isLoopback is true where compressing a reply costs both ends more than sending it.
func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// parseURL never quotes the text, which may hold a password.
func parseURL(service Service, text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	base, err := url.Parse(text)
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" ||
		base.RawQuery != "" || base.ForceQuery || base.Fragment != "" || strings.Contains(base.Path, "@") {
		return nil, memory.Errorf(memory.ErrInvalid,
			"the address of %s is not valid; set %s to http://HOST:PORT or https://HOST, with no ? or # part", service.Name, service.URLSetting)
	}
	return base, nil
}

func (c *Client) setHeaders(user *url.Userinfo, options Options) error {
	request := http.Request{Header: http.Header{"Accept": {"application/json"}, "User-Agent": {"tilik"}}}
	if user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
		c.secrets = append(c.secrets, strings.TrimPrefix(request.Header.Get("Authorization"), "Basic "), cmp.Or(password, user.Username()))
	}
	for name, value := range options.Headers {
		value = strings.TrimSpace(value)
		request.Header.Set(name, value)
		c.secrets = append(c.secrets, value)
	}
	if token := strings.TrimSpace(options.Token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
		c.secrets = append(c.secrets, token)
	}
	for name, values := range request.Header {
		if strings.ContainsAny(name, " :\r\n") || strings.ContainsAny(values[0], "\r\n\x00") {
			name, _, _ = strings.Cut(name, ":")
			return memory.Errorf(memory.ErrInvalid,
				"the %q header for %s holds a character that HTTP forbids; check %s and the headers in the config", name, c.service.Name, c.service.TokenSetting)
		}
	}
	c.header = request.Header
	return nil
}

// Location is the server's URL without credentials.
func (c *Client) Location() string { return c.base }

// Close drops idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Patient returns a client for the same server that waits at least this long for each reply.
func (c *Client) Patient(timeout time.Duration) *Client {
	patient := *c
	patient.timeout = max(timeout, c.timeout)
	return &patient
}

// Get decodes the reply to a GET. The path may carry an escaped query.
func (c *Client) Get(ctx context.Context, path string, reply any) error {
	return c.Do(ctx, http.MethodGet, path, nil, reply)
}

// Post sends body and decodes the reply.
func (c *Client) Post(ctx context.Context, path string, body, reply any) error {
	return c.Do(ctx, http.MethodPost, path, body, reply)
}

// Do makes one request. A nil body sends none. A nil reply is discarded, but must still be JSON:
// a proxy's login page is not an acknowledgement.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	timed, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	request, err := c.newRequest(timed, method, path, body)
	if err != nil {
		return memory.Errorf(memory.ErrInvalid, "cannot write the request to %s: %w", c.service.Name, err)
	}
	started := time.Now()
	response, err := c.http.Do(request)
	if err != nil {
		c.trace(request, "no reply", started)
		return c.unreachable(ctx, err)
	}
	defer response.Body.Close()
	var text strings.Builder
	text.Grow(int(min(max(response.ContentLength, 0), presizedBytes)))
	_, err = io.Copy(&text, io.LimitReader(response.Body, c.maxReply+1))
	data := text.String()
	c.trace(request, response.Status, started)
	switch {
	case err != nil:
		return c.unreachable(ctx, err)
	case int64(len(data)) > c.maxReply:
		return c.Nonsense(fmt.Sprintf("a reply of over %d MiB", c.maxReply>>20))
	case response.StatusCode >= http.StatusMultipleChoices:
		return c.refused(response, data)
	case !decode(data, reply):
		return c.Nonsense("a reply that is not the JSON expected")
	}
	return nil
}

// decode leaves a *gjson.Result as text, for a caller that wants little of a long reply.
func decode(data string, reply any) bool {
	switch lazy := reply.(type) {
	case nil:
		return gjson.Valid(data)
	case *gjson.Result:
		*lazy = gjson.Parse(data)
		return gjson.Valid(data)
	default:
		return json.Unmarshal([]byte(data), reply) == nil
	}
}

func (c *Client) newRequest(ctx context.Context, method, path string, body any) (*http.Request, error) {
	var payload bytes.Buffer
	if body != nil {
		encoder := json.NewEncoder(&payload)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, &payload)
	if err != nil {
		return nil, err
	}
	request.Header = c.header.Clone()
	request.Host = cmp.Or(c.header.Get("Host"), request.Host)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, nil
}

func (c *Client) trace(request *http.Request, outcome string, started time.Time) {
	if c.debug != nil {
		fmt.Fprintf(c.debug, "%s: %s %s: %s in %s\n", c.service.Name, request.Method, request.URL.EscapedPath(),
			c.quotable(outcome), time.Since(started).Round(time.Millisecond))
	}
}
