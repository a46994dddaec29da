package api

import (
	"net/http"

	"dicepad/api/internal/reply"
)

// @Summary Check that the server and its database answer
// @ID      getHealth
// @Tags    server
// @Success 200 {object} reply.Health
// @Router  /healthz [get]
func (s *Server) health(c *call) error {
	if err := s.store.Ping(c.ctx()); err != nil {
		return err
	}
	return c.reply(http.StatusOK, reply.Health{Status: "ok"})
}

// @Summary Get metrics for Prometheus
// @ID      getMetrics
// @Tags    server
// @Produce plain
// @Success 200 {string} string "Requests by route, their duration, and open streams"
// @Router  /metrics [get]
func (s *Server) getMetrics(c *call) error {
	s.observer.Metrics.ServeHTTP(c.Response(), c.Request())
	return nil
}
