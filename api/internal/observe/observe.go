// Package observe logs and counts requests, and keeps a panic from ending the server.
package observe

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"dicepad/api/internal/web"
	"dicepad/models"
)

// maxloggedPath keeps one request from filling the log.
const maxloggedPath = 200

// Observer sees every request of one server.
type Observer struct {
	*metrics
	log *slog.Logger
}

// New returns an Observer that has seen nothing yet.
func New(log *slog.Logger, openStreams func() int) *Observer {
	return &Observer{log: log, metrics: newMetrics(openStreams)}
}

// Watch counts each request and writes a log line for it. It leaves the query out, which may hold a key.
func (o *Observer) Watch(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		request, took := c.Request(), time.Since(start)
		o.record(c, took)
		o.log.LogAttrs(request.Context(), slog.LevelInfo, "request",
			slog.String("method", knownMethod(request)),
			slog.String("path", loggedPath(c)),
			slog.Int("status", c.Response().Status),
			slog.Duration("took", took.Round(time.Microsecond)))
		if errors.Is(err, web.ErrCutShort) {
			panic(http.ErrAbortHandler)
		}
		return nil
	}
}

// LogFailure logs why the server could not answer a request.
func (o *Observer) LogFailure(c echo.Context, cause error) {
	o.log.Error("request failed", "path", loggedPath(c), "cause", cause)
}

func loggedPath(c echo.Context) string {
	path := models.HideKeys(c.Request().URL.Path)
	return path[:min(len(path), maxloggedPath)]
}

// RecoverPanics turns a panic into an error that holds its stack.
var RecoverPanics = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableStackAll:     true,
	DisableErrorHandler: true,
	LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
		return fmt.Errorf("panic: %s\n%s", err.Error(), stack)
	},
})
