package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"tilik/memory"
)

// Refusal is a reply with an error status. It matches one of the kinds in package memory.
type Refusal struct {
	Status int
	// Reason is what the server said, made safe to show. It is empty if the reply was not the API's own.
	Reason string
	err    error
}

func (r *Refusal) Error() string { return r.err.Error() }
func (r *Refusal) Unwrap() error { return r.err }

// Refused returns the server's reason, if err is its API's refusal with this status.
func Refused(err error, status int) (reason string, ok bool) {
	if refusal, is := errors.AsType[*Refusal](err); is && refusal.Status == status {
		return refusal.Reason, refusal.Reason != ""
	}
	return "", false
}

// Nonsense reports a reply that the API would never give.
func (c *Client) Nonsense(what string) error {
	return memory.Errorf(memory.ErrUnavailable, "%s sent %s; check that %s points at %s itself",
		c.base, what, c.service.URLSetting, c.service.Name)
}

func (c *Client) who() string { return c.service.Name + " at " + c.base }

// unreachable explains a request that got no whole reply. caller is the context without the request's own limit.
func (c *Client) unreachable(caller context.Context, err error) error {
	if errors.Is(caller.Err(), context.Canceled) {
		return caller.Err()
	}
	if caller.Err() != nil {
		return memory.Errorf(memory.ErrUnavailable, "%s did not answer in time (%w); check that it is not overloaded", c.who(), caller.Err())
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return memory.Errorf(memory.ErrUnavailable, "%s did not answer within %s; check that it is not overloaded, or raise the timeout", c.who(), c.timeout)
	}
	// These wrappers only repeat the address.
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if dialling, ok := errors.AsType[*net.OpError](err); ok && dialling.Op == "dial" {
		err = dialling.Err
		if call, ok := errors.AsType[*os.SyscallError](err); ok {
			err = call.Err
		}
	}
	next := "start it, or correct " + c.service.URLSetting
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		next = "renew its certificate, or trust its issuer on this machine"
	}
	return memory.Errorf(memory.ErrUnavailable, "cannot reach %s (%s); %s", c.who(), c.quotable(err.Error()), next)
}

func (c *Client) refused(response *http.Response, body string) error {
	status, reason := response.StatusCode, c.quotable(reasonIn(body))
	refusal := &Refusal{Status: status, Reason: reason}
	said := cmp.Or(reason, http.StatusText(status))
	switch {
	case status < http.StatusBadRequest:
		refusal.err = memory.Errorf(memory.ErrUnavailable,
			"%s redirects to %s, and tilik follows no redirect; set %s to the final address or, behind a login page, add its headers to the config",
			c.who(), c.quotable(redirectTarget(response)), c.service.URLSetting)
	case status == http.StatusUnauthorized:
		refusal.err = c.Unauthorized()
	case status == http.StatusForbidden:
		refusal.err = memory.Errorf(memory.ErrUnauthorized, "%s denied access (%s); check %s, %s and the headers in the config",
			c.who(), said, c.service.TokenSetting, c.service.URLSetting)
	case status == http.StatusRequestEntityTooLarge:
		refusal.err = memory.Errorf(memory.ErrInvalid, "%s refused the request as too large; send less at once", c.who())
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout:
		refusal.err = memory.Errorf(memory.ErrUnavailable, "%s failed with %d (%s); look at its log, and try again", c.who(), status, said)
	case reason == "", status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		// A store turns the 404s that it expects into ErrNotFound. Any other means a wrong address.
		refusal.err = c.Nonsense(fmt.Sprintf("%d (%s)", status, said))
	default:
		refusal.err = memory.Errorf(memory.ErrInvalid, "%s refused the request: %s", c.service.Name, said)
	}
	return refusal
}

// Unauthorized reports a missing or wrong token.
func (c *Client) Unauthorized() error {
	if c.header.Get("Authorization") == "" {
		return memory.Errorf(memory.ErrUnauthorized, "%s needs a token; set %s", c.who(), c.service.TokenSetting)
	}
	return memory.Errorf(memory.ErrUnauthorized, "%s refused the token; correct %s", c.who(), c.service.TokenSetting)
}

// reasonIn reads uteke's and Hindsight's error bodies.
func reasonIn(body string) string {
	if !gjson.Valid(body) {
		return ""
	}
	for _, path := range []string{"message", "error", "detail", "detail.0.msg"} {
		if value := gjson.Get(body, path); value.Type == gjson.String {
			return value.Str
		}
	}
	return ""
}

// redirectTarget leaves out the path and query, which often carry a login token.
func redirectTarget(response *http.Response) string {
	target, err := response.Location()
	if err != nil {
		return "another address"
	}
	return target.Scheme + "://" + target.Host
}

// quotable makes text from the network fit for a message: one short line with none of our credentials.
func (c *Client) quotable(text string) string {
	const shortestSecret = 4
	for _, secret := range c.secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	text = fmt.Sprintf("%.300s", text)
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
}
