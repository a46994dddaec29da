package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/openapi"
	"dicepad/api/internal/pad"
	"dicepad/api/internal/web"
)

func servePad(c *call) error {
	if !pad.Serve(c.Response(), c.Request(), cmp.Or(c.param("*"), "index.html")) {
		return echo.ErrNotFound
	}
	return nil
}

func serveDocs(c *call) error { return openapi.ServeUI(c, c.param("*")) }

func (s *Server) serveSwagger(c *call) error { return c.replyDocument(s.documents.Swagger()) }

func (s *Server) serveOpenAPI(c *call) error { return c.replyDocument(s.documents.OpenAPI()) }

func (c *call) replyDocument(document []byte, err error) error {
	if err != nil {
		return err
	}
	return web.SendBytes(c, http.StatusOK, echo.MIMEApplicationJSON, document)
}
