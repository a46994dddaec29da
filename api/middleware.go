package api

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"dicepad/models"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// maxLoggedPath keeps one request from filling the log.
const maxLoggedPath = 200

// errCutShort breaks the connection, so that half a download cannot pass for a whole one.
var errCutShort = errors.New("the reply was cut short")

// observe counts each request and writes a log line for it. It leaves the query out, which may hold a key.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		request, took := c.Request(), time.Since(start)
		s.metrics.record(c, took)
		s.config.Log.LogAttrs(request.Context(), slog.LevelInfo, "request",
			slog.String("method", knownMethod(request)),
			slog.String("path", loggedPath(c)),
			slog.Int("status", c.Response().Status),
			slog.Duration("took", took.Round(time.Microsecond)))
		if errors.Is(err, errCutShort) {
			panic(http.ErrAbortHandler)
		}
		return nil
	}
}

func loggedPath(c echo.Context) string {
	path := models.HideKeys(c.Request().URL.Path)
	return path[:min(len(path), maxLoggedPath)]
}

var recoverPanics = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableStackAll:     true,
	DisableErrorHandler: true,
	LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
		return fmt.Errorf("panic: %s\n%s", err.Error(), stack)
	},
})

func commonHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		return next(c)
	}
}
