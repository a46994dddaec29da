package api

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/reply"
	"dicepad/scoring/problem"
)

// LAN is the server's opening to the local network.
type LAN interface {
	// URL is where the local network reaches the server, or "" while it is shut out.
	URL() string
	// IsFixed reports whether a flag or the database rules Set out.
	IsFixed() bool
	// Set lets the network in or shuts it out, now and at later starts.
	// Shutting it out ends its connections, but for the one from the address in spare.
	Set(open bool, spare string) error
}

func (s *Server) lanURL() string {
	if s.config.LAN == nil {
		return ""
	}
	return s.config.LAN.URL()
}

func (s *Server) lanIsFixed() bool { return s.config.LAN == nil || s.config.LAN.IsFixed() }

// maxHostBytes keeps a key from being made for nobody, when its link would not fit in a QR code.
const maxHostBytes = 260

// origin is how a link starts.
func (s *Server) origin(c *call) (string, error) {
	if len(c.Request().Host) > maxHostBytes {
		return "", problem.Invalid.New("key.long_host")
	}
	return cmp.Or(s.config.PublicURL, s.lanURL(), "http://"+c.Request().Host), nil
}

// @Summary     Describe the server
// @Description For an owner of the home household.
// @ID      getServer
// @Success 200 {object} reply.Server
// @Router  /api/v1/server [get]
func (s *Server) getServer(c *call) error {
	origin, err := s.origin(c)
	return c.replyUnless(err, reply.Server{
		Version: s.config.Version, Database: s.store.Location, Backups: reply.NewBackups(s.store.Backups()),
		LAN: s.lanURL() != "", LANFixed: s.lanIsFixed(), URL: origin,
	})
}

type serverChangeRequest struct {
	// true does what --lan does, at once and at later starts. false shuts the network out at once.
	LAN *bool `json:"lan,omitempty" example:"true"`
} // @name ServerChange

// @Summary     Let the local network in, or shut it out
// @Description For an owner of the home household. It is a conflict on PostgreSQL, and where the server was given
// @Description --addr, --lan, --public-url, --signup or --trusted-proxy.
// @ID      updateServer
// @Param   change body serverChangeRequest true "What to change"
// @Success 200 {object} reply.Server
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/server [patch]
func (s *Server) updateServer(c *call, request serverChangeRequest) error {
	switch {
	case request.LAN == nil:
	case !s.lanIsFixed():
		c.Response().Header().Set(echo.HeaderConnection, "close") // it may be one of those that are shut out
		if err := s.config.LAN.Set(*request.LAN, c.Request().RemoteAddr); problem.CodeOf(err) != "" {
			return err
		} else if err != nil {
			return problem.Conflict.New("server.lan_failed", err.Error())
		}
	case *request.LAN != (s.lanURL() != ""):
		return problem.Conflict.New("server.lan_fixed")
	}
	return s.getServer(c)
}

// @Summary Check that the server and its database answer
// @ID      getHealth
// @Success 200 {object} reply.Health
// @Router  /healthz [get]
func (s *Server) health(c *call) error {
	return c.replyUnless(s.store.Ping(c.ctx()), reply.Health{Status: "ok"})
}

// @Summary Get metrics for Prometheus
// @ID      getMetrics
// @Produce plain
// @Success 200 {string} string "Requests by route, their duration, and open streams"
// @Router  /metrics [get]
func (s *Server) getMetrics(c *call) error {
	s.observer.Metrics.ServeHTTP(c.Response(), c.Request())
	return nil
}
