package apitest

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

// Stream reads a game's server-sent events.
type Stream struct {
	// Close hangs up.
	Close func()

	t      testing.TB
	server string
	lines  *bufio.Reader
}

// Follow opens the game's event stream.
func (g Table) Follow(query string) *Stream {
	g.T.Helper()
	ctx, hangUp := context.WithCancel(g.T.Context())
	response, err := httpClient.Do(g.Request(http.MethodGet, g.Path+"/events"+query, "").WithContext(ctx))
	if err != nil {
		g.T.Fatal(err)
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "text/event-stream" {
		g.T.Fatalf("the stream began with %s and %v", response.Status, response.Header)
	}
	return &Stream{Close: hangUp, t: g.T, server: g.URL, lines: bufio.NewReader(response.Body)}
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
	block, open := s.Block()
	if !open {
		s.t.Fatal("the stream ended")
	}
	if strings.HasPrefix(block, ":") {
		return s.Next()
	}
	head, data, _ := strings.Cut(block, "data: ")
	game := Reply{t: s.t, request: "event", Body: data}
	if want := "event: game\nid: " + game.Text("version") + "\n"; head != want {
		s.t.Errorf("an event begins with %q, want %q", head, want)
	}
	doc, err := Document(s.server)
	if err == nil {
		err = doc.Components.Schemas["Game"].Value.VisitJSON(game.At("@this").Value())
	}
	if err != nil {
		s.t.Errorf("an event breaks the OpenAPI document: %v", err)
	}
	return game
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
