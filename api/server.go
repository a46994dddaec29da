// Package api serves dicepad over HTTP. A handler reads a request, calls one
// method of package models, and writes the reply.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/models"
)

// Config holds the settings of a Server.
type Config struct {
	Log *slog.Logger
	// RequireKey turns keyless access from this machine off.
	RequireKey bool
	// Signup lets anyone make a household.
	Signup bool
	// PublicURL, or else LANURL, is the origin of a key's link.
	PublicURL, LANURL string
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// CORSOrigins are the origins whose pages may call the API. "*" is all.
	CORSOrigins []string
	// RateLimit is in requests a second. 0 turns every rate limit off.
	RateLimit float64
}

// Keyless reports whether a local request acts as the home household's owner.
// Any setting that suggests a proxy or the open web turns that off.
func (c Config) Keyless() bool {
	return !c.RequireKey && !c.Signup && c.PublicURL == "" && len(c.TrustedProxies) == 0 && !slices.Contains(c.CORSOrigins, "*")
}

// Server is the HTTP API over one Store.
type Server struct {
	config  Config
	store   *models.Store
	echo    *echo.Echo
	origins *http.CrossOriginProtection
	limits  limits
	metrics *metrics

	// Each has a slot for every one that is under way.
	uploads, imports chan struct{}

	hub        *hub
	heartbeat  time.Duration
	stopping   context.Context
	endStreams context.CancelFunc
}

// New returns a Server. The caller closes the store after the last request.
func New(store *models.Store, config Config) (*Server, error) {
	origins, err := guardOrigins(config)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, store: store, echo: echo.New(), origins: origins,
		limits: newLimits(config.RateLimit), hub: newHub(), heartbeat: defaultHeartbeat,
		uploads: make(chan struct{}, maxUploadsAtOnce), imports: make(chan struct{}, maxImportsAtOnce),
	}
	s.metrics = newMetrics(s.hub)
	s.stopping, s.endStreams = context.WithCancel(context.Background())
	store.OnChange(s.hub.publish)

	s.echo.HTTPErrorHandler = s.sendProblem
	s.echo.IPExtractor = clientAddress(config.TrustedProxies)
	s.echo.Use(s.observe, recoverPanics, commonHeaders)
	if len(config.CORSOrigins) > 0 {
		s.echo.Use(allowOrigins(config.CORSOrigins))
	}
	for _, r := range s.routes() {
		s.echo.Add(r.method, r.path, s.handler(r))
	}
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A HEAD is a GET whose body net/http drops. A stream's would never end.
	if r.Method == http.MethodHead && !strings.HasSuffix(r.URL.Path, "/events") {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	s.echo.ServeHTTP(w, r)
}

// EndStreams ends every event stream, which http.Server.Shutdown would otherwise wait for.
func (s *Server) EndStreams() { s.endStreams() }

// handler puts the checks that every route shares before its own work.
func (s *Server) handler(r route) echo.HandlerFunc {
	return func(ctx echo.Context) error {
		c := &call{Context: ctx}
		if err := s.admit(c, r); err != nil {
			return err
		}
		if err := c.checkQuery(r.query); err != nil {
			return err
		}
		if r.method == http.MethodDelete {
			if err := c.checkNoBody(); err != nil {
				return err
			}
		}
		return r.handle(c)
	}
}

// health godoc
//
// @Summary Check that the server and its database answer
// @ID      getHealth
// @Tags    server
// @Success 200 {object} healthReply
// @Failure 422,429,500,503 {object} problem
// @Router  /healthz [get]
func (s *Server) health(c *call) error {
	if err := s.store.Ping(c.ctx()); err != nil {
		return err
	}
	return c.reply(http.StatusOK, healthReply{Status: "ok"})
}

type healthReply struct {
	Status string `json:"status" example:"ok"`
} // @name Health
