// Package observe logs and counts requests, and keeps a panic from ending the server.
package observe

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"dicepad/api/internal/stream"
	"dicepad/api/internal/web"
	"dicepad/models"
)

// maxLoggedPath keeps one request from filling the log.
const maxLoggedPath = 200

// Observer sees every request of one server.
type Observer struct {
	// Metrics serves the counts to Prometheus.
	Metrics http.Handler

	log       *slog.Logger
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// New returns an Observer that has seen nothing yet.
func New(log *slog.Logger, openStreams func() int) *Observer {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	register := promauto.With(registry)
	register.NewGaugeFunc(prometheus.GaugeOpts{Name: "dicepad_open_streams", Help: "Event streams that are open."},
		func() float64 { return float64(openStreams()) })
	return &Observer{
		log: log,
		requests: register.NewCounterVec(prometheus.CounterOpts{
			Name: "dicepad_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		durations: register.NewHistogramVec(prometheus.HistogramOpts{
			Name: "dicepad_request_duration_seconds", Help: "Time taken to answer, event streams aside.",
			Buckets: prometheus.ExponentialBuckets(0.001, 2, 14),
		}, []string{"method", "route"}),
		Metrics: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

// Watch counts each request and writes a log line for it. It leaves the query out, which may hold a key.
func (o *Observer) Watch(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		method, route, took := knownMethod(c.Request()), cmp.Or(c.Path(), "other"), time.Since(start)
		o.requests.WithLabelValues(method, route, strconv.Itoa(c.Response().Status)).Inc()
		if c.Response().Header().Get(echo.HeaderContentType) != stream.MediaType {
			o.durations.WithLabelValues(method, route).Observe(took.Seconds())
		}
		o.log.LogAttrs(c.Request().Context(), slog.LevelInfo, "request",
			slog.String("method", method),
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
	return path[:min(len(path), maxLoggedPath)]
}

// RecoverPanics turns a panic into an error that holds its stack.
var RecoverPanics = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableStackAll:     true,
	DisableErrorHandler: true,
	LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
		return fmt.Errorf("panic: %s\n%s", err.Error(), stack)
	},
})

var knownMethods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut,
	http.MethodPatch, http.MethodDelete, http.MethodOptions,
}

// knownMethod keeps the client's own text, which could hold a key and has no bound, out of labels and the log.
func knownMethod(r *http.Request) string {
	if slices.Contains(knownMethods, r.Method) {
		return r.Method
	}
	return "other"
}
