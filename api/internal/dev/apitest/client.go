// Package apitest is what the API's tests and the whole-process tests share:
// a client that holds every reply against the OpenAPI document, and databases to test on.
package apitest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// Client calls one server. It is safe to use from several goroutines.
type Client struct {
	T   testing.TB
	URL string

	headers []string
}

var httpClient = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// With returns a client that also sends a header.
func (c Client) With(name, value string) Client {
	c.headers = append([]string{name, value}, c.headers...)
	return c
}

// As returns a client that sends a key.
func (c Client) As(key string) Client { return c.With("Authorization", "Bearer "+key) }

// Stranger returns a client of the same server that sends no key, nor any other header.
func (c Client) Stranger() Client { return Client{T: c.T, URL: c.URL} }

// Request builds a request. A path with no leading slash is under /api/v1.
func (c Client) Request(method, path, body string) *http.Request {
	if !strings.HasPrefix(path, "/") {
		path = "/api/v1/" + path
	}
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	for i := len(c.headers) - 2; i >= 0; i -= 2 {
		request.Header.Set(c.headers[i], c.headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	return request
}

// Try sends a request to a server that may be gone.
func (c Client) Try(method, path, body string) (Reply, error) {
	c.T.Helper()
	request := c.Request(method, path, body)
	reply := Reply{t: c.T, request: fmt.Sprintf("%s %.200s %.200s", method, path, body)}
	response, err := httpClient.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return reply, err
	}
	reply.Status, reply.Header, reply.Body = response.StatusCode, response.Header, string(data)
	if strings.Contains(reply.Text("detail")+reply.Text("errors")+reply.Text("warnings"), "%!") {
		c.T.Errorf("%s: a message does not fit its values: %.500s", reply.request, reply.Body)
	}
	if err := checkContract(c.URL, request, reply); err != nil {
		c.T.Errorf("%s: the reply breaks the OpenAPI document: %.1500v", reply.request, err)
	}
	return reply, nil
}

// Do sends a request.
func (c Client) Do(method, path, body string) Reply {
	c.T.Helper()
	reply, err := c.Try(method, path, body)
	if err != nil {
		c.T.Errorf("%s %s: %v", method, path, err)
	}
	return reply
}

// Get sends a GET.
func (c Client) Get(path string) Reply { c.T.Helper(); return c.Do(http.MethodGet, path, "") }

// Post sends a POST.
func (c Client) Post(path, body string) Reply { c.T.Helper(); return c.Do(http.MethodPost, path, body) }

// Patch sends a PATCH.
func (c Client) Patch(path, body string) Reply {
	c.T.Helper()
	return c.Do(http.MethodPatch, path, body)
}

// Delete sends a DELETE.
func (c Client) Delete(path string) Reply { c.T.Helper(); return c.Do(http.MethodDelete, path, "") }

// Reply is a server's answer, with assertions that can be chained.
type Reply struct {
	Status int
	Header http.Header
	Body   string

	t       testing.TB
	request string
}

// At returns the value at a gjson path, such as "players.0.name" or "items.#.id".
func (r Reply) At(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Text returns the string at a path.
func (r Reply) Text(path string) string { return r.At(path).String() }

// Want stops the test unless the reply has the status.
func (r Reply) Want(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: got status %d, want %d: %.1500s", r.request, r.Status, status, r.Body)
	}
	return r
}

// Refused checks an error's status and code, and that its detail names the cause.
func (r Reply) Refused(status int, code, cause string) Reply {
	r.t.Helper()
	if r.Status != status || r.Text("code") != code || !strings.Contains(r.Text("detail"), cause) {
		r.t.Errorf("%s: got %d %.600s, want %d %s mentioning %q", r.request, r.Status, r.Body, status, code, cause)
	}
	return r
}

// JSON is an expected value that is already written as compact JSON.
type JSON string

// Has checks the value at a path.
func (r Reply) Has(path string, want any) Reply {
	r.t.Helper()
	expected, literal := want.(JSON)
	if !literal {
		expected = JSON(Encode(want))
	}
	if got := r.At(path); !got.Exists() || Encode(got.Value()) != Encode(gjson.Parse(string(expected)).Value()) {
		r.t.Errorf("%s: %s is %s, want %s", r.request, path, got.Raw, expected)
	}
	return r
}

// Encode writes a value as JSON.
func Encode(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
