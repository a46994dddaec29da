// Package api serves dicepad over HTTP. A handler reads a request, calls one
// method of package models, and writes the reply.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/models"
)

// Config holds the settings of a Server.
type Config struct {
	Log *slog.Logger
}

// Server is the HTTP API over one Store.
type Server struct {
	config Config
	store  *models.Store
	echo   *echo.Echo

	hub        *hub
	heartbeat  time.Duration
	stopping   context.Context
	endStreams context.CancelFunc
}

// New returns a Server. The caller closes the store after the last request.
func New(store *models.Store, config Config) *Server {
	s := &Server{config: config, store: store, echo: echo.New(), hub: newHub(), heartbeat: defaultHeartbeat}
	s.stopping, s.endStreams = context.WithCancel(context.Background())
	store.OnChange(s.hub.publish)
	s.echo.HTTPErrorHandler = s.sendProblem
	s.echo.Use(s.observe, recoverPanics, commonHeaders)
	for _, r := range s.routes() {
		s.echo.Add(r.method, r.path, s.handler(r))
	}
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// EndStreams ends every event stream, which http.Server.Shutdown would otherwise wait for.
func (s *Server) EndStreams() { s.endStreams() }

// handler puts the checks that every route shares before its own work.
func (s *Server) handler(r route) echo.HandlerFunc {
	return func(ctx echo.Context) error {
		c := &call{Context: ctx, data: s.store.Home()}
		if err := c.checkQuery(r.query); err != nil {
			return err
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
// @Failure 422,500,503 {object} problem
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
