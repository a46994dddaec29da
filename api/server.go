// Package api serves dicepad over HTTP. A handler reads a request, calls one
// method of package models, and writes the reply.
package api

import (
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"dicepad/api/internal/access"
	"dicepad/api/internal/language"
	"dicepad/api/internal/observe"
	"dicepad/api/internal/openapi"
	"dicepad/api/internal/stream"
	"dicepad/api/internal/web"
	"dicepad/models"
)

// Config holds the settings of a Server.
type Config struct {
	Log *slog.Logger
	// Keyless lets a request from this machine that has no key act as the home household's owner.
	Keyless bool
	// Signup lets anyone make a household.
	Signup bool
	// PublicURL is the origin of links.
	PublicURL string
	// LAN, if set, says whether the local network is let in.
	LAN LAN
	// Version names the build.
	Version string
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// CORSOrigins are the origins whose pages may call the API. "*" is all.
	CORSOrigins []string
	// RateLimit is in requests a second. 0 turns every rate limit off.
	RateLimit float64
}

// Server is the HTTP API over one Store.
type Server struct {
	config   Config
	store    *models.Store
	echo     *echo.Echo
	handler  http.Handler // echo, behind compression
	gate     *access.Gate
	rates    access.Rates
	streams  *stream.Hub
	observer *observe.Observer

	described  openapi.Routes
	uploadRoom *semaphore.Weighted // in bytes
}

// New returns a Server. The caller closes the store after the last request.
func New(store *models.Store, config Config) (*Server, error) {
	rates, streams := access.NewRates(config.RateLimit), stream.NewHub()
	gate, err := access.NewGate(store, rates, access.Settings{
		Keyless: config.Keyless, PublicURL: config.PublicURL, CORSOrigins: config.CORSOrigins,
	})
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:     config,
		store:      store,
		echo:       echo.New(),
		gate:       gate,
		rates:      rates,
		streams:    streams,
		observer:   observe.New(config.Log, streams.Open),
		described:  openapi.Routes{},
		uploadRoom: semaphore.NewWeighted(web.UploadRoom),
	}
	store.OnChange(streams.Publish)

	s.echo.HTTPErrorHandler = func(err error, c echo.Context) { web.SendProblem(c, err, s.observer.LogFailure) }
	s.echo.IPExtractor = access.ClientAddress(config.TrustedProxies)
	s.echo.Use(s.observer.Watch, observe.RecoverPanics, web.CommonHeaders)
	if len(config.CORSOrigins) > 0 {
		s.echo.Use(access.AllowOrigins(config.CORSOrigins))
	}
	for tag, routes := range s.routes() {
		for _, r := range routes {
			s.add(r)
			needsKey := r.need != access.Anyone
			s.described[r.method+" "+r.path] = openapi.Route{Tag: tag, NeedsKey: needsKey, Query: r.query}
		}
	}
	s.handler = web.Compress(s.echo)
	return s, nil
}

func (s *Server) add(r route) {
	s.echo.Add(r.method, r.path, func(c echo.Context) error { return s.serve(c, r) })
}

// serve makes the checks that every route shares, and then calls its handler.
func (s *Server) serve(ctx echo.Context, r route) error {
	caller, err := s.gate.Admit(ctx, r.need)
	if err != nil {
		return err
	}
	data := caller.Scope.ReadingBoxesBy(language.ParseBox)
	c := &call{Context: ctx, caller: caller, data: data, body: web.BodyOf(ctx)}
	if c.query, err = web.ReadQuery(c.Request().URL.RawQuery, r.query); err != nil {
		return err
	}
	if r.method == http.MethodDelete {
		if err := c.body.CheckEmpty(); err != nil {
			return err
		}
	}
	return r.handle(c)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A HEAD is a GET whose body net/http drops. A stream's would never end.
	if r.Method == http.MethodHead && !web.IsStream(r.URL.Path) {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	s.handler.ServeHTTP(w, r)
}

// EndStreams ends every event stream, which http.Server.Shutdown would otherwise wait for.
func (s *Server) EndStreams() { s.streams.Stop() }
