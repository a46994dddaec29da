package observe

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"dicepad/api/internal/stream"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	// Metrics serves the counts to Prometheus.
	Metrics http.Handler
}

func newMetrics(openStreams func() int) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	register := promauto.With(registry)
	register.NewGaugeFunc(prometheus.GaugeOpts{Name: "dicepad_open_streams", Help: "Event streams that are open."},
		func() float64 { return float64(openStreams()) })
	return &metrics{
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

func (m *metrics) record(c echo.Context, took time.Duration) {
	method, route := knownMethod(c.Request()), cmp.Or(c.Path(), "other")
	m.requests.WithLabelValues(method, route, strconv.Itoa(c.Response().Status)).Inc()
	if c.Response().Header().Get(echo.HeaderContentType) != stream.MediaType {
		m.durations.WithLabelValues(method, route).Observe(took.Seconds())
	}
}
