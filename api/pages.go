package api

import (
	"cmp"
	"net/http"
	"sync"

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

// document serves a description of the API, which is written when it is first asked for.
func (s *Server) document(write func(openapi.Routes) ([]byte, error)) func(*call) error {
	written := sync.OnceValues(func() ([]byte, error) { return write(s.described) })
	return func(c *call) error {
		document, err := written()
		if err != nil {
			return err
		}
		return web.SendBytes(c, http.StatusOK, echo.MIMEApplicationJSON, document)
	}
}
