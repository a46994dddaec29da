package api

import (
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"dicepad/models"
)

const (
	// maxCallersTracked bounds each limit's memory. The caller heard from longest ago is forgotten.
	maxCallersTracked = 10_000
	// minBurst leaves room for a page load, however low the rate.
	minBurst = 60
)

// limits are the rate limits. Each is nil when they are off.
type limits struct{ households, addresses, wrongKeys, signups *limit }

func newLimits(perSecond float64) limits {
	if perSecond == 0 {
		return limits{}
	}
	burst := max(minBurst, int(min(2*perSecond, math.MaxInt32)))
	return limits{
		households: newLimit(rate.Limit(perSecond), burst, "requests"),
		addresses:  newLimit(rate.Limit(perSecond), burst, "requests"),
		wrongKeys:  newLimit(rate.Every(5*time.Second), 10, "wrong keys"),
		signups:    newLimit(rate.Every(time.Minute), 5, "sign-ups"),
	}
}

// admit counts a request. Wrong keys never lock out a right one, which may share their address.
func (l limits) admit(c *call, wrongKey bool) error {
	switch {
	case wrongKey:
		return l.wrongKeys.spend(c, network(c))
	case c.key.Role == models.Owner && c.Request().Method == http.MethodDelete && c.Path() == v1+"/keys/:id":
		// Otherwise a key that uses up the household's requests could never be revoked.
		return l.households.spend(c, c.data.HouseholdID()+" revoking")
	case c.data.HouseholdID() != "":
		return l.households.spend(c, c.data.HouseholdID())
	default:
		return l.addresses.spend(c, network(c))
	}
}

// network is the caller's address, or for IPv6 its /64, since one subscriber has a whole one.
func network(c *call) string {
	address, err := netip.ParseAddr(c.RealIP())
	if address = address.Unmap(); err != nil || address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
}

// limit is a token bucket for each caller.
type limit struct {
	rate   rate.Limit
	burst  int
	things string

	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
}

func newLimit(perSecond rate.Limit, burst int, things string) *limit {
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](maxCallersTracked, nil) // fails only for a size under 1
	return &limit{rate: perSecond, burst: burst, things: things, buckets: buckets}
}

func (l *limit) spend(c *call, caller string) error {
	if l == nil {
		return nil
	}
	wait := l.wait(caller)
	if wait == 0 {
		return nil
	}
	c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(wait))
	return refuse(codeRateLimited, "Too many %s. Try again in %d s.", l.things, wait)
}

// wait takes a token and returns 0, or returns the seconds until there is one.
func (l *limit) wait(caller string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, known := l.buckets.Get(caller)
	if !known {
		bucket = rate.NewLimiter(l.rate, l.burst)
		l.buckets.Add(caller, bucket)
	}
	if bucket.Allow() {
		return 0
	}
	return max(1, int(math.Ceil((1-bucket.Tokens())/float64(l.rate))))
}
