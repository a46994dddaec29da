package apitest

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/tidwall/gjson"
)

// Stream reads server-sent events.
type Stream struct {
	// Ready is the data that a household's stream began with.
	Ready Reply
	// Close hangs up.
	Close func()

	t      testing.TB
	server string
	lines  *bufio.Reader
}

// Follow opens the game's event stream.
func (g Table) Follow(query string) *Stream {
	g.T.Helper()
	return g.open(g.Path + "/events" + query)
}

// FollowAll opens the household's event stream, and waits until it is ready.
func (c Client) FollowAll(query string) *Stream {
	c.T.Helper()
	stream := c.open("events" + query)
	stream.Ready = stream.Want("ready")
	return stream
}

func (c Client) open(path string) *Stream {
	c.T.Helper()
	ctx, hangUp := context.WithTimeout(c.T.Context(), patience)
	response, err := httpClient.Do(c.Request(http.MethodGet, path, "").WithContext(ctx))
	if err != nil {
		c.T.Fatal(err)
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "text/event-stream" ||
		response.Uncompressed {
		c.T.Fatalf("the stream began with %s and %v", response.Status, response.Header)
	}
	return &Stream{Close: hangUp, t: c.T, server: c.URL, lines: bufio.NewReader(response.Body)}
}

// Block returns the next event or comment as it was sent, and false at the end of the stream.
func (s *Stream) Block() (string, bool) {
	var block strings.Builder
	for {
		line, err := s.lines.ReadString('\n')
		if err != nil || line == "\n" {
			return block.String(), err == nil
		}
		block.WriteString(line)
	}
}

// Next returns the game in the next event.
func (s *Stream) Next() Reply {
	s.t.Helper()
	return s.Want("game")
}

// Want returns the data of the next event, which must have the name given.
func (s *Stream) Want(name string) Reply {
	s.t.Helper()
	block, open := s.Block()
	if !open {
		s.t.Fatal("the stream ended")
	}
	if strings.HasPrefix(block, ":") {
		return s.Want(name)
	}
	head, text, _ := strings.Cut(block, "data: ")
	data := Reply{t: s.t, request: "event", Body: text}
	want, schemas := "event: "+name+"\n", []string{"HouseholdEvent"}
	if name == "game" {
		want, schemas = want+"id: "+data.Text("version")+"\n", append(schemas, "GameEvent")
	}
	if head != want {
		s.t.Fatalf("got the event %.200q, want %q", block, want)
	}
	doc, err := Document(s.server)
	for _, schema := range schemas {
		if err == nil {
			err = doc.Components.Schemas[schema].Value.VisitJSON(fieldsOf(block))
		}
	}
	if err != nil {
		s.t.Errorf("an event breaks the OpenAPI document: %v", err)
	}
	return data
}

// fieldsOf reads the first event of a stream as the OpenAPI document describes it.
func fieldsOf(stream string) map[string]any {
	event, _, _ := strings.Cut(stream, "\n\n")
	fields := map[string]any{}
	for line := range strings.Lines(event) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		fields[name] = value
		if name == "data" {
			fields[name] = gjson.Parse(value).Value()
		}
	}
	return fields
}

func decodeStream(body io.Reader, _ http.Header, _ *openapi3.SchemaRef, _ openapi3filter.EncodingFn) (any, error) {
	stream, err := io.ReadAll(body)
	return fieldsOf(string(stream)), err
}

// WantEnd checks that the server ends the stream, with no further event.
func (s *Stream) WantEnd() {
	s.t.Helper()
	for {
		line, err := s.lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil || strings.HasPrefix(line, "event:") {
			s.t.Fatalf("got %q, %v; want the end of the stream", line, err)
		}
	}
}

// WantBreak checks that the server drops the stream's connection, with no further event.
func (s *Stream) WantBreak() {
	s.t.Helper()
	rest, err := io.ReadAll(s.lines)
	if !errors.Is(err, io.ErrUnexpectedEOF) || strings.Contains(string(rest), "event:") {
		s.t.Fatalf("got %q, %v; want a broken connection", rest, err)
	}
}
